// The verifier refuses an output that has lost a right merge, and no other.

#include <gmock/gmock.h>

#include "spv_structurize/check.h"
#include "support/plan_oracle.h"
#include "support/round_trip.h"
#include "support/shader_text.h"

namespace spvs::test {
namespace {

using testing::HasSubstr;

std::string ComplaintAbout(const char* input, const char* output) {
  Assembler assemble;
  const Words before = assemble(Shader{.body = Sketch(input)}),
              after = assemble(Shader{.body = Sketch(output)});
  EXPECT_EQ(Complaint(Check(after)), "") << output;
  return Complaint(Verify(before, after));
}

TEST(VerifyMerges, ALoopMayNotLoseItsBreakBlock) {
  const char* const inside = "goto h; h: loop m c goto t; t: if w c; w: goto m; c: goto h; m: return";
  const char* const outside = "goto h; h: loop w c goto t; t: if w c; c: goto h; w: goto m; m: return";
  EXPECT_THAT(ComplaintAbout(inside, outside), HasSubstr("is right, but the output does not keep it"));
  EXPECT_THAT(ComplaintAbout(outside, inside), HasSubstr("is right, but the output does not keep it"));
}

TEST(VerifyMerges, ASelectionStaysEvenIfTheLoopAroundItHasNoHint) {
  const char* const input =
      "goto h; h: if t e; t: merge n if w n; w: goto e; n: goto c; c: goto h; e: return";
  EXPECT_EQ(
      ComplaintAbout(
          input, "goto h; h: loop e c if t e; t: merge n if w n; w: goto e; n: goto c; c: goto h; e: return"),
      "");
  EXPECT_THAT(
      ComplaintAbout(
          input, "goto h; h: loop e c if t e; t: merge w if w n; n: goto c; w: goto e; c: goto h; e: return"),
      HasSubstr("is right"));
}

TEST(VerifyMerges, AWrongMergeMayGo) {
  const char* const output = "merge j if a b; a: goto j; b: goto j; j: goto m; m: return";
  EXPECT_EQ(ComplaintAbout("merge a if a b; a: goto j; b: goto j; j: goto m; m: return", output), "");
  EXPECT_EQ(ComplaintAbout("merge m if a b; a: goto j; b: goto j; j: goto m; m: return", output), "");
}

// The planner and the verifier each have their own way to tell a right hint.
TEST(VerifyMerges, AgreesWithThePlannerOnRandomHints) {
  for (uint32_t seed = 0; seed < Rounds(3'000); ++seed) {
    Dice dice(seed);
    Flow flow = seed % 3 == 0 ? RandomJumps(dice, 3 + seed % 11) : RandomStructuredFlow(dice, 2 + seed % 23);
    for (uint32_t count = 1 + dice.Below(8); count > 0; --count) CorruptMerge(dice, flow);
    if (FlowBlock& block = flow[dice.Below(flow.size())]; seed % 2 == 0 && !block.targets.empty())
      block.targets.back() = 1 + dice.Below(flow.size() - 1);
    const Tuning tuning{.plan = dice.Pick(std::array{kTightTuning, kLowTuning, PlanTuning{}})};
    ASSERT_NO_THROW(CheckedStructurize(Assembler()(BareShader(flow)), Validator::kNone, tuning))
        << seed << "\n"
        << Format(flow);
  }
}

}  // namespace
}  // namespace spvs::test
