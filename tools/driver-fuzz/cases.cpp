#include "driver-fuzz/cases.h"

#include <fmt/core.h>

#include <algorithm>

#include "probe/families.h"
#include "probe/random.h"

namespace spvs::tools::fuzz {
namespace {

using probe::kWorkgroupSize;
using probe::Random;

constexpr uint32_t kDivergentWorkgroups = 4;
constexpr uint32_t kUniformWorkgroups = 4;

constexpr std::string_view kGraphs = "graphs";
constexpr std::string_view kPrograms = "programs";

// In the usual mix, one case in so many is a graph. It has four forms, and each costs more than a program.
constexpr uint32_t kGraphPeriod = 32;
// Of the graphs in that mix, one in so many may reach the largest size. The others stay this small.
constexpr uint32_t kLargeGraphPeriod = 8;
constexpr uint32_t kSmallGraphBlocks = 24;

// In turn, so that even a short campaign meets them all.
std::string InTurn(const auto& names, uint32_t turn) { return std::string(names[turn % names.size()]); }

// Most faults show in small graphs, which are quick to compile and to shrink. So those are the most common,
// and come first.
uint32_t ChooseSize(Random& random, uint32_t index, uint32_t max_blocks) {
  const uint32_t roll = random.Below(100);
  const uint32_t usual = roll < 40 ? 20 : roll < 78 ? 40 : roll < 93 ? 100 : max_blocks;
  const uint32_t limit = std::min({usual, max_blocks, 30 + std::min(index, max_blocks)});
  return random.Between(limit / 3, limit);
}

std::vector<uint32_t> ChooseInputs(Random& random) {
  std::vector<uint32_t> inputs = probe::CountingInputs(kDivergentWorkgroups * kWorkgroupSize);
  for (uint32_t i = 0; i < kUniformWorkgroups; ++i) {
    inputs.insert(inputs.end(), kWorkgroupSize, random.Below(1000));
  }
  return inputs;
}

// Each number is drawn whatever the device can do, so that a seed gives the same graphs on all.
void ChooseStageAndBallots(probe::Probe& probe, const CaseOptions& options, uint32_t roll) {
  if (roll == 0 && options.fragment) probe.stage = probe::Stage::kFragment;
  if (roll == 1) probe.ballot_lanes = std::min(options.ballot_lanes, kWorkgroupSize);
}

void MakeProgram(Case& made, const CaseOptions& options, Random& random) {
  ChooseStageAndBallots(made.probe, options, random.Below(10));
  const uint32_t roll = random.Below(100);
  using enum probe::Lowering;
  made.forms.push_back({.lowering = roll < 80   ? kDirect
                                    : roll < 92 ? kStructurizer
                                                : kFlow,
                        .values = random.Percent(35) ? probe::Values::kVariables : probe::Values::kPhis,
                        .shuffled = random.Percent(10),
                        .seed = random.Next()});
  // Small inputs, inputs of any size, and a workgroup whose inputs are alike.
  made.inputs = probe::CountingInputs(2 * kWorkgroupSize);
  for (uint32_t i = 0; i < kWorkgroupSize; ++i) made.inputs.push_back(i % 2 ? random.Next() : ~(i / 2));
  made.inputs.insert(made.inputs.end(), kWorkgroupSize, random.Below(8));
  probe::program::Generate(made.probe, options.abilities, random);
}

void MakeGraph(Case& made, const CaseOptions& options, Random& random, uint32_t index, uint32_t max_blocks) {
  const uint32_t blocks = ChooseSize(random, index, max_blocks);
  made.probe.graph = probe::Generate(made.family, blocks, random.Next());
  if (random.Percent(20)) made.probe.live_values = 2u << random.Below(std::min(2 + index / 10, 6u));

  ChooseStageAndBallots(made.probe, options, random.Below(4));
  for (const probe::Lowering lowering : probe::kLowerings) {
    const probe::Form form{.lowering = lowering,
                           .values = random.Percent(25) ? probe::Values::kVariables : probe::Values::kPhis,
                           .wrappers = random.Percent(25),
                           .shuffled = random.Percent(25),
                           .seed = random.Next()};
    made.forms.push_back(form);
  }
  made.inputs = ChooseInputs(random);
}

}  // namespace

std::vector<std::string> CaseFamilies() {
  std::vector<std::string> names{std::string(kPrograms), std::string(kGraphs)};
  for (const std::string_view name : probe::FamilyNames()) names.emplace_back(name);
  return names;
}

probe::program::Abilities AbilitiesOf(const gpu::DeviceInfo& device) {
  return {.broadcasts = device.ballot_lanes != 0, .demotion = device.api_version >= VK_API_VERSION_1_3};
}

Case MakeCase(const CaseOptions& options, uint32_t index) {
  Random random{options.seed, index};
  Case made{.name = fmt::format("seed{}-case{}", options.seed, index)};
  const bool mixed = options.families.empty();
  made.family = !mixed ? InTurn(options.families, options.seed + index)
                       : std::string(index % kGraphPeriod == 1 ? kGraphs : kPrograms);
  if (made.family == kPrograms) {
    MakeProgram(made, options, random);
    return made;
  }
  const uint32_t turn = index / (mixed ? kGraphPeriod : static_cast<uint32_t>(options.families.size()));
  if (made.family == kGraphs) made.family = InTurn(probe::FamilyNames(), options.seed + turn);
  const bool small = mixed && turn % kLargeGraphPeriod != kLargeGraphPeriod - 1;
  MakeGraph(made, options, random, mixed ? turn : index,
            small ? std::min(options.max_blocks, kSmallGraphBlocks) : options.max_blocks);
  return made;
}

}  // namespace spvs::tools::fuzz
