#include "probe/interpreter.h"

#include <gmock/gmock.h>

#include "io/assembly.h"
#include "probe/probe.h"

namespace spvs::tools::probe {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

// Runs code that computes %result from %input, for the inputs 0 to 3.
std::vector<uint32_t> ResultsOf(const std::string& code) {
  return Interpret(Assemble(R"(
    OpCapability Shader
    %glsl = OpExtInstImport "GLSL.std.450"
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" %index
    OpExecutionMode %main LocalSize 4 1 1
    OpDecorate %index BuiltIn LocalInvocationIndex
    %void = OpTypeVoid
    %bool = OpTypeBool
    %uint = OpTypeInt 32 0
    %bvec2 = OpTypeVector %bool 2
    %uvec2 = OpTypeVector %uint 2
    %pair = OpTypeStruct %uint %uvec2
    %words = OpTypeRuntimeArray %uint
    %block = OpTypeStruct %words
    %block_pointer = OpTypePointer StorageBuffer %block
    %cell_pointer = OpTypePointer StorageBuffer %uint
    %index_pointer = OpTypePointer Input %uint
    %pair_pointer = OpTypePointer Private %pair
    %part_pointer = OpTypePointer Private %uint
    %signature = OpTypeFunction %void
    %zero = OpConstant %uint 0
    %one = OpConstant %uint 1
    %two = OpConstant %uint 2
    %one_two = OpConstantComposite %uvec2 %one %two
    %start = OpConstantComposite %pair %zero %one_two
    %unknown = OpUndef %bool
    %buffer = OpVariable %block_pointer StorageBuffer
    %index = OpVariable %index_pointer Input
    %private = OpVariable %pair_pointer Private %start
    %main = OpFunction %void None %signature
    %entry = OpLabel
    %lane = OpLoad %uint %index
    %cell = OpAccessChain %cell_pointer %buffer %zero %lane
    %input = OpLoad %uint %cell
    )" + code + R"(
    OpStore %cell %result
    OpReturn
    OpFunctionEnd)"),
                   CountingInputs(4));
}

TEST(Interpreter, TakesCompositesApartAndPutsThemTogether) {
  EXPECT_THAT(ResultsOf(R"(
    %part = OpAccessChain %part_pointer %private %one %zero
    OpStore %part %input
    %whole = OpLoad %pair %private
    %vector = OpCompositeExtract %uvec2 %whole 1
    %turned = OpVectorShuffle %uvec2 %one_two %vector 3 2
    %changed = OpCompositeInsert %uvec2 %input %one_two 0
    %same = OpIEqual %bvec2 %turned %changed
    %all = OpAll %bool %same
    %length = OpArrayLength %uint %buffer 0
    %least = OpExtInst %uint %glsl UMin %input %one
    %result = OpSelect %uint %all %length %least)"),
              ElementsAre(0, 1, 4, 1));  // Only for the input 2 is (2, input) the same as (input, 2).
}

TEST(Interpreter, FollowsUndefinedValues) {
  const std::string select = "\n%result = OpSelect %uint %both %one %two";
  EXPECT_THAT(
      ResultsOf("%no = OpULessThan %bool %input %zero\n%both = OpLogicalAnd %bool %no %unknown" + select),
      ElementsAre(2, 2, 2, 2));
  EXPECT_THAT(
      [&] {
        ResultsOf("%some = OpIEqual %bool %input %two\n%both = OpLogicalAnd %bool %some %unknown" + select);
      },
      ThrowsMessage<Failure>(HasSubstr("invocation 2 is undefined")));
  EXPECT_THAT([] { ResultsOf("%result = OpUDiv %uint %one %input"); },
              ThrowsMessage<Failure>(HasSubstr("invocation 0 is undefined")));
}

TEST(Interpreter, RefusesEndlessLoopsAndDivergentBarriers) {
  EXPECT_THAT(
      [] {
        ResultsOf(R"(
    %result = OpCopyObject %uint %input
    %again = OpIEqual %bool %input %two
    OpBranch %loop
    %loop = OpLabel
    OpLoopMerge %end %loop None
    OpBranchConditional %again %loop %end
    %end = OpLabel)");
      },
      ThrowsMessage<Failure>(HasSubstr("does not end")));
  EXPECT_THAT(
      [] {
        ResultsOf(R"(
    %result = OpCopyObject %uint %input
    %some = OpIEqual %bool %input %two
    OpSelectionMerge %end None
    OpBranchConditional %some %arm %end
    %arm = OpLabel
    OpControlBarrier %two %two %zero
    OpBranch %end
    %end = OpLabel)");
      },
      ThrowsMessage<Failure>(HasSubstr("barrier")));
}

TEST(Interpreter, TellsWhatItLacksFromWhatIsWrong) {
  EXPECT_THAT([] { ResultsOf("%result = OpBitReverse %uint %input"); },
              ThrowsMessage<Unsupported>(HasSubstr("OpBitReverse")));
  EXPECT_THROW(ResultsOf("%result = OpExtInst %uint %glsl FindUMsb %input"), Unsupported);
}

}  // namespace
}  // namespace spvs::tools::probe
