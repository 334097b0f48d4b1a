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

// In turn, so that even a short campaign meets them all.
std::string ChooseFamily(const CaseOptions& options, uint32_t index) {
  const auto in_turn = [&](const auto& names) {
    return std::string(names[(options.seed + index) % names.size()]);
  };
  return options.families.empty() ? in_turn(probe::FamilyNames()) : in_turn(options.families);
}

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

}  // namespace

Case MakeCase(const CaseOptions& options, uint32_t index) {
  Random random{options.seed, index};
  Case made{.name = fmt::format("seed{}-case{}", options.seed, index)};
  made.family = ChooseFamily(options, index);
  const uint32_t blocks = ChooseSize(random, index, options.max_blocks);
  made.probe.graph = probe::Generate(made.family, blocks, random.Next());
  if (random.Percent(20)) made.probe.live_values = 2u << random.Below(std::min(2 + index / 10, 6u));

  // Each number is drawn whatever the device can do, so that a seed gives the same graphs on all.
  const uint32_t kind = random.Below(4);
  if (kind == 0 && options.fragment) made.probe.stage = probe::Stage::kFragment;
  if (kind == 1) made.probe.ballot_lanes = std::min(options.ballot_lanes, kWorkgroupSize);

  for (const probe::Lowering lowering : probe::kLowerings) {
    const probe::Form form{.lowering = lowering,
                           .values = random.Percent(25) ? probe::Values::kVariables : probe::Values::kPhis,
                           .wrappers = random.Percent(25),
                           .shuffled = random.Percent(25),
                           .seed = random.Next()};
    made.forms.push_back(form);
  }
  made.inputs = ChooseInputs(random);
  return made;
}

}  // namespace spvs::tools::fuzz
