// Values that no phi may simply hold, ids of dead blocks, and loop controls.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "spv_structurize/structurize.h"
#include "structurizer/rewrite/lost_dominance.h"
#include "structurizer/rewrite/new_validator.h"
#include "structurizer/rewrite/outline.h"
#include "support/round_trip.h"
#include "support/shader_text.h"
#include "support/trusted_device.h"

namespace spvs::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// %cell points to the two halves in the invocation's word, and %fixed to two that nothing can write.
Shader WithHalves(const std::string& definitions, const std::string& uses) {
  return {.capabilities = "OpCapability StorageBuffer16BitAccess OpCapability StoragePushConstant16",
          .annotations = R"(OpDecorate %pairs ArrayStride 4
                            OpDecorate %Halves Block  OpMemberDecorate %Halves 0 Offset 0
                            OpDecorate %Pushed Block  OpMemberDecorate %Pushed 0 Offset 0
                            OpDecorate %halves DescriptorSet 0  OpDecorate %halves Binding 0
                            OpDecorate %halves Aliased  OpDecorate %buf Aliased)",
          .declarations = R"(%half = OpTypeFloat 16  %pair = OpTypeVector %half 2
                             %float = OpTypeFloat 32  %v2float = OpTypeVector %float 2
                             %pairs = OpTypeRuntimeArray %pair
                             %Halves = OpTypeStruct %pairs  %Pushed = OpTypeStruct %pair
                             %ptr_Halves = OpTypePointer StorageBuffer %Halves
                             %ptr_pair = OpTypePointer StorageBuffer %pair
                             %ptr_Pushed = OpTypePointer PushConstant %Pushed
                             %ptr_fixed = OpTypePointer PushConstant %pair
                             %halves = OpVariable %ptr_Halves StorageBuffer
                             %pushed = OpVariable %ptr_Pushed PushConstant
                             %odd_bits = OpConstant %uint 0x00017C01)",
          .body = "%cell = OpAccessChain %ptr_pair %halves %u0 %gid\n" + AcrossLoopExit(definitions, uses)};
}

bool GainsACapability(const Shader& shader) {
  const Outline input(Assembler()(shader)), output(CheckedStructurize(input.words()));
  EXPECT_EQ(NewValidatorComplaint(output.words(), "vulkan1.1"), "");
  return output.Count(Op::OpCapability) != input.Count(Op::OpCapability);
}

TEST(StorageOnlyHalves, NeedFloat16OnlyIfTheirMemoryMayChange) {
  const std::string load = "%value = OpLoad %pair %cell\n", store = "OpStore %cell %value",
                    overwrite = "OpStore %slot %i\n";
  EXPECT_FALSE(GainsACapability(WithHalves(overwrite + load, store)));
  EXPECT_FALSE(
      GainsACapability(WithHalves("%h = OpLoad %pair %cell  %value = OpCopyObject %pair %h", store)));
  EXPECT_FALSE(GainsACapability(WithHalves(load + overwrite, "%wide = OpFConvert %v2float %value")));
  EXPECT_FALSE(GainsACapability(WithHalves(
      "%fixed = OpAccessChain %ptr_fixed %pushed %u0  %value = OpLoad %pair %fixed\n" + overwrite, store)));
  EXPECT_FALSE(
      GainsACapability(WithHalves(R"(%f = OpConvertUToF %float %i  %both = OpCompositeConstruct %v2float %f %f
                    %value = OpFConvert %pair %both )" +
                                      overwrite,
                                  store)));

  EXPECT_TRUE(GainsACapability(WithHalves(load + overwrite, store)));
  EXPECT_TRUE(GainsACapability(WithHalves(load + "OpControlBarrier %u2 %u2 %u0", store)));
  EXPECT_TRUE(GainsACapability(WithHalves(load + "%old = OpAtomicIIncrement %uint %slot %u1 %u0", store)));
  EXPECT_TRUE(GainsACapability(WithHalves("%value = OpLoad %pair %cell Volatile", store)));
}

// The invocations 0 to 5 take the exit that stores the halves back, and the others leave a 7.
TEST(StorageOnlyHalves, KeepTheirBitsWhenTheirMemoryIsOverwritten) {
  const Words output = CheckedStructurize(Assembler()(WithHalves(
      "OpStore %slot %odd_bits  %value = OpLoad %pair %cell  OpStore %slot %u7", "OpStore %cell %value")));
  const auto* device = TrustedDevice();
  if (!device) GTEST_SKIP() << kNoTrustedDevice;
  const Words results = RunOnCountingWords(*device, output);
  for (uint32_t lane = 0; lane < kInvocations; ++lane)
    EXPECT_EQ(results[lane], lane <= 5 ? 0x00017C01 : 7) << lane;
}

TEST(StorageOnlyHalves, AreWidenedOnlyOnce) {
  const Outline output(CheckedStructurize(Assembler()(
      WithHalves("%value = OpLoad %pair %cell  OpStore %slot %i", "%wide = OpFConvert %v2float %value"))));
  EXPECT_EQ(output.Count(Op::OpFConvert), 1);
}

// %pick returns one of %images, after running `effect`.
Shader WithImages(const std::string& definitions, const std::string& effect = "") {
  return {.capabilities = "OpCapability ImageQuery",
          .annotations = R"(OpName %value "picture"
                            OpDecorate %images DescriptorSet 0  OpDecorate %images Binding 1)",
          .declarations = R"(%image = OpTypeImage %uint 2D 0 0 0 1 Unknown
                             %eight = OpTypeArray %image %u8
                             %ptr_eight = OpTypePointer UniformConstant %eight
                             %ptr_image = OpTypePointer UniformConstant %image
                             %ptr_kept = OpTypePointer Function %image
                             %fn_pick = OpTypeFunction %image %uint
                             %images = OpVariable %ptr_eight UniformConstant)",
          .body = AcrossLoopExit(definitions, "%levels = OpImageQueryLevels %uint %value"),
          .functions = R"(%pick = OpFunction %image None %fn_pick  %n = OpFunctionParameter %uint
                          %start = OpLabel )" +
                       effect + R"(
                          %odd = OpBitwiseOr %uint %n %u1
                          %at = OpAccessChain %ptr_image %images %odd
                          %picked = OpLoad %image %at
                          OpReturnValue %picked  OpFunctionEnd)"};
}

TEST(Images, ComeFromASecondCallOfAPureFunction) {
  const Shader shader = WithImages("%k = OpIAdd %uint %i %u1  %value = OpFunctionCall %image %pick %k");
  const Outline output(CheckedStructurize(Assembler()(shader)));
  EXPECT_EQ(output.Count(Op::OpFunctionCall), 2);
}

TEST(Images, FromACallWithEffectsAreRefusedByName) {
  const Shader shader = WithImages("%value = OpFunctionCall %image %pick %i",
                                   "%word = OpAccessChain %ptr_word %buf %u0 %n  OpStore %word %n");
  EXPECT_THAT(Complaint(Structurize(Assembler()(shader))), HasSubstr("(picture) no longer dominates"));
}

// Compilers for HLSL keep images in variables until they legalize the module.
TEST(Images, ThatTheInputKeepsInAVariableGoThroughAnother) {
  Shader shader = WithImages(R"(%p = OpAccessChain %ptr_image %images %i  %first = OpLoad %image %p
                                OpStore %kept %first  %value = OpLoad %image %kept
                                %q = OpAccessChain %ptr_image %images %u0  %second = OpLoad %image %q
                                OpStore %kept %second)");
  shader.variables = "%kept = OpVariable %ptr_kept Function";
  // Newer validators refuse the input itself for Vulkan, since it stores an image.
  const Outline input(Assembler()(shader)), output(CheckedStructurize(input.words(), Validator::kNone));
  EXPECT_EQ(output.Count(Op::OpVariable), input.Count(Op::OpVariable) + 1);
}

TEST(Images, OfAKernelMayBeInAPhi) {
  Assembler id;
  const Outline output(CheckedStructurize(
      id(R"(
    OpCapability Addresses  OpCapability Kernel  OpCapability ImageBasic  OpCapability Sampled1D
    OpMemoryModel Physical32 OpenCL  OpEntryPoint Kernel %main "main"
    %void = OpTypeVoid  %bool = OpTypeBool  %uint = OpTypeInt 32 0
    %image = OpTypeImage %void 1D 0 0 0 0 Unknown ReadOnly
    %ptr_image = OpTypePointer Function %image  %fn = OpTypeFunction %void %image %uint
    %u0 = OpConstant %uint 0  %u1 = OpConstant %uint 1  %u3 = OpConstant %uint 3  %u5 = OpConstant %uint 5
    %main = OpFunction %void None %fn
    %given = OpFunctionParameter %image  %x = OpFunctionParameter %uint
    %entry = OpLabel  %kept = OpVariable %ptr_image Function  OpStore %kept %given)" +
         AcrossLoopExit("%value = OpLoad %image %kept", "%size = OpImageQuerySize %uint %value") +
         " OpFunctionEnd"),
      Validator::kNone));
  EXPECT_EQ(output.module().OpOf(output.Defining(id["size"])[3]), Op::OpPhi);
  EXPECT_EQ(NewValidatorComplaint(output.words(), "spv1.3"), "");
}

TEST(Pointers, ToRayQueriesAreComputedAgain) {
  const Shader shader{.capabilities = R"(OpCapability RayQueryKHR OpExtension "SPV_KHR_ray_query")",
                      .declarations = R"(%ray = OpTypeRayQueryKHR  %rays = OpTypeArray %ray %u8
                                         %ptr_ray = OpTypePointer Function %ray
                                         %ptr_rays = OpTypePointer Function %rays)",
                      .variables = "%queries = OpVariable %ptr_rays Function",
                      .body = AcrossLoopExit("%value = OpAccessChain %ptr_ray %queries %i",
                                             "%more = OpRayQueryProceedKHR %bool %value")};
  const Outline output(CheckedStructurize(Assembler()(shader)));
  EXPECT_EQ(output.BlockOf(output.All(Op::OpRayQueryProceedKHR).front()[3]),
            output.BlockOf(Op::OpRayQueryProceedKHR));
}

TEST(Pointers, ThatAreUntypedAreComputedAgain) {
  const Shader shader{
      .capabilities = R"(OpCapability UntypedPointersKHR OpExtension "SPV_KHR_untyped_pointers")",
      .declarations = "%untyped = OpTypeUntypedPointerKHR StorageBuffer",
      .body =
          AcrossLoopExit("%value = OpUntypedAccessChainKHR %untyped %Buf %buf %u0 %i", "OpStore %value %x")};
  const Outline output(CheckedStructurize(Assembler()(shader), Validator::kNone));
  EXPECT_EQ(output.Count(Op::OpUntypedAccessChainKHR), 2);
  EXPECT_EQ(NewValidatorComplaint(output.words(), "vulkan1.1"), "");
}

TEST(Pointers, KeepTheNonUniformOfACopyThatIsSkipped) {
  const Shader shader{
      .capabilities = R"(OpCapability ShaderNonUniform OpExtension "SPV_EXT_descriptor_indexing")",
      .annotations = "OpDecorate %marked NonUniform",
      .body = AcrossLoopExit(R"(%p = OpAccessChain %ptr_word %buf %u0 %i
                                                %q = OpCopyObject %ptr_word %p  %marked = OpCopyObject %ptr_word %q
                                                %r = OpCopyObject %ptr_word %marked
                                                %value = OpCopyObject %ptr_word %r)",
                             "OpStore %value %x")};
  const Outline input(Assembler()(shader)), output(CheckedStructurize(input.words()));
  EXPECT_EQ(output.Count(Op::OpCopyObject), input.Count(Op::OpCopyObject) + 2);
  EXPECT_EQ(output.Count(Op::OpDecorate), input.Count(Op::OpDecorate) + 1);
}

constexpr const char* kNotes = R"(OpExtension "SPV_KHR_non_semantic_info"
                                  %notes = OpExtInstImport "NonSemantic.Notes")";

TEST(NonSemanticInstructions, GetAnUndefinedValueForAVoidResultThatIsLost) {
  Assembler id;
  const Outline output(
      CheckedStructurize(id(Shader{.capabilities = kNotes,
                                   .body = AcrossLoopExit("%first = OpExtInst %void %notes 1",
                                                          "%second = OpExtInst %void %notes 2 %first")})));
  EXPECT_EQ(output.Count(Op::OpExtInst), 2);
  EXPECT_EQ(output.module().OpOf(output.Defining(id["second"]).back()), Op::OpUndef);
}

TEST(NonSemanticInstructions, MayNameADeadBlockAndItsValues) {
  Assembler id;
  const Outline output(
      CheckedStructurize(id(Shader{.capabilities = kNotes,
                                   .annotations = R"(OpName %dead "dead"  OpDecorate %gone RelaxedPrecision)",
                                   .body = R"(OpBranch %loop
                 %dead = OpLabel  %gone = OpIAdd %uint %x %u1  OpReturn
                 %loop = OpLabel  %inside = OpExtInst %void %notes 1 %dead
                                  OpBranchConditional %c0 %loop %out
                 %out = OpLabel   OpReturn)",
                                   .functions = "%after = OpExtInst %void %notes 1 %gone %dead"})));
  EXPECT_EQ(output.module().OpOf(id["dead"]), Op::OpUndef);
  EXPECT_EQ(output.module().OpOf(id["gone"]), Op::OpUndef);
}

// Returns the controls of each loop of the output. The input's loop at %h has them all, and `rest` follows
// it.
std::vector<Words> ControlsAfter(const std::string& rest) {
  const Shader shader{.body = R"(
    OpBranch %h
    %h = OpLabel  OpLoopMerge %m %c Unroll|DependencyLength|MinIterations|MaxIterations|PeelCount 5 2 4 3
    )" + Sketch(rest)};
  Assembler id;
  const Words input = id(shader, SPV_ENV_VULKAN_1_2);
  const Outline output(CheckedStructurize(input, Validator::kNone));
  std::vector<Words> controls;
  for (const Words& merge : output.All(Op::OpLoopMerge))
    controls.emplace_back(merge.begin() + 3, merge.end());
  return controls;
}

TEST(LoopControls, StayOnTheDeclaredLoop) {
  EXPECT_THAT(ControlsAfter("goto b; b: if c t; t: if c m; c: if h m; m: if y z; y: goto z; z: return"),
              ElementsAre(ElementsAre(0xB9, 5, 2, 4, 3)));
}

TEST(LoopControls, OnlyAskOnceTheLoopHasAnotherWayRound) {
  EXPECT_THAT(ControlsAfter("goto b; b: if h c; c: if h m; m: return"), ElementsAre(ElementsAre(0x81, 3)));
}

TEST(Dump, ShowsEachPassOfTheRewriter) {
  Assembler id;
  const Words input =
      id(Shader{.body = AcrossLoopExit("%value = OpIMul %uint %i %i", "OpStore %slot %value")});
  std::string dump;
  Words output;
  ASSERT_EQ(Complaint(Structurizer(Tuning{}, &dump).Run(input, output)), "");
  EXPECT_THAT(dump, HasSubstr(fmt::format(": block %{}\n", id["found"])));
  EXPECT_THAT(dump, HasSubstr(fmt::format(" = repair phi %{}\n", id["value"])));
  EXPECT_THAT(dump, HasSubstr(fmt::format(" = forwarding phi any %{}\n", id["value"])));
  EXPECT_THAT(dump, HasSubstr(" in s1\n"));
  EXPECT_THAT(dump, HasSubstr(fmt::format(": %{} becomes %", id["value"])));
}

}  // namespace
}  // namespace spvs::test
