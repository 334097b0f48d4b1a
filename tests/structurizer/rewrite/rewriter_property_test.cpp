// Whole modules through the structurizer, the checker, the verifier and SPIRV-Tools.

#include <gtest/gtest.h>

#include "support/plan_oracle.h"
#include "support/round_trip.h"

namespace spvs::test {
namespace {

TEST(RewriterProperty, EveryGraphOfUpToFourBlocks) {
  Assembler assemble;
  for (uint32_t size = 1; size <= 4; ++size) {
    ForEachSmallGraph(size, [&](const Flow& flow) {
      ASSERT_NO_THROW(CheckedStructurize(assemble(BareShader(flow)))) << Format(flow);
    });
  }
}

TEST(RewriterProperty, RandomJumpsWithValues) {
  for (uint32_t seed = 0; seed < Rounds(500); ++seed) {
    Dice dice(seed);
    const Flow flow = RandomJumps(dice, 2 + seed % 30);
    ASSERT_NO_THROW(CheckedStructurize(Assembler()(ShaderWithValues(dice, flow)))) << seed << "\n"
                                                                                   << Format(flow);
  }
}

}  // namespace
}  // namespace spvs::test
