// The modules in tests/data/faults that are about values. Each says at its top what a right output has.

#include <gmock/gmock.h>

#include <algorithm>
#include <utility>

#include "io/assembly.h"
#include "io/files.h"
#include "io/spirv_tools.h"
#include "structurizer/rewrite/new_validator.h"
#include "structurizer/rewrite/outline.h"
#include "support/round_trip.h"
#include "support/trusted_device.h"

namespace spvs::test {
namespace {

using testing::_;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;

struct Case {
  Outline input;
  Outline output;
};

// Structurizes one of the files, and has the checker, the verifier and the validators judge the output.
Case Structurized(const std::string& name, const std::string& env,
                  Validator linked = Validator::kSpirvTools) {
  const std::string text = tools::ReadTextFile(SPVS_SOURCE_DIR "/tests/data/faults/" + name + ".spvasm");
  Words input = tools::Assemble(text, tools::ParseTargetEnv(env));
  Words output = CheckedStructurize(input, Validator::kNone);
  if (linked == Validator::kSpirvTools) {
    EXPECT_EQ(tools::Validate(output, tools::ParseTargetEnv(env)), std::nullopt);
  }
  EXPECT_EQ(NewValidatorComplaint(output, env), "");
  return {Outline(std::move(input)), Outline(std::move(output))};
}

// Returns the instruction that defines what the module's last OpStore stores.
Words LastStored(const Outline& module) { return module.Defining(module.All(Op::OpStore).back()[2]); }

Op OpcodeOf(const Words& instruction) { return spirv::Instruction(instruction.data()).op(); }

TEST(ValueFaults, APhiGetsTheDecorationsOfAGroup) {
  const auto [input, output] = Structurized("group_decoration", "vulkan1.2");
  const Words phi = LastStored(output);
  ASSERT_EQ(OpcodeOf(phi), Op::OpPhi);
  EXPECT_THAT(output.All(Op::OpDecorate),
              Contains(ElementsAre(_, phi[2], std::to_underlying(spv::Decoration::NonUniform))));
}

TEST(ValueFaults, HalvesKeepTheirBits) {
  const auto [input, output] = Structurized("half_copy", "vulkan1.1");
  EXPECT_EQ(output.Count(Op::OpFConvert), 0);
  EXPECT_EQ(output.Count(Op::OpLoad), input.Count(Op::OpLoad)) << "a volatile load must not be repeated";
  const auto* device = TrustedDevice();
  if (!device) GTEST_SKIP() << kNoTrustedDevice;
  EXPECT_THAT(RunOnCountingWords(*device, output.words()), Each(0x00017C01));
}

TEST(ValueFaults, AMatrixOfHalvesIsLoadedAgainBeforeTheBarrier) {
  // Its entry point lists buffers, which takes SPIR-V 1.4.
  const auto [input, output] = Structurized("half_matrix", "vulkan1.2");
  const Words load = LastStored(output);
  ASSERT_EQ(OpcodeOf(load), Op::OpLoad);
  EXPECT_EQ(output.BlockOf(load[2]), output.BlockOf(Op::OpControlBarrier));
  EXPECT_EQ(output.All(Op::OpCapability), input.All(Op::OpCapability));
}

TEST(ValueFaults, NoVariableHoldsAnExplicitLayout) {
  const auto [input, output] = Structurized("laid_out_structs", "vulkan1.2");
  const std::vector<Words> laid_out = output.All(Op::OpMemberDecorate);
  size_t locals = 0;
  for (const Words& variable : output.All(Op::OpVariable)) {
    if (spv::StorageClass{variable[3]} != spv::StorageClass::Function) continue;
    ++locals;
    const Id held = output.Defining(variable[1])[3];
    EXPECT_TRUE(
        std::ranges::none_of(laid_out, [&](const Words& decoration) { return decoration[1] == held; }));
  }
  EXPECT_GT(locals, 0) << "so the test did not reach the variables";
}

TEST(ValueFaults, ARawAccessChainIsComputedAgain) {
  for (const char* name : {"raw_access_chain", "raw_access_chain_address"}) {
    const auto [input, output] = Structurized(name, "vulkan1.2", Validator::kNone);
    const Words pointer = output.Defining(output.All(Op::OpStore).back()[1]);
    EXPECT_EQ(OpcodeOf(pointer), Op::OpRawAccessChainNV);
    EXPECT_EQ(output.BlockOf(pointer[2]), output.BlockOf(Op::OpStore));
  }
}

TEST(ValueFaults, ARoundedConversionIsRepeatedBesideItsStore) {
  const auto [input, output] = Structurized("rounding_mode", "vulkan1.2");
  const Words conversion = LastStored(output);
  ASSERT_EQ(OpcodeOf(conversion), Op::OpFConvert);
  EXPECT_EQ(output.BlockOf(conversion[2]), output.BlockOf(Op::OpStore));
  constexpr uint32_t kTowardZero = 1;
  EXPECT_THAT(output.All(Op::OpDecorate),
              Contains(ElementsAre(_, conversion[2], std::to_underlying(spv::Decoration::FPRoundingMode),
                                   kTowardZero)));
}

TEST(ValueFaults, ALiteralOfAnExtendedInstructionStays) {
  const auto [input, output] = Structurized("opencl_literal", "spv1.3");
  ASSERT_EQ(OpcodeOf(input.Defining(4)), Op::OpIAdd);
  EXPECT_EQ(output.All(Op::OpExtInst).front().back(), 4);
}

TEST(ValueFaults, ALiteralIsNotTakenForALaterDefinition) {
  const auto [input, output] = Structurized("opencl_literal_refused", "spv1.3");
  EXPECT_EQ(output.words(), input.words());
}

TEST(ValueFaults, ACooperativeMatrixTravelsInAPhi) {
  const auto [input, output] = Structurized("cooperative_matrix", "vulkan1.2", Validator::kNone);
  const Words stored = output.Defining(output.All(Op::OpCooperativeMatrixStoreKHR).front()[2]);
  ASSERT_EQ(OpcodeOf(stored), Op::OpPhi);
  EXPECT_THAT(stored, Contains(output.All(Op::OpCooperativeMatrixLoadKHR).front()[2]));
}

// The control is true only of a loop that does not hold the block after the declared one.
TEST(ValueFaults, NoLoopAssertsAFalseTripCount) {
  const auto [input, output] = Structurized("max_iterations", "vulkan1.2");
  const Id declared_merge = input.All(Op::OpLoopMerge).front()[1];
  for (const Id header : output.HeadersAround(declared_merge)) {
    const Words operands = output.MergeOperands(header);
    EXPECT_TRUE(operands.size() == 2 || operands[2] == 0) << "the loop at %" << header << " has controls";
  }
  const auto* device = TrustedDevice();
  if (!device) GTEST_SKIP() << kNoTrustedDevice;
  const Words results = RunOnCountingWords(*device, output.words());
  for (uint32_t start = 0; start < kInvocations; ++start)
    EXPECT_EQ(results[start], start < 40 ? 40 + start % 4 : start + 4) << start;
}

}  // namespace
}  // namespace spvs::test
