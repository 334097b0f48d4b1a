// Merge instructions say where invocations rejoin, so the right ones stay, and new ones follow one policy.

#include <gmock/gmock.h>

#include "spv_structurize/structurize.h"
#include "structurizer/rewrite/outline.h"
#include "support/round_trip.h"
#include "support/shader_text.h"
#include "support/trusted_device.h"

namespace spvs::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(ExistingStructure, ValidModulesComeOutWordForWord) {
  for (const char* sketch : {
           "merge late if a b; a: goto late; b: return; late: return",
           "merge m if a b; a: return; b: return; m: unreachable",
           "goto h; h: loop m c goto b; b: goto m; c: goto h; m: return",
           "goto h; h: loop m c goto c; c: merge l if t l; t: goto l; l: if h m; m: return",
           "merge m switch d a a b; a: goto d; d: goto b; b: goto m; m: return",
           "merge m switch a; a: merge j if t j; t: goto m; j: goto m; m: return",
           "goto a; a: return; dead: if a more; more: goto a",
           "return; dead: loop m dead goto dead; m: unreachable",
           "if a a; a: return",
       }) {
    const Words input = Assembler()(Shader{.body = Sketch(sketch)});
    EXPECT_EQ(CheckedStructurize(input), input) << sketch;
  }
}

TEST(ExistingStructure, WhatPassesSpirvValThroughAGapIsRepaired) {
  for (const char* sketch : {
           "merge m if a b; a: goto j; b: goto j; j: goto m; m: return",
           "merge m if a b; a: if b c; b: goto m; c: goto m; m: return",
           "merge m switch m a b a; a: goto m; b: goto m; m: return",
           "merge m switch m a b; a: if b t; t: goto m; b: goto m; m: return",
       }) {
    Assembler id;
    const Outline input(id(Shader{.body = Sketch(sketch)})), output(CheckedStructurize(input.words()));
    EXPECT_NE(output.words(), input.words()) << sketch;
    EXPECT_THAT(output.HeadersAround(id["m"]), IsEmpty()) << sketch;
  }
}

TEST(ExistingStructure, RightMergesStayBesideWrongAndMissingOnes) {
  Assembler id;
  // The entry's merge comes later than it need, and the loop holds its break block.
  const Outline output(CheckedStructurize(id(Shader{.body = Sketch(R"(
    merge h if a b;  a: goto j;  b: goto j;  j: goto h;
    h: loop after c goto t;  t: if leave c;  leave: goto after;  c: goto h;
    after: merge h if p q;  p: if q r;  q: if p r;  r: return)")})));
  EXPECT_THAT(output.LoopAround(id["leave"]), ElementsAre(id["after"], id["c"], 0));
}

TEST(ExistingStructure, WrongMergesThatLiftBlocksOutOfOtherConstructsDoNoHarm) {
  Assembler id;
  const Outline output(CheckedStructurize(id(Shader{
      .body = Sketch(
          "merge a switch h; a: goto z; h: merge m if t r; m: return; t: if a z; r: return; z: return")})));
  EXPECT_THAT(output.MergeOperands(id["h"]), ElementsAre(id["m"], 0));
  EXPECT_NO_THROW(CheckedStructurize(id(Shader{
      .body = Sketch("merge h if z l; h: merge m if m z; l: goto k; k: if h l; m: return; z: return")})));
}

TEST(ExistingStructure, ASharedDeadEndCostsNoGuardWhateverNamesIt) {
  for (const char* sketch : {
           "switch end a b; a: goto n; b: goto n; n: switch end c d; c: return; d: return; end: unreachable",
           "merge end switch end a b; a: goto n; b: goto n; n: switch end c d; c: return; d: return; end: "
           "unreachable",
           "goto h; dead: goto end; h: loop m end if t m; t: if end h; m: if end r; r: return; end: "
           "unreachable",
       }) {
    const Words input = Assembler()(Shader{.body = Sketch(sketch)});
    Words output = CheckedStructurize(input);
    EXPECT_EQ(Structurizer().Run(input, output)->selectors, 0u) << sketch;
  }
}

TEST(ExistingStructure, ADeadEndIsNoJoinOfAPlainIfElseEither) {
  const Outline output(CheckedStructurize(
      Assembler()(Shader{.body = Sketch("if a b; a: goto end; b: goto end; end: unreachable")})));
  EXPECT_EQ(output.Count(spv::Op::OpUnreachable), 2u);
}

constexpr const char* kSubgroups = "OpCapability GroupNonUniformArithmetic";

// Each invocation leaves the loop in round x % 4, and %count then counts who is with it.
Shader CountInBreakBlock(const std::string& merge, const std::string& count) {
  return {.capabilities = kSubgroups,
          .declarations = "%fn_uint = OpTypeFunction %uint",
          .body = R"(
            %turn = OpBitwiseAnd %uint %x %u3
            OpBranch %head
            %head = OpLabel   %i = OpPhi %uint %u0 %entry %next %latch )" +
                  merge + R"(
                              OpBranch %test
            %test = OpLabel   %mine = OpIEqual %bool %i %turn
                              OpBranchConditional %mine %leave %latch
            %leave = OpLabel  %count = )" +
                  count + R"(
                              OpBranch %after
            %latch = OpLabel  %next = OpIAdd %uint %i %u1
                              OpBranch %head
            %after = OpLabel  OpStore %slot %count  OpReturn)",
          .functions = R"(
            %sum = OpFunction %uint None %fn_uint
            %only = OpLabel  %all = OpGroupNonUniformIAdd %uint %u3 Reduce %u1  OpReturnValue %all
            OpFunctionEnd)"};
}

TEST(ExistingStructure, ABreakBlockRunsAfterItsLoopUnlessDeclaredInside) {
  const auto* device = TrustedDevice();
  for (const char* count : {"OpGroupNonUniformIAdd %uint %u3 Reduce %u1", "OpFunctionCall %uint %sum"}) {
    Assembler id;
    const Outline inside(CheckedStructurize(id(CountInBreakBlock("OpLoopMerge %after %latch None", count))));
    const Outline after(CheckedStructurize(id(CountInBreakBlock("", count))));
    EXPECT_THAT(inside.LoopAround(id["leave"]), ElementsAre(id["after"], id["latch"], 0));
    EXPECT_THAT(after.HeadersAround(id["leave"]), IsEmpty());
    if (!device) continue;
    EXPECT_THAT(RunOnCountingWords(*device, inside.words()), testing::Each(SubgroupSize(*device) / 4));
    EXPECT_THAT(RunOnCountingWords(*device, after.words()), testing::Each(SubgroupSize(*device)));
  }
  if (!device) GTEST_SKIP() << kNoTrustedDevice;
}

TEST(ExistingStructure, InvocationsRejoinAsEarlyAsTheGraphAllows) {
  for (const char* sketch : {
           "if join a; a: if join b; b: goto join; join: return",
           "if join h; h: if early s; s: if h late; early: if late join; late: goto join; join: return",
           "if a b; a: if b join; b: if a join; join: return",
           "switch join a b; a: if b join; b: goto join; join: return",
           "goto g; g: goto h; h: if join i; i: if h k; k: if g join; join: return",
       }) {
    Assembler id;
    const Shader shader{.body =
                            Replaced(Sketch(sketch), "OpReturn", "OpControlBarrier %u2 %u2 %u0 OpReturn")};
    EXPECT_THAT(Outline(CheckedStructurize(id(shader))).HeadersAround(id["join"]), IsEmpty()) << sketch;
  }
}

}  // namespace
}  // namespace spvs::test
