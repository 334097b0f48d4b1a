// Whose fault a complaint is, and what stands in for SPIRV-Tools when it cannot judge.
#include "cli/validation.h"

#include <fmt/core.h>

#include "io/assembly.h"
#include "io/failure.h"
#include "spv_structurize/structurize.h"
#include "tools/cli/cli_fixture.h"

namespace spvs::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* kAdd = "%following = OpIAdd %uint %index %one";
constexpr const char* kIllTypedAdd = "%following = OpIAdd %uint %index %hit";
constexpr const char* kCapability = "OpCapability Shader";
constexpr const char* kFutureCapability = "OpCapability Shader OpCapability !99999";

TEST_F(Cli, WritesTheOutputButExitsTwoForAFaultOfTheInput) {
  Write("in.spvasm", SearchWith(kAdd, kIllTypedAdd));
  EXPECT_THAT(Run("in.spvasm -o out.spv"),
              AllOf(Exits(2, "a fault of its own"), Exits(2, "%following = OpIAdd")));
  EXPECT_THAT(Run("--check out.spv"), SucceedsQuietly());
  EXPECT_THAT(Run("in.spvasm -o out.spv --no-validate"), SucceedsQuietly());
}

// SPIRV-Tools looks at these only after control flow, so it never finds them in the input as it stands.
TEST_F(Cli, BlamesTheInputForFaultsThatItsControlFlowHides) {
  Write("unbound.spvasm", SearchWith("OpDecorate %buffer Binding 0", ""));
  Write("unlisted.spvasm", SearchWith("\"main\" %invocation", "\"main\""));
  Write("killing.spvasm", SearchWith("OpReturn", "OpKill"));
  EXPECT_THAT(Run("unbound.spvasm -o out.spv"), Exits(2, "Binding"));
  EXPECT_THAT(Run("unlisted.spvasm -o out.spv"), Exits(2, "not listed as an interface"));
  EXPECT_THAT(Run("killing.spvasm -o out.spv"), Exits(2, "OpKill"));
}

TEST_F(Cli, BlamesTheInputForAFaultWhoseOperandWasRepaired) {
  Write("in.spvasm", SearchWith("%found = OpLabel", "%found = OpLabel %sum = OpFAdd %uint %value %value"));
  EXPECT_THAT(Run("in.spvasm -o out.spv"), Exits(2, "%sum = OpFAdd %uint %value %value"));
}

TEST_F(Cli, RefusesAnInputThatUsesAValueBeforeItExists) {
  Write("in.spvasm", SearchWith("%value %wanted", "%value %following"));
  for (const std::string options : {"", " --verify"}) {
    EXPECT_THAT(
        Run("in.spvasm -o out.spv" + options),
        Exits(1, "in.spvasm: in the input, function %main, block %cell: the definition of %following"));
  }
}

TEST_F(Cli, AllowsLayoutsThatADeviceMayOptInto) {
  Write("in.spvasm",
        Replaced(SearchWith("%Buffer Block",
                            "%Buffer Block OpDecorate %Tight Block "
                            "OpMemberDecorate %Tight 0 Offset 8 "
                            "OpDecorate %tight DescriptorSet 0 OpDecorate %tight Binding 1"),
                 "%InputPtr =",
                 "%uvec3 = OpTypeVector %uint 3  %Tight = OpTypeStruct %uvec3 "
                 "%TightPtr = OpTypePointer Uniform %Tight  %tight = OpVariable %TightPtr Uniform "
                 "%InputPtr ="));
  EXPECT_THAT(Run("in.spvasm -o out.spv"), SucceedsQuietly());
  EXPECT_FALSE(IsValid("out.spv"));
}

TEST_F(Cli, ValidatesPastAnUnknownSourceLanguage) {
  const std::string future = SearchWith("OpDecorate", "OpSource !200 1 OpDecorate");
  Write("good.spvasm", future);
  Write("bad.spvasm", Replaced(future, kAdd, kIllTypedAdd));
  EXPECT_THAT(Run("good.spvasm --emit=spvasm").out, HasSubstr("OpSource !200"));
  EXPECT_THAT(Run("bad.spvasm -o out.spv"), Exits(2, "OpIAdd"));
}

TEST_F(Cli, SaysWhenTheValidatorIsTooOld) {
  Write("capability.spvasm", SearchWith(kCapability, kFutureCapability));
  Write("opcode.spvasm", SearchWith("OpReturn", "!0x0001EA60 OpReturn"));
  for (const std::string name : {"capability", "opcode"}) {
    EXPECT_THAT(Run(name + ".spvasm -o out.spv"),
                AllOf(Exits(0, "is too old"), Exits(0, "verifier stood in")));
    EXPECT_THAT(Run("--check out.spv"), SucceedsQuietly());
  }
}

TEST_F(Cli, SaysWhenTheCheckerStandsInForALongFunction) {
  std::string chain;
  for (int i = 0; i < 5000; ++i) chain += fmt::format("OpBranch %link{0} %link{0} = OpLabel\n", i);
  Write("in.spvasm", SearchWith("OpStore", chain + "OpStore"));
  EXPECT_THAT(Run("in.spvasm -o out.spv"), Exits(0, "the built-in checker stood in"));
  EXPECT_THAT(Run("in.spvasm -o out.spv --force-validate"), SucceedsQuietly());
}

// The structurizer makes no faults to order, so these plant one in its output and judge that.
class PlantedFault : public Cli {
 protected:
  static void ExpectRefusal(const std::string& input_assembly, spv::Op op, spv::Op planted,
                            const char* judge) {
    const std::vector<uint32_t> words = tools::Assemble(input_assembly);
    spirv::Module input, structured;
    tools::Unwrap(input.Read(words));
    std::vector<uint32_t> output = tools::Unwrap(Structurize(words));
    tools::Unwrap(structured.Read(output));
    const auto judged = [&] { cli::JudgeRewrite(input, output, SPV_ENV_VULKAN_1_1, {}); };
    EXPECT_NO_THROW(judged());
    for (const spirv::Instruction instruction : structured.Between(structured.globals_end(), output.size())) {
      if (instruction.op() == op)
        output[structured.OffsetOf(instruction)] = spirv::FirstWord(planted, instruction.size());
    }
    EXPECT_THAT(judged,
                ThrowsMessage<tools::Failure>(AllOf(HasSubstr(judge), HasSubstr("rejects the output"))));
  }
};

// The mutant is valid and structured, so nothing but the verifier can tell.
TEST_F(PlantedFault, IsCaughtUnderDefaultOptions) {
  ExpectRefusal(Read("search.spvasm"), spv::Op::OpULessThan, spv::Op::OpUGreaterThan, "the verifier");
}

TEST_F(PlantedFault, DoesNotHideBehindAFaultOfTheInput) {
  ExpectRefusal(SearchWith(kAdd, kIllTypedAdd), spv::Op::OpULessThan, spv::Op::OpFOrdLessThan,
                "the verifier");
}

TEST_F(PlantedFault, DoesNotHideBehindAnOldValidator) {
  ExpectRefusal(SearchWith(kCapability, kFutureCapability), spv::Op::OpULessThan, spv::Op::OpFOrdLessThan,
                "the verifier");
  ExpectRefusal(SearchWith(kCapability, kFutureCapability), spv::Op::OpLoopMerge, spv::Op::OpLine, "checker");
}

}  // namespace
}  // namespace spvs::test
