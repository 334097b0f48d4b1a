// What makes the output cheap for drivers.
#include "frontend-microcode/translator/translation.h"
#include "io/failure.h"
#include "spv_structurize/check.h"

namespace spvs::test {
namespace {

using namespace xenos;

TEST(CodeShape, StraightCodeHasNoVariablesOrBranches) {
  const Translation module = Translate(Vertex("mov r1, c0.wzyx; add r2, r1, c1; exece; mov oPos, r2"));
  EXPECT_FALSE(module.Has("_ptr_Function"));
  EXPECT_EQ(module.Count("OpLabel"), 1);
}

TEST(CodeShape, OnlyLiveLanesAreComputed) {
  const Translation module =
      Translate(Pixel("add r1, r0, c0; sin r2.x, r1.y; floor r3, r1; exece; mov oC0, r3.xxzz"));
  EXPECT_TRUE(module.Has("OpFAdd %v2float"));
  EXPECT_FALSE(module.Has("Sin"));
}

TEST(CodeShape, APredicatesNumberIsComputedOnlyIfItIsRead) {
  const std::string rest = "(p0) trunc r0, r0; exece; mov oC0, r0";
  EXPECT_FALSE(Translate(Pixel("setp_gt r1._, r0.x;" + rest)).Has("OpSelect "));
  EXPECT_TRUE(Translate(Pixel("setp_gt r1._, r0.x; retain_prev r0.y;" + rest)).Has("OpSelect "));
}

TEST(CodeShape, AValueThatOnlyFeedsItselfRoundALoopIsDead) {
  EXPECT_FALSE(
      Translate(
          Pixel("loop i0, end; label top; sin r1.x, r1.x; endloop i0, top; label end; exece; mov oC0, r0"))
          .Has("Sin"));
}

TEST(CodeShape, RegistersShareAnArrayOnlyIfIndexed) {
  const auto loop = [](const std::string& body) {
    return Pixel("loop i0, end; label top;" + body + "; endloop i0, top; label end; exece; mov oC0, r1");
  };
  EXPECT_FALSE(Translate(loop("add r1, r1, c[2+aL]")).Has("_ptr_Function__arr"));
  EXPECT_TRUE(
      Translate(loop("add r1, r1, r[2+aL]"), {.register_count = 7}).Has("_ptr_Function__arr_v4float_uint_7"));
}

TEST(CodeShape, APredicatedRunAndItsOppositeShareOneBranch) {
  const Translation module = Translate(Pixel("setp_gt r1._, r0.x;" + Repeat("(p0) add r0, r0, c0;", 9) +
                                             Repeat("(!p0) add r0, r0, c1;", 9) + "exece; mov oC0, r0"));
  EXPECT_EQ(module.Count("OpBranchConditional"), 1);
}

TEST(CodeShape, APredicatedExecCoversItsPredicatedInstructionsUntilP0Changes) {
  const std::string start = "setp_gt r1._, r0.x; (p0) exec; (p0) add r0, r0, c0;";
  const std::string end = "(p0) add r0, r0, c1; exece; mov oC0, r0";
  EXPECT_EQ(Translate(Pixel(start + end)).Count("OpBranchConditional"), 1);
  EXPECT_EQ(Translate(Pixel(start + "(p0) setp_gt r1._, r0.y;" + end)).Count("OpBranchConditional"), 2);
}

TEST(CodeShape, KnownConstantsFoldBranchesAway) {
  const Shader shader = Pixel(R"(cjmp b130, a; sin r0.x, r0.x; label a; cexec b131; cos r0.y, r0.y
                                 loop i17, b; label top; add r0, r0, c0; endloop i17, top; label b; exece; mov oC0, r0)");
  Key key;
  key.SetBool(130, true);
  key.SetBool(131, true);
  key.SetLoop(17, 0);
  const Translation module = Translate(shader, key);
  EXPECT_EQ(module.Count("OpLabel"), 1);
  EXPECT_FALSE(module.Has("Sin"));
  EXPECT_TRUE(module.Has("Cos"));
}

TEST(CodeShape, LiteralsOutrankTheKey) {
  Shader shader = Pixel("cexec b130; sin r0.x, r0.x; exece; mov oC0, r0");
  shader.bool_literals = {{130, true}};
  Key key;
  key.SetBool(130, false);
  EXPECT_TRUE(Translate(shader, key).Has("Sin"));
}

// Inlining all of it would make width^4 copies of the innermost subroutine.
Shader NestedCalls(int width) {
  return Vertex(Repeat("call a;", width) + "exece; mov oPos, r0; label a;" + Repeat("call b;", width) +
                "ret; label b;" + Repeat("call c;", width) + "ret; label c;" + Repeat("call d;", width) +
                "ret; label d; add r0, r0, c0; ret");
}

TEST(CodeShape, CallsAreInlinedWithinABudget) {
  EXPECT_EQ(Translate(NestedCalls(3)).Count("OpFAdd"), 81);
  EXPECT_LT(Translate(NestedCalls(60)).Count("OpFAdd"), 3000);
}

TEST(CodeShape, QuadsAreKeptInStepOnlyAroundDivergentDerivatives) {
  const auto votes = [](const std::string& body) {
    return Translate(Pixel("setp_gt r1._, r0.x;" + body + "; label end; exece; mov oC0, r0"))
        .Has("OpDPdxFine");
  };
  EXPECT_TRUE(votes("(p0) tfetch2D r0, r0.xy, tf0"));
  EXPECT_TRUE(votes("(p0) jmp end; tfetch2D r0, r0.xy, tf0"));
  EXPECT_FALSE(votes("(p0) tfetch2D r0, r0.xy, tf0, UseComputedLOD=false"));
  EXPECT_FALSE(votes("cjmp b128, end; tfetch2D r0, r0.xy, tf0"));
  EXPECT_FALSE(votes("(p0) add r0, r0, c0; tfetch2D r0, r0.xy, tf0"));
}

// NVIDIA 580 gives 0 for the clamped minimum of NaN and 1, unless that is written as a negated maximum.
TEST(CodeShape, TheMinimumOfAPossibleNanAndOneIsNegated) {
  const auto is_negated = [](const std::string& first) {
    Shader shader = Pixel("exece;" + first + "; min_sat oC0, r0, c0");
    shader.float_literals = {{0, {0x3F800000, 0x3F800000, 0x3F800000, 0x3F800000}}};
    return Translate(shader).Has("OpFNegate");
  };
  EXPECT_TRUE(is_negated("add r0, r0, r1"));
  EXPECT_FALSE(is_negated("add_sat r0, r0, r1"));
  EXPECT_TRUE(is_negated("sge r2, c0, c0; min r0, r0, r2; mov_sat r0, r0"));
}

TEST(CodeShape, TheResultIsTheUnstructuredModuleStructurized) {
  const Shader shader =
      Pixel("cjmp b1, a; cjmp b2, b; add r0, r0, c0; label a; mul r0, r0, c1; label b; exece; mov oC0, r0");
  const std::vector<uint32_t> bare = tools::Unwrap(TranslateUnstructured(shader));
  EXPECT_FALSE(Check(bare));
  EXPECT_EQ(tools::Unwrap(Structurize(bare)), Translate(shader).words);
}

}  // namespace
}  // namespace spvs::test
