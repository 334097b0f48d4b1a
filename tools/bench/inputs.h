// What the benchmarks work on, in the order of the names.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "bench/settings.h"
#include "probe/probe.h"
#include "spv_structurize/xenos.h"

namespace spvs::tools::bench {

using Words = std::vector<uint32_t>;

inline double Bytes(const Words& words) { return static_cast<double>(words.size() * sizeof(uint32_t)); }

// On a smaller graph a driver's fixed costs hide all else.
inline constexpr size_t kMinDriverBlocks = 30;

struct GraphInput {
  GraphInput(std::string input_name, probe::Probe input_probe);

  double blocks() const { return static_cast<double>(probe.graph.size()); }

  std::string name;
  probe::Probe probe;
  Words words;  // The probe's program, with bare jumps.
};

struct ModuleInput {
  std::string name;
  Words words;
};

struct XenosInput {
  std::string name;  // As of a dump by Xenia, so it ends in .vert or .frag.
  xenos::Shader shader;
  std::vector<xenos::FloatLiteral>
      float_literals;  // From its container. A game would load them as constants.
};

std::vector<GraphInput> ReadGraphs(const Settings& settings, size_t min_blocks = 0);
// One graph of each family.
std::vector<GraphInput> GenerateGraphs(const Settings& settings, uint32_t blocks, uint32_t live_values);
inline std::vector<GraphInput> GenerateGraphs(const Settings& settings) {
  return GenerateGraphs(settings, 100, settings.live_values);
}
std::vector<ModuleInput> ReadModules(const Settings& settings);
// Each different program once, as the bare microcode that an emulator sees.
std::vector<XenosInput> ReadXenosShaders(const Settings& settings, const std::filesystem::path& folder);

// As many of the inputs as Settings::sample asks for, evenly spread.
template <typename Input>
std::vector<Input> Spread(const Settings& settings, std::vector<Input> inputs) {
  if (settings.sample == 0 || settings.sample >= inputs.size()) return inputs;
  std::vector<Input> taken;
  taken.reserve(settings.sample);
  for (size_t i = 0; i < settings.sample; ++i)
    taken.push_back(std::move(inputs[(2 * i + 1) * inputs.size() / (2 * settings.sample)]));
  return taken;
}

// The last part of a folder's path, for titles.
std::string FolderName(const std::filesystem::path& folder);

}  // namespace spvs::tools::bench
