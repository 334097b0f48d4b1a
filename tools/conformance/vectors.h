// Conformance vectors: vertex shaders with their inputs and expected exports, one JSON object a line.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/guest_state.h"

namespace spvs::tools::conformance {

enum class Tolerance : uint8_t {
  kExact,
  kRelative,  // 1e-5 of the expected value.
  kLog,       // 1e-5 of the expected value, or of 1 if that is more.
  kTrig,      // 2^-11.
};

// Any NaN matches any NaN. Infinities, and the signs of two zeros, must be the same under every tolerance.
bool Matches(float expected, float actual, Tolerance tolerance);

struct Run {
  uint32_t vertex_index = 0;
  gpu::GuestState state;
  std::map<uint32_t, std::array<std::optional<float>, 4>> exports;  // An empty lane is not checked.
};

struct Vector {
  std::string name;
  xenos::Shader shader;
  std::string disassembly;
  Tolerance tolerance = Tolerance::kExact;
  std::vector<Run> runs;
};

// Throws if the line is no vector, or one that checks nothing.
Vector ParseVector(std::string_view line);

// Describes the first lane of `actual` that is not as `run` expects.
std::optional<std::string> FindMismatch(const Run& run, const std::map<uint32_t, gpu::Vec4>& actual,
                                        Tolerance tolerance);

struct Line {
  std::string place;  // File and line number.
  std::string text;
};

// The lines of a folder's .jsonl files that are not blank, in the order of the files' names.
std::vector<Line> ReadVectorLines(const std::filesystem::path& folder);

}  // namespace spvs::tools::conformance
