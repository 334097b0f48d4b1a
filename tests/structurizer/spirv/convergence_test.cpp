#include <gtest/gtest.h>

#include "structurizer/spirv/sample_module.h"

namespace spvs::test {
namespace {

using spv::Op;

constexpr spirv::Id kFloat = 1, kScalar = 2, kSet = 3, kMatrixType = 4, kMatrix = 5, kPointerType = 6,
                    kPointer = 7, kResult = 20;

enum class Kind : uint8_t { kPlain, kConvergent, kSubgroup };

SampleModule Scalars() {
  SampleModule sample;
  sample.Global(Op::OpTypeFloat, kFloat, 32).Global(Op::OpUndef, kFloat, kScalar);
  return sample;
}

// Judges the only instruction of the sample's block, and expects the block's flags to agree.
Kind KindOf(SampleModule& sample) {
  const spirv::Module& module = sample.Read();
  const spirv::Block& block = module.blocks().front();
  const spirv::Instruction instruction = module.At(block.begin + 2);
  EXPECT_EQ(block.convergent, module.IsConvergent(instruction));
  EXPECT_EQ(block.has_subgroup_operation, module.IsSubgroupOperation(instruction));
  if (!block.convergent) return Kind::kPlain;
  return block.has_subgroup_operation ? Kind::kSubgroup : Kind::kConvergent;
}

void ExpectAll(Kind kind, std::initializer_list<Op> ops) {
  for (const Op op : ops) {
    const spirv::OpcodeInfo info = spirv::InfoOf(op);
    std::vector<uint32_t> operands(info.min_words - 1, kScalar);
    if (info.has_type()) operands[0] = kFloat, operands[1] = kResult;
    EXPECT_EQ(KindOf(Scalars().Code(op, spirv::Words(operands))), kind) << spirv::OpcodeName(op);
  }
}

Kind KindOfExtended(std::string_view set, uint32_t number) {
  return KindOf(Scalars()
                    .Global(Op::OpExtInstImport, kSet, set)
                    .Code(Op::OpExtInst, kFloat, kResult, kSet, number, kScalar));
}

TEST(Convergence, ResultsFromOtherLanesAreSubgroupOperations) {
  using enum Op;
  ExpectAll(Kind::kSubgroup,
            {OpGroupNonUniformElect, OpGroupNonUniformBallot, OpGroupNonUniformBroadcastFirst,
             OpGroupNonUniformAllEqual, OpGroupNonUniformIAdd, OpGroupNonUniformShuffleXor,
             OpGroupNonUniformQuadSwap, OpGroupNonUniformQuadAnyKHR, OpGroupNonUniformRotateKHR,
             OpGroupNonUniformPartitionNV, OpSubgroupFirstInvocationKHR, OpSubgroupAnyKHR, OpGroupBroadcast,
             OpGroupIAddNonUniformAMD, OpGroupBitwiseXorKHR, OpSubgroupShuffleDownINTEL});
}

TEST(Convergence, OtherTangledInstructionsAreOnlyConvergent) {
  using enum Op;
  ExpectAll(Kind::kConvergent, {OpDPdx,
                                OpFwidthCoarse,
                                OpImageSampleImplicitLod,
                                OpImageSparseSampleDrefImplicitLod,
                                OpImageQueryLod,
                                OpImageSampleFootprintNV,
                                OpControlBarrier,
                                OpControlBarrierArriveINTEL,
                                OpMemoryNamedBarrier,
                                OpBeginInvocationInterlockEXT,
                                OpGroupNonUniformBallotBitCount,
                                OpGroupNonUniformInverseBallot,
                                OpGroupAsyncCopy,
                                OpGroupWaitEvents,
                                OpGroupCommitReadPipe,
                                OpGroupReserveWritePipePackets,
                                OpSubgroupBlockReadINTEL,
                                OpSubgroup2DBlockStoreINTEL,
                                OpSubgroupAvcImeInitializeINTEL,
                                OpSetMeshOutputsEXT,
                                OpEnqueueNodePayloadsAMDX,
                                OpCooperativeMatrixLoadKHR,
                                OpCooperativeMatrixStoreNV,
                                OpCooperativeMatrixMulAddKHR,
                                OpCooperativeMatrixTransposeNV,
                                OpCooperativeMatrixPerElementOpNV,
                                OpCompositeExtractCoopMatQCOM,
                                OpReorderThreadWithHintNV,
                                OpHitObjectTraceReorderExecuteEXT,
                                OpFunctionPointerCallINTEL});
}

TEST(Convergence, TheirLookAlikesArePlain) {
  using enum Op;
  ExpectAll(Kind::kPlain, {OpFAdd, OpImageSampleExplicitLod, OpImageGather, OpMemoryBarrier, OpAtomicIAdd,
                           OpCommitReadPipe, OpCooperativeMatrixLengthKHR, OpCooperativeVectorMatrixMulNV,
                           OpDemoteToHelperInvocation, OpTraceRayKHR});
}

TEST(Convergence, AnExtendedInstructionIsJudgedByItsSet) {
  constexpr uint32_t kSwizzle = 1, kSwizzleMasked = 2, kWriteInvocation = 3, kMbcnt = 4;
  EXPECT_EQ(KindOfExtended("SPV_AMD_shader_ballot", kSwizzle), Kind::kSubgroup);
  EXPECT_EQ(KindOfExtended("SPV_AMD_shader_ballot", kSwizzleMasked), Kind::kSubgroup);
  EXPECT_EQ(KindOfExtended("SPV_AMD_shader_ballot", kWriteInvocation), Kind::kConvergent);
  EXPECT_EQ(KindOfExtended("SPV_AMD_shader_ballot", kMbcnt), Kind::kConvergent);
  EXPECT_EQ(KindOfExtended("SPV_AMD_shader_trinary_minmax", 1), Kind::kPlain);
  EXPECT_EQ(KindOfExtended("NonSemantic.Anything", 1), Kind::kPlain);

  const auto glsl = [](spv::GlslStd450 op) {
    return KindOfExtended("GLSL.std.450", static_cast<uint32_t>(op));
  };
  EXPECT_EQ(glsl(spv::GlslStd450::Round), Kind::kPlain);
  EXPECT_EQ(glsl(spv::GlslStd450::InterpolateAtCentroid), Kind::kPlain);
  EXPECT_EQ(glsl(spv::GlslStd450::InterpolateAtOffset), Kind::kConvergent);
  EXPECT_EQ(glsl(spv::GlslStd450::InterpolateAtSample), Kind::kConvergent);
}

TEST(Convergence, WhatIsUnknownMayBeTangled) {
  EXPECT_EQ(KindOfExtended("Vendor.future", 1), Kind::kConvergent);
  EXPECT_EQ(KindOfExtended("GLSL.std.450", 1000), Kind::kConvergent);
  EXPECT_EQ(KindOf(Scalars().Code(Op{60'000}, kFloat, kResult)), Kind::kConvergent);
}

TEST(Convergence, WithAmdsExtensionAGatherTakesDerivativesUnlessItNamesALevel) {
  const auto gather = [](SampleModule& sample, auto... image_operands) {
    return KindOf(
        sample.Code(Op::OpImageGather, kFloat, kResult, kScalar, kScalar, kScalar, image_operands...));
  };
  constexpr auto kCapability = spv::Capability::ImageGatherBiasLodAMD;
  using Mask = spv::ImageOperandsMask;
  EXPECT_EQ(gather(Scalars().Global(Op::OpCapability, kCapability), Mask::Bias, kScalar), Kind::kConvergent);
  EXPECT_EQ(gather(Scalars().Global(Op::OpCapability, kCapability), Mask::Lod, kScalar), Kind::kPlain);
  EXPECT_EQ(gather(Scalars().Global(Op::OpExtension, "SPV_AMD_texture_gather_bias_lod")), Kind::kConvergent);
  EXPECT_EQ(gather(Scalars().Global(Op::OpExtension, "SPV_AMD_gcn_shader")), Kind::kPlain);
}

TEST(Convergence, WhateverTakesOrMakesACooperativeMatrixIsConvergent) {
  for (const Op type : {Op::OpTypeCooperativeMatrixKHR, Op::OpTypeCooperativeMatrixNV}) {
    const auto kind_of = [&](Op op, auto... operands) {
      SampleModule sample = Scalars();
      sample.Global(type, kMatrixType, kFloat, kScalar, kScalar, kScalar, kScalar);
      sample.Global(Op::OpUndef, kMatrixType, kMatrix);
      sample.Global(Op::OpTypePointer, kPointerType, spv::StorageClass::Private, kMatrixType);
      sample.Global(Op::OpVariable, kPointerType, kPointer, spv::StorageClass::Private);
      return KindOf(sample.Code(op, operands...));
    };
    EXPECT_EQ(kind_of(Op::OpFAdd, kMatrixType, kResult, kMatrix, kMatrix), Kind::kConvergent);
    EXPECT_EQ(kind_of(Op::OpCompositeConstruct, kMatrixType, kResult, kScalar), Kind::kConvergent);
    EXPECT_EQ(kind_of(Op::OpStore, kPointer, kMatrix), Kind::kConvergent);

    EXPECT_EQ(kind_of(Op::OpFAdd, kFloat, kResult, kScalar, kScalar), Kind::kPlain);
    EXPECT_EQ(kind_of(Op::OpAccessChain, kPointerType, kResult, kPointer), Kind::kPlain);
    EXPECT_EQ(kind_of(Op::OpCooperativeMatrixLengthKHR, kFloat, kResult, kMatrixType), Kind::kPlain);
    EXPECT_EQ(kind_of(Op::OpPhi, kMatrixType, kResult, kMatrix, kScalar), Kind::kPlain);
    // The last operand is a literal index that happens to equal the matrix's id.
    EXPECT_EQ(kind_of(Op::OpCompositeExtract, kFloat, kResult, kScalar, kMatrix), Kind::kPlain);
  }
}

}  // namespace
}  // namespace spvs::test
