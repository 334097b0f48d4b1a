// Random functions that stress what surrounds the graph. They are for checking, and need not terminate.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "support/shader_text.h"

namespace spvs::test {

// Gives the same numbers with every standard library.
class Dice {
 public:
  explicit Dice(uint32_t seed) : engine_(seed) {}

  uint32_t Below(size_t bound) { return engine_() % bound; }
  bool OneIn(uint32_t odds) { return Below(odds) == 0; }
  template <typename Container>
  auto Pick(const Container& container) {
    return container[Below(std::size(container))];
  }

 private:
  std::mt19937 engine_;
};

// The rounds of a property test: `usual`, times the environment's SPVS_TEST_EFFORT.
inline uint32_t Rounds(uint32_t usual) {
  const char* effort = std::getenv("SPVS_TEST_EFFORT");
  return usual * (effort != nullptr ? std::stoul(effort) : 1);
}

struct FlowBlock {
  std::vector<uint32_t> targets;  // None is a return.
  bool is_switch = false;
  std::optional<uint32_t> merge;
  std::optional<uint32_t> continue_target;  // With `merge`, this makes a loop header.
};

using Flow = std::vector<FlowBlock>;

// Any edges and no merges: irreducible, with repeated targets, dead blocks and blocks out of order.
Flow RandomJumps(Dice& dice, uint32_t size);

// Valid, with every join declared: breaks, continues, fall-through, dead merge blocks.
Flow RandomStructuredFlow(Dice& dice, uint32_t size);

// Whether a switch of a flow from RandomStructuredFlow has a `break` of the loop around it, or has a
// `continue` and either lies in another switch or has only a default. Some consumers misread those, so the
// planner spends a guard on them.
bool LeavesLoopFromSwitch(const Flow& flow);

// Deletes, invents or redirects one merge instruction.
void CorruptMerge(Dice& dice, Flow& flow);

// Only labels, merge instructions and branches. Block N is named %bN.
Shader BareShader(const Flow& flow);

enum class Variety : uint8_t {
  kCommon,
  // This adds storage-only halves and matrices, rounded conversions, buffer addresses, structs with a layout,
  // variable pointers, copies, images from calls, decoration groups and non-semantic notes. It needs
  // Vulkan 1.2.
  kUnusual,
};

// Fills the blocks with phis, numbers, conditions, pointers, images and storage-only numbers, each used
// anywhere that its definition dominates. With the common variety, every block stores to %slot.
Shader ShaderWithValues(Dice& dice, const Flow& flow, Variety variety = Variety::kCommon);

}  // namespace spvs::test
