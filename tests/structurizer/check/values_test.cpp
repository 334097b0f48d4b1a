#include <gmock/gmock.h>

#include "spv_structurize/check.h"
#include "spv_structurize/structurize.h"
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

// Adds `phis` and `variables` to kDiamond, in a module with unusual values. Returns the checker's complaint.
std::string ComplaintAboutAdding(const std::string& phis, const std::string& variables = "",
                                 const std::string& annotations = "") {
  Shader shader = kDiamond;
  shader.capabilities += " OpCapability Float16 OpCapability VariablePointers";
  shader.annotations = R"(OpDecorate %group FPRoundingMode RTZ  %group = OpDecorationGroup
                          OpGroupDecorate %group %rounded  OpMemberDecorate %Record 0 Offset 0)";
  shader.declarations += R"(
    %half = OpTypeFloat 16  %float = OpTypeFloat 32  %one = OpConstant %float 1
    %Record = OpTypeStruct %uint  %Records = OpTypeArray %Record %u2
    %ptr_Records = OpTypePointer Function %Records
    %address = OpTypePointer PhysicalStorageBuffer %uint  %ptr_address = OpTypePointer Function %address)";
  shader.body =
      "%rounded = OpFConvert %half %one  %plain = OpFConvert %half %one\n"
      "%raw = OpRawAccessChainNV %ptr_word %buf %u4 %x %u0\n" +
      shader.body;
  Assembler id;
  const auto assemble = [&](const std::string& text) { return id(text, SPV_ENV_VULKAN_1_2); };
  const Words input = assemble(shader.Text());
  shader.annotations += " " + annotations;
  return Complaint(CheckRewrite(
      input, assemble(Replaced(Replaced(shader.Text(), "; phis", phis), "; variables", variables))));
}

TEST(Checker, KeepsRoundedConversionsAndRawAccessChainsOutOfPhis) {
  EXPECT_EQ(ComplaintAboutAdding("%n = OpPhi %half %plain %left %plain %right"), "");
  EXPECT_THAT(ComplaintAboutAdding("%n = OpPhi %half %plain %left %rounded %right"),
              HasSubstr("FPRoundingMode"));
  EXPECT_THAT(ComplaintAboutAdding("%n = OpPhi %ptr_word %raw %left %slot %right"),
              HasSubstr("raw access chain"));
}

TEST(Checker, HoldsAddedVariablesToVulkansRules) {
  EXPECT_THAT(ComplaintAboutAdding("", "%n = OpVariable %ptr_Records Function"),
              HasSubstr("explicit layout"));
  EXPECT_THAT(ComplaintAboutAdding("", "%n = OpVariable %ptr_address Function"), HasSubstr("AliasedPointer"));
  EXPECT_EQ(ComplaintAboutAdding("", "%n = OpVariable %ptr_address Function", "OpDecorate %n AliasedPointer"),
            "");
}

TEST(Checker, FindsAnOperandThatWasRemoved) {
  Shader shader{.capabilities = R"(%notes = OpExtInstImport "NonSemantic.Notes")",
                .body = "%note = OpExtInst %void %notes 1 %dead  OpReturn"};
  Assembler assemble;
  const Words output = assemble(shader);
  shader.body += " %dead = OpLabel OpReturn";
  EXPECT_THAT(Complaint(CheckRewrite(assemble(shader), output)), HasSubstr("refers to the removed"));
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

// %p becomes a copy of a phi in the guard of one arm, which then takes its place in the other arm too. The
// rewriter's own validator must not take that for a fault of ours.
TEST(Checker, BlamesAnInputWhosePhiTakesAValueFromAnotherArm) {
  const Words input = Assembler()(Shader{.body = R"(
      OpBranchConditional %c0 %a %b
      %a = OpLabel OpBranchConditional %c1 %a_inner %a_guarded
      %a_inner = OpLabel OpBranchConditional %c2 %a_end %a_guarded
      %a_guarded = OpLabel %p = OpPhi %uint %u1 %a %u2 %a_inner OpBranch %a_end
      %a_end = OpLabel OpReturn
      %b = OpLabel OpBranchConditional %c1 %b_inner %b_guarded
      %b_inner = OpLabel OpBranchConditional %c2 %b_end %b_guarded
      %b_guarded = OpLabel %q = OpPhi %uint %p %b %u3 %b_inner OpBranch %b_end
      %b_end = OpLabel OpReturn)"});
  const Result<Words> output = Structurize(input);
  ASSERT_TRUE(output) << output.error().message;
  EXPECT_EQ(CheckRewrite(input, *output).error().code, ErrorCode::kMalformed);
}

TEST(Checker, BlamesAnInputThatComputesWithAVoidResult) {
  const Words input = Assembler()(Shader{.body = R"(
      %nothing = OpNot %void %x
      %sum = OpIAdd %uint %nothing %x
      OpReturn)"});
  const Error error = CheckRewrite(input, input).error();
  EXPECT_EQ(error.code, ErrorCode::kMalformed);
  EXPECT_THAT(error.message, HasSubstr("whose type is void"));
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

TEST(Checker, BlamesAnInputWithATypeThatUsesAValueOfAFunction) {
  Assembler assemble;
  const char* const declarations = "%odd = OpTypeSampledImage %dead";
  const Words input = assemble(Shader{.declarations = declarations, .body = Sketch("return; dead: return")});
  const Words output = assemble(Shader{.declarations = declarations, .body = Sketch("return")});
  EXPECT_EQ(CheckRewrite(input, output).error().code, ErrorCode::kMalformed);
}

TEST(Checker, BlamesAnInputThatSwitchesOnALabel) {
  Assembler id;
  const Words valid = id(Shader{.body = Sketch("merge m switch m; m: return")});
  const Words input = EditInstructions(valid, [&](spv::Op op, Words& words) {
    if (op == spv::Op::OpSwitch) words[1] = id["m"];
  });
  const Error error = CheckRewrite(input, input).error();
  EXPECT_EQ(error.code, ErrorCode::kMalformed);
  EXPECT_THAT(error.message, HasSubstr("selects on the label"));
}

TEST(Checker, FindsNamesOfRemovedIds) {
  Assembler assemble;
  const Words input =
      assemble(Shader{.annotations = R"(OpName %dead "dead")", .body = Sketch("return; dead: return")});
  const Words output = assemble(Shader{.annotations = R"(OpName %dead "dead")", .body = Sketch("return")});
  EXPECT_THAT(Complaint(CheckRewrite(input, output)), HasSubstr("OpName refers to the removed"));
}

// ---- The verifier's rules on values

// The input loads %h in its first block, and uses it in %use after passing %between.
std::string VerdictOn(const std::string& load, const std::string& between, const std::string& old_use,
                      const std::string& added_at_load, const std::string& new_use,
                      const std::string& annotations = "") {
  Shader shader{.annotations = annotations, .declarations = R"(%half = OpTypeFloat 16  %float = OpTypeFloat 32
                                   %ptr_half = OpTypePointer StorageBuffer %half
                                   %cell = OpVariable %ptr_half StorageBuffer)"};
  const auto body = [&](const std::string& added, const std::string& use) {
    return load + " " + added + " OpBranch %between  %between = OpLabel " + between +
           " OpBranch %use  %use = OpLabel " + use + " OpReturn";
  };
  Assembler assemble;
  shader.body = body("", old_use);
  const Words input = assemble(shader);
  shader.body = body(added_at_load, new_use);
  return Complaint(Verify(input, assemble(shader)));
}

constexpr const char* kLoad = "%h = OpLoad %half %cell";
constexpr const char* kStore = "OpStore %cell %h";

TEST(Verifier, LetsAHalfBeWidenedButNotNarrowedAgain) {
  const char* widen = "%wide = OpFConvert %float %h";
  EXPECT_EQ(VerdictOn(kLoad, "", "%r = OpFConvert %float %h", widen, "%r = OpCopyObject %float %wide"), "");
  EXPECT_THAT(VerdictOn(kLoad, "", kStore, widen, "%back = OpFConvert %half %wide  OpStore %cell %back"),
              HasSubstr("may differ"));
}

TEST(Verifier, LetsALoadBeRepeatedOnlyIfNothingMayWriteBetween) {
  const std::string again = "%again = OpLoad %half %cell  OpStore %cell %again", write = " OpStore %slot %x ";
  EXPECT_EQ(VerdictOn(write + kLoad, "%sum = OpIAdd %uint %x %x", kStore, "", again), "");
  EXPECT_THAT(VerdictOn(kLoad + write, "", kStore, "", again), HasSubstr("may differ"));
  EXPECT_THAT(VerdictOn(kLoad, write, kStore, "", again), HasSubstr("may differ"));
  EXPECT_THAT(VerdictOn(kLoad, "OpControlBarrier %u2 %u2 %u0", kStore, "", again), HasSubstr("may differ"));
  EXPECT_THAT(VerdictOn(kLoad, "", write + kStore, "", write + again), HasSubstr("may differ"));
  EXPECT_THAT(VerdictOn(kLoad + std::string(" Volatile"), "", kStore, "",
                        "%again = OpLoad %half %cell Volatile  OpStore %cell %again"),
              HasSubstr("runs an OpLoad"));
}

TEST(Verifier, WantsTheDecorationsOfAGroupOnWhatStandsForAValue) {
  const std::string phi = "%p = OpPhi %half %h %between  OpStore %cell %p";
  const std::string group =
      "OpDecorate %group NonUniform  %group = OpDecorationGroup  OpGroupDecorate %group %h";
  EXPECT_THAT(VerdictOn(kLoad, "", kStore, "", phi, group), HasSubstr("may differ"));
  EXPECT_EQ(VerdictOn(kLoad, "", kStore, "", phi, group + " OpDecorate %p NonUniform"), "");
}

}  // namespace
}  // namespace spvs::test
