// Opcodes and enumerants that our grammar lacks.

#include <gmock/gmock.h>

#include "spv_structurize/structurize.h"
#include "structurizer/rewrite/lost_dominance.h"
#include "structurizer/rewrite/outline.h"
#include "support/round_trip.h"
#include "support/shader_text.h"

namespace spvs::test {
namespace {

using testing::HasSubstr;

constexpr Op kFutureOp{60000};

// Assembles `shader` and gives each `stand_in` an opcode from the future.
Words WithFutureOp(const Shader& shader, Op stand_in) {
  return EditInstructions(Assembler()(shader), [&](Op op, Words& words) {
    if (op == stand_in) words[0] = static_cast<uint32_t>(kFutureOp);
  });
}

void ExpectToPassThrough(const Words& input) {
  const Outline output(CheckedStructurize(input, Validator::kNone));
  EXPECT_EQ(output.Count(kFutureOp), 1);
  EXPECT_EQ(output.All(kFutureOp), Outline(input).All(kFutureOp));
}

TEST(NewerModules, AnUnknownOpcodePassesThrough) {
  const std::string carried = "%value = OpIMul %uint %i %i\n";
  ExpectToPassThrough(
      WithFutureOp({.body = AcrossLoopExit(carried + "%new = OpBitReverse %uint %value  OpStore %slot %new",
                                           "OpStore %slot %value")},
                   Op::OpBitReverse));
  ExpectToPassThrough(
      WithFutureOp({.body = AcrossLoopExit("", "%new = OpBitReverse %uint %i")}, Op::OpBitReverse));
  ExpectToPassThrough(WithFutureOp({.declarations = "%novel = OpTypeSampler", .body = AcrossLoopExit("", "")},
                                   Op::OpTypeSampler));
}

TEST(NewerModules, AnUnknownTerminatorLeavesTheFunction) {
  ExpectToPassThrough(
      WithFutureOp({.body = Sketch("if end h; h: if end l; l: if h out; end: unreachable; out: return")},
                   Op::OpUnreachable));
}

TEST(NewerModules, TheErrorNamesAnUnknownOpcodeWhoseValuesNeedRepair) {
  for (const std::string& body :
       {AcrossLoopExit("%value = OpIMul %uint %i %i", "%new = OpBitReverse %uint %value"),
        AcrossLoopExit("%new = OpBitReverse %uint %i", "OpStore %slot %new")}) {
    const Result<Words> result = Structurize(WithFutureOp({.body = body}, Op::OpBitReverse));
    EXPECT_THAT(Complaint(result), HasSubstr("60000")) << body;
    EXPECT_EQ(result.error().code, ErrorCode::kUnsupported);
  }
}

TEST(NewerModules, AnUnknownTerminatorThatNamesABlockIsRefused) {
  const Shader shader{.body =
                          "OpBranchConditional %c0 %a %b  %a = OpLabel OpBranch %far  %b = OpLabel OpReturn "
                          "%far = OpLabel OpReturn"};
  EXPECT_THAT(Complaint(Structurize(WithFutureOp(shader, Op::OpBranch))), HasSubstr("may branch to"));
}

TEST(NewerModules, UnknownEnumerantsPassThrough) {
  Shader shader{.capabilities = "OpCapability !60000",
                .annotations = "OpSource !99 1\nOpDecorate %value !60000 7",
                .body = AcrossLoopExit("%value = OpLoad %uint %slot !0x40000000 5", "OpStore %slot %value")};
  shader.entry_points += "\nOpExecutionMode %main !60000 1 2";
  EXPECT_NO_THROW(CheckedStructurize(Assembler()(shader), Validator::kNone));
}

TEST(NewerModules, AnUnknownLoopControlKeepsItsOperands) {
  Assembler id;
  const Outline output(CheckedStructurize(id(Shader{.body = R"(
    OpBranch %h
    %h = OpLabel  OpLoopMerge %h %h !0x40000000 1234
                  OpBranchConditional %c0 %h %out
    %out = OpLabel  OpReturn)"}),
                                          Validator::kNone));
  EXPECT_THAT(output.LoopAround(id["h"]), testing::ElementsAre(id["out"], testing::_, 0x40000000, 1234));
}

TEST(NewerModules, AnUnknownLoopControlGoesIfTheLoopTakesInOtherBlocks) {
  Assembler id;
  const Outline output(CheckedStructurize(id(Shader{.body = R"(
    OpBranch %h
    %h = OpLabel      OpLoopMerge %tail %latch !0x40000000 1234
                      OpBranchConditional %c0 %tail %latch
    %latch = OpLabel  OpBranchConditional %c1 %h %out
    %tail = OpLabel   OpBranch %out
    %out = OpLabel    OpReturn)"}),
                                          Validator::kNone));
  EXPECT_THAT(output.LoopAround(id["tail"]), testing::ElementsAre(id["out"], testing::_, 0));
}

TEST(NewerModules, AnOperandOfAnUnknownEnumerantIsNotLeftBehind) {
  const Shader shader{
      .body = AcrossLoopExit("%value = OpIMul %uint %i %i", "OpStore %slot %x !0x40000000 %value")};
  EXPECT_THAT(Complaint(Structurize(Assembler()(shader))), HasSubstr("OpStore"));
}

}  // namespace
}  // namespace spvs::test
