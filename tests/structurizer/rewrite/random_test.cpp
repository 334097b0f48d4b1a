// Properties of the structurizer on random functions.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "structurizer/rewrite/interpreter.h"
#include "structurizer/rewrite/outline.h"
#include "support/random_shader.h"
#include "support/round_trip.h"

namespace spvs::test {
namespace {

// Early seeds give small functions, so the first failure is an easy one to read.
uint32_t SizeFor(uint32_t seed) { return 2 + std::min(seed / 40, 4 + seed % 24); }

TEST(RandomFunctions, WithAnyJumpsKeepTheirMeaning) {
  for (uint32_t seed = 0; seed < Rounds(1200); ++seed) {
    Dice dice(seed);
    const Shader shader = ShaderWithValues(dice, RandomJumps(dice, SizeFor(seed)));
    const Words input = Assembler()(shader);
    Words output;
    ASSERT_NO_THROW(output = CheckedStructurize(input)) << "seed " << seed << "\n" << shader.body;
    ASSERT_EQ(TraceOfStores(output, seed), TraceOfStores(input, seed)) << "seed " << seed;
  }
}

TEST(RandomFunctions, ThatAreStructuredComeOutWordForWord) {
  for (uint32_t seed = 0; seed < Rounds(500); ++seed) {
    Dice dice(seed);
    const Shader shader = ShaderWithValues(dice, RandomStructuredFlow(dice, SizeFor(seed)));
    const Words input = Assembler()(shader);
    ASSERT_NO_THROW(ASSERT_TRUE(CheckedStructurize(input, ValidatorFor(input)) == input) << shader.body)
        << shader.body;
  }
}

TEST(RandomFunctions, WithSomeMergesCorruptedAreRepaired) {
  for (uint32_t seed = 0; seed < Rounds(1200); ++seed) {
    Dice dice(seed);
    Flow flow = RandomStructuredFlow(dice, SizeFor(seed) / 2);
    for (uint32_t edits = 1 + dice.Below(3); edits > 0; --edits) CorruptMerge(dice, flow);
    const Shader shader = ShaderWithValues(dice, flow);
    ASSERT_NO_THROW(CheckedStructurize(Assembler()(shader))) << "seed " << seed << "\n" << shader.body;
  }
}

// Whether a block has a merge instruction, and control can reach all of its construct's parts. Dead blocks
// are dropped.
bool IsLiveHeader(const check::Cfg& cfg, uint32_t block) {
  const auto is_live = [&](uint32_t other) { return cfg.dominators().Reachable(other); };
  return cfg.MergeOp(block) != Op::OpNop && is_live(block) && is_live(cfg.MergeBlock(block)) &&
         std::ranges::all_of(cfg.predecessors()[block], is_live);
}

// A merge that holds a break may become wrong when what it breaks out of is no longer declared.
bool IsStillRight(const Outline& whole, const check::Cfg& damaged, uint32_t header) {
  return IsLiveHeader(damaged, header) &&
         std::ranges::all_of(whole.HeadersAround(damaged[header].label), [&](Id label) {
           const uint32_t outer = damaged.BlockOf(label);
           const bool is_if =
               whole.MergeOperands(label).size() == 2 && damaged.Terminator(outer).op() != Op::OpSwitch;
           return is_if || IsLiveHeader(damaged, outer);
         });
}

TEST(RandomFunctions, WithSomeMergesDeletedKeepTheOthers) {
  for (uint32_t seed = 0; seed < Rounds(1200); ++seed) {
    Dice dice(seed);
    Flow flow = RandomStructuredFlow(dice, SizeFor(seed) / 2);
    Assembler assemble;
    const Outline whole(assemble(BareShader(flow)));
    const bool has_guards = LeavesLoopFromSwitch(flow);
    for (FlowBlock& block : flow) {
      if (dice.OneIn(3)) block.merge = block.continue_target = std::nullopt;
    }
    const Shader shader = BareShader(flow);
    const Outline input(assemble(shader));
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, shader.body));
    Words repaired;
    ASSERT_NO_THROW(repaired = CheckedStructurize(input.words()));
    const Outline output(repaired);
    const check::Cfg cfg(input.module(), input.module().functions()[0]);
    for (uint32_t block = 0; block < cfg.size(); ++block) {
      // Where a guard comes before a merge, the verifier has seen that the merge stayed.
      if (has_guards || !IsStillRight(whole, cfg, block)) continue;
      ASSERT_EQ(output.MergeOperands(cfg[block].label), input.MergeOperands(cfg[block].label))
          << "b" << block - 1;
    }
  }
}

}  // namespace
}  // namespace spvs::test
