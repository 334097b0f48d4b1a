#include "driver-fuzz/loop_bounds.h"
#include "io/assembly.h"
#include "io/load_module.h"
#include "io/spirv_tools.h"
#include "probe/families.h"
#include "probe/form.h"
#include "probe/interpreter.h"
#include "probe/lower/module.h"
#include "spv_structurize/check.h"
#include "spv_structurize/structurize.h"
#include "tools/driver-fuzz/fuzzer_fixture.h"

namespace spvs::tools::fuzz {
namespace {

using testing::HasSubstr;

class Reduce : public FuzzerTest {
 protected:
  // The command fails while the module holds an OpPhi of two inputs.
  std::vector<uint32_t> KeepingAPhi(const std::vector<uint32_t>& input) {
    WriteFile(Path("in put.spv"), input);
    EXPECT_EQ(Fuzzer({"reduce", Path("in put.spv"), "-o", Path("out.spv"), "--", "sh", "-c",
                      "! od -An -v -tx4 \"$0\" | grep -q 000700f5", "{}"}),
              0)
        << printed;
    return LoadModule(Path("out.spv"));
  }

  static size_t CountBlocks(const std::vector<uint32_t>& module) {
    return probe::lower::Module(module).functions.at(0).blocks.size();
  }

  const probe::Probe irreducible{probe::Generate("irreducible", 40, 3)};
};

TEST_F(Reduce, KeepsAStructuredModuleValid) {
  const auto reduced = KeepingAPhi(probe::Lower(irreducible, {probe::Lowering::kFlow}));
  EXPECT_EQ(Validate(reduced), std::nullopt);
  EXPECT_THAT(CountBlocks(reduced), testing::AllOf(testing::Ge(3), testing::Le(5)));  // An if, or a loop.
}

TEST_F(Reduce, TakesBareJumps) {
  const auto reduced = KeepingAPhi(BuildShader(irreducible));
  EXPECT_EQ(Validate(Unwrap(Structurize(reduced))), std::nullopt);
  EXPECT_EQ(CountBlocks(reduced), 3);
}

TEST_F(Reduce, KeepsTheStructureOfAModuleThatTheValidatorRefuses) {
  probe::lower::Module module(probe::Lower(irreducible, {probe::Lowering::kFlow}));
  module.AddToPreamble({spv::Op::OpCapability, {static_cast<uint32_t>(spv::Capability::Kernel)}});
  ASSERT_NE(Validate(module.Words()), std::nullopt);
  const auto reduced = KeepingAPhi(module.Words());
  EXPECT_TRUE(Check(reduced));
  EXPECT_LE(CountBlocks(reduced), 5);
}

TEST_F(Reduce, DoesNotSlipToAnotherFailure) {
  WriteFile(Path("in.spv"), BuildShader(probe::Probe{{{1, 2}, {2}, {}}}));
  const std::string big = "[ $(wc -c < \"$0\") -gt 300 ]";
  ASSERT_EQ(Fuzzer({"reduce", Path("in.spv"), "-o", Path("a.spv"), "--compile-only", "--", "sh", "-c",
                    big + " && exit 3; exit 4"}),
            0);
  ASSERT_EQ(Fuzzer({"reduce", Path("in.spv"), "-o", Path("b.spv"), "--compile-only", "--match", "big", "--",
                    "sh", "-c", big + " && echo big; exit 1"}),
            0);
  for (const char* name : {"a.spv", "b.spv"}) {
    EXPECT_THAT(std::filesystem::file_size(Path(name)), testing::AllOf(testing::Gt(300), testing::Lt(400)));
  }
}

// The loop counts up to the input, and the result is its counter. It is left as `exit` says.
std::vector<uint32_t> CountingLoop(const std::string& exit, spv_target_env env = SPV_ENV_VULKAN_1_1) {
  return Unwrap(AssembleBySpirvTools(std::string(R"(
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" %id )") +
                                         (env == SPV_ENV_VULKAN_1_1 ? "" : "%buffer") + R"(
    OpExecutionMode %main LocalSize 64 1 1
    OpDecorate %id BuiltIn GlobalInvocationId
    OpDecorate %words ArrayStride 4
    OpDecorate %block Block
    OpMemberDecorate %block 0 Offset 0
    OpDecorate %buffer DescriptorSet 0
    OpDecorate %buffer Binding 0
    %void = OpTypeVoid
    %bool = OpTypeBool
    %uint = OpTypeInt 32 0
    %uvec3 = OpTypeVector %uint 3
    %signature = OpTypeFunction %void
    %zero = OpConstant %uint 0
    %one = OpConstant %uint 1
    %words = OpTypeRuntimeArray %uint
    %block = OpTypeStruct %words
    %block_pointer = OpTypePointer StorageBuffer %block
    %word_pointer = OpTypePointer StorageBuffer %uint
    %id_pointer = OpTypePointer Input %uvec3
    %buffer = OpVariable %block_pointer StorageBuffer
    %id = OpVariable %id_pointer Input
    %main = OpFunction %void None %signature
    %entry = OpLabel
    %xyz = OpLoad %uvec3 %id
    %x = OpCompositeExtract %uint %xyz 0
    %cell = OpAccessChain %word_pointer %buffer %zero %x
    %n = OpLoad %uint %cell
    OpBranch %header
    %header = OpLabel
    %i = OpPhi %uint %zero %entry %next %latch
    OpLoopMerge %done %latch None
    OpBranch %test
    %test = OpLabel
    %equal = OpIEqual %bool %i %n
    %differs = OpINotEqual %bool %i %n
    %flag = OpSelect %uint %equal %one %zero
    )" + exit + R"(
    %latch = OpLabel
    %next = OpIAdd %uint %i %one
    OpBranch %header
    %done = OpLabel
    OpStore %cell %i
    OpReturn
    OpFunctionEnd)",
                                     env));
}

constexpr const char* kPlainExit = "OpBranchConditional %equal %done %latch";

TEST(LoopBounds, EndALoopAtTheLimitAndNotBefore) {
  const std::string rest = R"( %leave = OpLabel OpBranch %done %stay = OpLabel OpBranch %latch)";
  std::vector<uint32_t> expected;
  expected.reserve(64);
  for (uint32_t n = 0; n < 64; ++n) expected.push_back(std::min(n, 20u));
  for (const std::string& exit :
       {std::string(kPlainExit), std::string("OpBranchConditional %differs %latch %done"),
        "OpSelectionMerge %stay None OpSwitch %flag %stay 1 %leave" + rest,
        "OpSelectionMerge %stay None OpSwitch %flag %leave 0 %stay" + rest}) {
    const auto bounded = WithBoundedLoops(CountingLoop(exit), 20).value();
    EXPECT_EQ(Validate(bounded), std::nullopt) << exit;
    EXPECT_EQ(probe::Interpret(bounded, probe::CountingInputs(64)), expected) << exit;
  }
  EXPECT_EQ(Validate(WithBoundedLoops(CountingLoop(kPlainExit, SPV_ENV_VULKAN_1_2), 20).value()),
            std::nullopt);
}

TEST(LoopBounds, RefuseALoopWithNoRealExit) {
  EXPECT_EQ(WithBoundedLoops(CountingLoop("OpBranch %latch"), 20), std::nullopt);
  EXPECT_EQ(
      WithBoundedLoops(CountingLoop("OpSelectionMerge %stay None OpBranchConditional %equal %trap %stay "
                                    "%trap = OpLabel OpUnreachable %stay = OpLabel OpBranch %latch"),
                       20),
      std::nullopt);
}

TEST_F(Reduce, ShowsNoEndlessLoopToACommandThatMayRunIt) {
  WriteFile(Path("in.spv"), CountingLoop(kPlainExit));
  // The command keeps a copy of each module, and fails while that has a loop, an OpIEqual and a branch.
  const auto count_endless = [&](const std::string& folder, const Arguments& more) {
    std::filesystem::create_directory(Path(folder));
    Arguments arguments{"reduce", Path("in.spv"), "-o", Path("out.spv")};
    arguments.append_range(more);
    arguments.append_range(Arguments{
        "--", "sh", "-c",
        R"(cp "$1" "$0/$$.spv"; ! od -An -v -tx4 "$1" | tr -d '\n' | grep -q '000400f6.*000500aa.*000400fa')",
        Path(folder)});
    EXPECT_EQ(Fuzzer(arguments), 0) << printed;
    size_t endless = 0;
    for (const std::filesystem::path& path : std::filesystem::directory_iterator(Path(folder))) {
      try {
        probe::Interpret(LoadModule(path), probe::CountingInputs(64));
      } catch (const Failure& failure) {
        endless += std::string_view(failure.what()).contains("does not end");
      }
    }
    return endless;
  };
  EXPECT_EQ(count_endless("bounded", {"--max-trips", "70"}), 0);
  EXPECT_GT(count_endless("free", {"--compile-only"}), 0);
}

// This module makes spirv-opt 2026.4 write an invalid one. spirv-reduce leaves 8 of its blocks.
TEST_F(Reduce, GoesAsFarAsSpirvReduce) {
  const char* const conda = std::getenv("SPVS_CONDA_DIR");
  if (!conda) GTEST_SKIP() << "SPVS_CONDA_DIR is not set";
  WriteFile(Path("in.spv"),
            Unwrap(AssembleBySpirvTools(
                ReadTextFile(SPVS_SOURCE_DIR "/tests/tools/driver-fuzz/data/reduce_stops_early.spvasm"),
                SPV_ENV_VULKAN_1_1)));
  const int status =
      Fuzzer({"reduce", Path("in.spv"), "-o", Path("out.spv"), "--match", "post dominated", "--", "sh", "-c",
              R"("$0/bin/spirv-opt" -O "$1" -o "$1.opt" && "$0/bin/spirv-val" "$1.opt")", conda});
  if (printed.contains("does not print")) GTEST_SKIP() << "this spirv-opt does not have the bug";
  ASSERT_EQ(status, 0) << printed;
  size_t blocks = 0;
  const probe::lower::Module reduced(LoadModule(Path("out.spv")));
  for (const auto& function : reduced.functions) blocks += function.blocks.size();
  EXPECT_LE(blocks, 8) << printed;
}

TEST_F(Reduce, RefusesWhatItCannotHelpWith) {
  WriteFile(Path("in.spv"), BuildShader(irreducible));
  EXPECT_EQ(Fuzzer({"reduce", Path("in.spv"), "-o", Path("out.spv"), "--", "true"}), 2);
  EXPECT_THAT(printed, HasSubstr("succeeds on the input"));
  EXPECT_EQ(Fuzzer({"reduce", Path("in.spv"), "-o", Path("out.spv"), "--", "no-such-program"}), 2);
  EXPECT_EQ(Fuzzer({"reduce", Path("in.spv"), "-o", Path("./in.spv"), "--", "false"}), 2);
  EXPECT_FALSE(std::filesystem::exists(Path("out.spv")));
}

}  // namespace
}  // namespace spvs::tools::fuzz
