// Valid modules get through whichever SPIRV-Tools the program is linked with, and invalid ones still do not.
#include <cstdlib>

#include "io/assembly.h"
#include "io/load_module.h"
#include "spirv/module.h"
#include "tools/cli/cli_fixture.h"

namespace spvs::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string Fault(const std::string& name) {
  return SPVS_SOURCE_DIR "/tests/data/faults/" + name + ".spvasm";
}

// It has each shape of newer name: opcodes with and without a type or result, an alias, a mask with
// parameters, an opcode as an operand, an optional operand of an old opcode, and a result that a switch goes
// by.
constexpr const char* kNewerNames = R"(; Version: 1.6
    OpCapability Shader  OpCapability CooperativeMatrixKHR  OpCapability QuadControlKHR
    %1 = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
    OpMemoryModel Logical Vulkan
    OpEntryPoint GLCompute %2 "ma\"in"
    OpExecutionModeId %2 FPFastMathDefault %3 %7
    OpDecorate %15 FPFastMathMode NotNaN|AllowTransform
    %4 = OpTypeVoid  %5 = OpTypeFunction %4  %6 = OpTypeInt 32 0  %7 = OpConstant %6 16
    %3 = OpTypeFloat 16 BFloat16KHR  %18 = OpConstant %3 !0x3F80
    %8 = OpTypeCooperativeMatrixKHR %6 %7 %7 %7 %7
    %9 = OpSpecConstantOp %6 CooperativeMatrixLengthKHR %8
    %10 = OpExtInstWithForwardRefsKHR %4 %1 DebugInfoNone
    %11 = OpTypePointer Workgroup %6  %12 = OpVariable %11 Workgroup
    %2 = OpFunction %4 None %5
    %13 = OpLabel
    %14 = OpCooperativeMatrixLoadKHR %8 %12 %7 ; The statement goes on.
          %7 MakePointerVisibleKHR|Aligned 4 %7
    OpCooperativeMatrixStoreKHR %12 %14 %7 %7 None
    %15 = OpCooperativeMatrixLengthKHR %6 %8
    OpSelectionMerge %16 None
    OpSwitch %15 %16 3 %17
    %17 = OpLabel  OpBranch %16
    %16 = OpLabel  OpReturn
    OpFunctionEnd)";

TEST(NewerNames, AssembleToTheWordsThatTheGrammarGives) {
  const std::vector<uint32_t> words = tools::Assemble(kNewerNames, SPV_ENV_UNIVERSAL_1_6);
  spirv::Module module;
  ASSERT_TRUE(module.Read(words));
  const auto words_of = [&](spirv::Id id) {
    const spirv::Instruction instruction = module.At(module.DefinitionOf(id).offset);
    return std::vector(instruction.begin(), instruction.end());
  };
  EXPECT_THAT(words_of(3), ElementsAre(4 << 16 | 22, 3, 16, 0));
  EXPECT_THAT(words_of(8), ElementsAre(7 << 16 | 4456, 8, 6, 7, 7, 7, 7));
  EXPECT_THAT(words_of(9), ElementsAre(5 << 16 | 52, 6, 9, 4460, 8));
  EXPECT_THAT(words_of(10), ElementsAre(5 << 16 | 4433, 4, 10, 1, 0));
  EXPECT_THAT(words_of(14), ElementsAre(9 << 16 | 4457, 8, 14, 12, 7, 7, 0x12, 4, 7));
}

TEST(NewerNames, SurviveDisassembly) {
  const std::vector<uint32_t> words = tools::Assemble(kNewerNames, SPV_ENV_UNIVERSAL_1_6);
  const std::string text = tools::Disassemble(words);
  EXPECT_THAT(text,
              AllOf(HasSubstr("OpCapability CooperativeMatrixKHR\n"),
                    HasSubstr("%14 = OpCooperativeMatrixLoadKHR %8 %12 %7 %7 Aligned|MakePointerVisible")));
  EXPECT_EQ(tools::Assemble(text, SPV_ENV_UNIVERSAL_1_6), words);
}

TEST_F(Cli, AssemblesNewerNamesAsANewerAssemblerDoes) {
  if (!std::getenv("SPVS_NEW_SPIRV_VAL")) GTEST_SKIP() << "SPVS_NEW_SPIRV_VAL is not set.";
  Write("names.spvasm", kNewerNames);
  for (const std::string& file :
       {std::string("names.spvasm"), Fault("cooperative_matrix"), Fault("raw_access_chain")}) {
    ASSERT_THAT(Shell("\"${SPVS_NEW_SPIRV_VAL%val}as\" --preserve-numeric-ids -o theirs.spv '" + file + "'"),
                SucceedsQuietly());
    EXPECT_EQ(tools::Assemble(Read(file), SPV_ENV_UNIVERSAL_1_6), tools::LoadModule("theirs.spv")) << file;
  }
}

TEST_F(Cli, NamesTheLineOfAnErrorAmongNewerNames) {
  Write("operand.spvasm", Replaced(kNewerNames, "%7 %7 None", "%7 %7 Nome"));
  Write("later.spvasm", Replaced(kNewerNames, "OpReturn", "OpRetrun"));
  EXPECT_THAT(Run("operand.spvasm -o out.spv"), AllOf(Exits(1, "line 18, "), Exits(1, "'Nome'")));
  EXPECT_THAT(Run("later.spvasm -o out.spv"), AllOf(Exits(1, "line 23, "), Exits(1, "'OpRetrun'")));
}

TEST_F(Cli, TakesAssemblyWithNewerInstructionsAndFindsItsVersion) {
  ASSERT_EQ(Run(Fault("cooperative_matrix") + " -o matrix.spv").status, 0);
  ASSERT_EQ(Run(Fault("raw_access_chain") + " -o chain.spv").status, 0);
  EXPECT_EQ(tools::LoadModule("matrix.spv")[1], 0x10500);
  EXPECT_EQ(tools::LoadModule("chain.spv")[1], 0x10400);
  EXPECT_EQ(Run("matrix.spv --emit=spvasm | spv-structurize - -o -").out, Read("matrix.spv"));
}

TEST_F(Cli, WritesAModuleWhoseDeadCodeAnOldValidatorFaults) {
  Write("continue.spvasm", Read(Fault("dead_block_to_continue")));
  // The switch in %dead can never run, and breaks out of the loop.
  Write("switch.spvasm", Read("search.spvasm") + R"(
      %other = OpFunction %void None %Function
      %o_first = OpLabel  OpBranch %o_head
      %o_head = OpLabel   OpLoopMerge %o_end %o_latch None  OpBranch %o_body
      %o_body = OpLabel   OpSelectionMerge %dead None  OpSwitch %one %o_a 1 %o_b
      %o_a = OpLabel      OpBranch %o_end
      %o_b = OpLabel      OpBranch %o_end
      %dead = OpLabel     OpSelectionMerge %o_join None  OpSwitch %one %o_join 2 %o_c
      %o_c = OpLabel      OpBranch %o_end
      %o_join = OpLabel   OpBranch %o_latch
      %o_latch = OpLabel  OpBranch %o_head
      %o_end = OpLabel    OpReturn
      OpFunctionEnd)");
  for (const std::string name : {"continue.spvasm", "switch.spvasm"}) {
    EXPECT_EQ(Run(name + " -o out.spv").status, 0) << name;
    EXPECT_THAT(Run("--check out.spv"), SucceedsQuietly());
  }
}

TEST_F(Cli, FindsAFaultBehindDeadCodeThatAnOldValidatorFaults) {
  const std::string module = Read(Fault("dead_block_to_continue"));
  Write("dead.spvasm", Replaced(module, "%dead_m = OpIMul", "%dead_m = OpFMul"));
  Write("late.spvasm", Replaced(module, "OpDecorate %buf Binding 0", ""));
  Write("branch.spvasm", Replaced(module, "OpBranchConditional %test_c", "OpBranchConditional %test_w"));
  EXPECT_THAT(Run("dead.spvasm -o out.spv"), Exits(2, "OpFMul"));
  EXPECT_THAT(Run("late.spvasm -o out.spv"), Exits(2, "Binding"));
  EXPECT_THAT(Run("branch.spvasm -o out.spv"), Exits(1, "boolean"));
}

}  // namespace
}  // namespace spvs::test
