#include <gmock/gmock.h>

#include "spv_structurize/check.h"
#include "support/round_trip.h"
#include "support/shader_text.h"

namespace spvs::test {
namespace {

using testing::HasSubstr;

const Shader kDiamond{
    .capabilities = "OpCapability ImageQuery OpCapability StorageBuffer16BitAccess",
    .declarations = R"(
      %ushort = OpTypeInt 16 0
      %v2ushort = OpTypeVector %ushort 2
      %ptr_ushort = OpTypePointer Function %ushort
      %image = OpTypeImage %uint 2D 0 0 0 1 Unknown
      %sampler = OpTypeSampler
      %combined = OpTypeSampledImage %image
      %ptr_image = OpTypePointer UniformConstant %image
      %ptr_sampler = OpTypePointer UniformConstant %sampler
      %texture = OpVariable %ptr_image UniformConstant
      %filter = OpVariable %ptr_sampler UniformConstant
      ; declarations)",
    .variables = "%local = OpVariable %ptr_local Function ; variables",
    .body = R"(
      %picture = OpLoad %image %texture
      %short = OpUConvert %ushort %x ; first block
      OpSelectionMerge %join None
      OpBranchConditional %c0 %left %right
      %left = OpLabel
      %a = OpIAdd %uint %x %u1
      OpBranch %join
      %right = OpLabel
      OpBranch %join
      %join = OpLabel
      %v = OpPhi %uint %a %left %x %right ; phis
      %levels = OpImageQueryLevels %uint %picture
      OpStore %slot %v
      OpReturn)",
};

struct Edit {
  const char* from;
  const char* to;
  const char* rule;
};

TEST(Checker, HoldsPhisAndUsesToTheirRules) {
  ASSERT_EQ(Complaint(Check(Assembler()(kDiamond))), "");
  for (const Edit edit : std::initializer_list<Edit>{
           {"%a %left %x %right", "%a %left", "1 inputs for 2 predecessors"},
           {"%a %left %x %right", "%a %left %a %left", "twice"},
           {"%a %left %x %right", "%a %left %x %entry", "no predecessor"},
           {"%a %left %x %right", "%x %left %a %right", "does not dominate"},
           {"OpStore %slot %v", "OpStore %slot %a", "does not dominate its use by OpStore"},
           {"OpIAdd %uint %x", "OpIAdd %uint %a", "does not dominate its use by OpIAdd"},
           {"%entry = OpLabel", "%entry = OpLabel %p = OpPhi %uint", "lies in the first block"},
           {"OpReturn", "OpReturn %dead = OpLabel OpBranch %entry", "branches to the first block"},
       }) {
    EXPECT_THAT(Complaint(Check(Assembler()(Replaced(kDiamond.Text(), edit.from, edit.to)))),
                HasSubstr(edit.rule))
        << edit.to;
  }
}

TEST(Checker, HoldsOnlyAddedValuesToTheRulesOnTypes) {
  for (const Edit edit : std::initializer_list<Edit>{
           {"; phis", "%n = OpPhi %ptr_word %slot %left %slot %right", "logical pointer"},
           {"; phis", "%n = OpSelect %ptr_local %c0 %local %local", "logical pointer"},
           {"; phis", "%n = OpPhi %ushort %short %left %short %right", "storage-only"},
           {"; declarations", "%n = OpUndef %v2ushort", "storage-only"},
           {"; variables", "%n = OpVariable %ptr_ushort Function", "storage-only"},
           {"; first block", "%late = OpVariable %ptr_local Function", "not at the start of the first block"},
           {"; phis", "%late = OpVariable %ptr_local Function", "not at the start of the first block"},
           {"; declarations", "%n = OpUndef %image", "an image, sampler"},
           {"; phis", "%s = OpLoad %sampler %filter %n = OpSampledImage %combined %picture %s",
            "of another block"},
           {"; phis", "%n = OpPhi %uint %c0 %left %x %right", "another type"},
       }) {
    Assembler assemble;
    const Words input = assemble(kDiamond), output = assemble(Replaced(kDiamond.Text(), edit.from, edit.to));
    EXPECT_THAT(Complaint(CheckRewrite(input, output)), HasSubstr(edit.rule)) << edit.to;
    EXPECT_EQ(Complaint(CheckRewrite(output, output)), "") << edit.to;
  }
}

TEST(Checker, BlamesNoAddedPhiForAnIllTypedPhiOfTheInput) {
  const std::string ill_typed = Replaced(kDiamond.Text(), "%a %left %x %right", "%picture %left %x %right");
  Assembler assemble;
  const Words input = assemble(ill_typed);
  const Words output = assemble(Replaced(ill_typed, "; phis", "%n = OpPhi %uint %picture %left %x %right"));
  EXPECT_EQ(Complaint(CheckRewrite(input, output)), "");
}

TEST(Checker, LetsCapabilitiesExcuseTheirTypesOnly) {
  Shader shader = kDiamond;
  shader.capabilities += " OpCapability VariablePointers OpCapability Int16";
  const auto complaint = [&](const char* phi) {
    Assembler assemble;
    const Words input = assemble(shader);
    return Complaint(CheckRewrite(input, assemble(Replaced(shader.Text(), "; phis", phi))));
  };
  EXPECT_EQ(complaint("%n = OpPhi %ushort %short %left %short %right"), "");
  EXPECT_EQ(complaint("%n = OpPhi %ptr_word %slot %left %slot %right"), "");
  EXPECT_THAT(complaint("%n = OpPhi %ptr_local %local %left %local %right"), HasSubstr("logical pointer"));
}

TEST(Checker, BlamesAnInputWhoseOwnDefinitionsDoNotDominate) {
  const Words input = Assembler()(Replaced(kDiamond.Text(), "OpStore %slot %v", "OpStore %slot %a"));
  EXPECT_EQ(CheckRewrite(input, input).error().code, ErrorCode::kMalformed);
}

TEST(Checker, BlamesAnInputThatUsesAnIdPastItsBound) {
  const Words input = EditInstructions(Assembler()(kDiamond), [](spv::Op op, Words& words) {
    if (op == spv::Op::OpStore) words[2] = 5000;
  });
  const Error error = CheckRewrite(input, input).error();
  EXPECT_EQ(error.code, ErrorCode::kMalformed);
  EXPECT_THAT(error.message, HasSubstr("an OpStore uses %5000, outside the id bound"));
}

TEST(Checker, BlamesAnInputWithAValueOfTypeZero) {
  const Words input = EditInstructions(Assembler()(kDiamond), [](spv::Op op, Words& words) {
    if (op == spv::Op::OpPhi) words[1] = 0;
  });
  EXPECT_THAT(Complaint(CheckRewrite(input, input)), HasSubstr("an OpPhi uses %0, outside the id bound"));
}

TEST(Checker, BlamesAnInputThatUsesAValueOfAnotherFunction) {
  const Words input = Assembler()(Shader{.body = "OpReturn",
                                         .functions = "%other = OpFunction %void None %fn_void %start = "
                                                      "OpLabel OpStore %slot %u1 OpReturn OpFunctionEnd"});
  const Error error = CheckRewrite(input, input).error();
  EXPECT_EQ(error.code, ErrorCode::kMalformed);
  EXPECT_THAT(error.message, HasSubstr(" of another function"));
}

TEST(Checker, FindsNamesOfRemovedIds) {
  Assembler assemble;
  const Words input =
      assemble(Shader{.annotations = R"(OpName %dead "dead")", .body = Sketch("return; dead: return")});
  const Words output = assemble(Shader{.annotations = R"(OpName %dead "dead")", .body = Sketch("return")});
  EXPECT_THAT(Complaint(CheckRewrite(input, output)), HasSubstr("OpName refers to the removed"));
}

}  // namespace
}  // namespace spvs::test
