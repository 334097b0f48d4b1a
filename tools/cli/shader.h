// One shader of an input file, of either kind, and what the program makes of it.
#pragma once

#include <fmt/core.h>

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/options.h"
#include "cli/validation.h"
#include "spv_structurize/structurize.h"

namespace spvs::cli {

// Where a Xenos shader lies in its file.
struct Origin {
  size_t index;
  size_t offset;  // In bytes.
  xenos::Stage stage;
  uint64_t hash;
  size_t container_size = 0;
  uint64_t container_hash = 0;
};

inline const char* StageName(xenos::Stage stage) {
  return stage == xenos::Stage::kVertex ? "vertex" : "pixel";
}

inline std::string Describe(const Origin& origin) {
  return fmt::format("{} shader {} ({:016X})", StageName(origin.stage), origin.index, origin.hash);
}

struct Product {
  std::string contents;  // In the form that --emit asks for.
  Verdict verdict;
  std::optional<Statistics> statistics;
  std::chrono::duration<double, std::milli> time{};  // Words to words, without checking.
  std::string reflection;                            // As JSON, if --reflect asks for it.
};

class Shader {
 public:
  virtual ~Shader() = default;

  // Throws Failure.
  virtual Product Convert(const Options& options) const = 0;

  virtual std::optional<Origin> origin() const { return std::nullopt; }
  // Whether a SPIR-V binary made from this shader holds all that its file held, and so may replace that file.
  virtual bool survives_conversion() const { return false; }
};

struct InputFile {
  std::vector<std::unique_ptr<Shader>> shaders;
  std::vector<std::string> damage;  // What is wrong with each record that could not be read.
  std::vector<std::string> warnings;
};

}  // namespace spvs::cli
