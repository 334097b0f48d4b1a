// Values of every kind, carried or rebuilt after they lose dominance. The checker holds the output to the
// rules on what a phi may hold, and the verifier to the values and their decorations.

#include <gmock/gmock.h>

#include "io/failure.h"
#include "spv_structurize/structurize.h"
#include "structurizer/rewrite/lost_dominance.h"
#include "structurizer/rewrite/outline.h"
#include "support/round_trip.h"
#include "support/shader_text.h"

namespace spvs::test {
namespace {

// `definitions` must define %value and `uses` must use it.
void ExpectRepair(Shader shader, const std::string& definitions, const std::string& uses) {
  SCOPED_TRACE(definitions);
  shader.body += AcrossLoopExit(definitions, uses);
  Assembler id;
  const Words input = id(shader);
  Words output;
  ASSERT_NO_THROW(output = CheckedStructurize(input));
  const Outline outline(output);
  EXPECT_THAT(outline.LoopAround(id["found"]), testing::IsEmpty()) << "so the test needed no repair";
}

TEST(LostDominance, PlainValues) {
  const Shader shader{.declarations = "%pair = OpTypeStruct %uint %bool  %two = OpTypeArray %uint %u2"};
  ExpectRepair(shader, "%value = OpIMul %uint %i %i", "OpStore %slot %value");
  ExpectRepair(shader, "%value = OpIEqual %bool %i %gid", "%r = OpSelect %uint %value %u1 %u2");
  ExpectRepair(shader, "%value = OpCompositeConstruct %pair %i %c0",
               "%r = OpCompositeExtract %uint %value 0");
  ExpectRepair(shader, "%value = OpCompositeConstruct %two %i %x", "%r = OpCompositeExtract %uint %value 1");
  ExpectRepair(shader, "%value = OpUndef %uint", "OpStore %slot %value");
}

TEST(LostDominance, ConditionsSelectorsAndPhiInputs) {
  const std::string rest = "%a = OpLabel OpStore %slot %u1 OpBranch %b  %b = OpLabel";
  ExpectRepair({}, "%value = OpIEqual %bool %i %gid", "OpBranchConditional %value %a %missed " + rest);
  ExpectRepair({}, "%value = OpIMul %uint %i %i", "OpSwitch %value %a 4 %b 9 %missed " + rest);
  ExpectRepair({}, "%value = OpIMul %uint %i %i",
               "OpBranchConditional %c0 %a %b " + rest + " %r = OpPhi %uint %value %a %x %found");
}

TEST(LostDominance, Pointers) {
  const Shader shader{
      .capabilities = R"(OpCapability ShaderNonUniform OpExtension "SPV_EXT_descriptor_indexing")",
      .annotations = "OpDecorate %value NonUniform",
      .declarations = R"(%row = OpTypeArray %uint %u8
                         %table = OpTypeArray %row %u8
                         %ptr_row = OpTypePointer Function %row
                         %ptr_table = OpTypePointer Function %table)",
      .variables = "%grid = OpVariable %ptr_table Function",
  };
  const char* use = "OpStore %value %u1";
  ExpectRepair(shader, "%k = OpLoad %uint %slot  %value = OpAccessChain %ptr_word %buf %u0 %k", use);
  ExpectRepair(shader, "%value = OpCopyObject %ptr_word %slot", use);
  ExpectRepair(shader, R"(%k = OpIAdd %uint %i %u1
                          %line = OpInBoundsAccessChain %ptr_row %grid %k
                          %value = OpAccessChain %ptr_local %line %k)",
               "OpStore %value %k  %r = OpLoad %row %line");
}

TEST(LostDominance, PointersThatAPhiMayHold) {
  ExpectRepair({.capabilities = "OpCapability VariablePointersStorageBuffer"},
               "%p = OpAccessChain %ptr_word %buf %u0 %i  %value = OpSelect %ptr_word %c0 %p %slot",
               "OpStore %value %u1");
  ExpectRepair(
      {.capabilities = R"(OpCapability PhysicalStorageBufferAddresses OpCapability Int64
                                   OpExtension "SPV_KHR_physical_storage_buffer")",
       .memory_model = "OpMemoryModel PhysicalStorageBuffer64 GLSL450",
       .declarations = "%ulong = OpTypeInt 64 0  %address = OpTypePointer PhysicalStorageBuffer %uint"},
      "%bits = OpUConvert %ulong %i  %value = OpConvertUToPtr %address %bits",
      "OpStore %value %u1 Aligned 4");
}

TEST(LostDominance, ImagesAndSamplers) {
  const Shader shader{
      .capabilities =
          R"(OpCapability ImageQuery OpCapability ShaderNonUniform OpExtension "SPV_EXT_descriptor_indexing")",
      .annotations = R"(OpDecorate %value NonUniform
                        OpDecorate %images DescriptorSet 0  OpDecorate %images Binding 1
                        OpDecorate %filter DescriptorSet 0  OpDecorate %filter Binding 2
                        OpDecorate %texture DescriptorSet 0  OpDecorate %texture Binding 3
                        OpDecorate %counters DescriptorSet 0  OpDecorate %counters Binding 4)",
      .declarations = R"(%float = OpTypeFloat 32
                         %v4float = OpTypeVector %float 4
                         %zero = OpConstant %float 0
                         %origin = OpConstantNull %v4float
                         %image = OpTypeImage %float 2D 0 0 0 1 Unknown
                         %storage = OpTypeImage %uint 3D 0 0 0 2 R32ui
                         %sampler = OpTypeSampler
                         %combined = OpTypeSampledImage %image
                         %eight = OpTypeArray %image %u8
                         %ptr_eight = OpTypePointer UniformConstant %eight
                         %ptr_image = OpTypePointer UniformConstant %image
                         %ptr_storage = OpTypePointer UniformConstant %storage
                         %ptr_sampler = OpTypePointer UniformConstant %sampler
                         %ptr_combined = OpTypePointer UniformConstant %combined
                         %ptr_texel = OpTypePointer Image %uint
                         %images = OpVariable %ptr_eight UniformConstant
                         %filter = OpVariable %ptr_sampler UniformConstant
                         %texture = OpVariable %ptr_combined UniformConstant
                         %counters = OpVariable %ptr_storage UniformConstant)",
  };
  const std::string pick = "%k = OpBitwiseXor %uint %i %u1  %p = OpAccessChain %ptr_image %images %k\n";
  const char* query = "%r = OpImageQueryLevels %uint %value";
  ExpectRepair(shader, pick + "%value = OpLoad %image %p", query);
  ExpectRepair(shader, pick + "%value = OpLoad %image %p  %s = OpLoad %sampler %filter",
               "%both = OpSampledImage %combined %value %s  %r = OpImageSampleExplicitLod %v4float %both "
               "%origin Lod %zero");
  ExpectRepair(shader, "%value = OpLoad %combined %texture",
               "%r = OpImageSampleExplicitLod %v4float %value %origin Lod %zero");
  ExpectRepair(shader, "%both = OpLoad %combined %texture  %value = OpImage %image %both", query);
  ExpectRepair(shader, "%all = OpLoad %eight %images  %value = OpCompositeExtract %image %all 2", query);
  ExpectRepair(shader,
               "%at = OpCompositeConstruct %v3uint %i %i %i  %value = OpImageTexelPointer %ptr_texel "
               "%counters %at %u0",
               "%r = OpAtomicIIncrement %uint %value %u1 %u0");
  // The load still dominates here, but a copy of what uses it needs a load in its own block.
  Shader early = shader;
  early.body = "%both = OpLoad %combined %texture";
  ExpectRepair(early, "%value = OpImage %image %both", query);
}

TEST(LostDominance, AccelerationStructures) {
  ExpectRepair({.capabilities = R"(OpCapability RayQueryKHR OpExtension "SPV_KHR_ray_query")",
                .annotations = "OpDecorate %scene DescriptorSet 0  OpDecorate %scene Binding 1",
                .declarations = R"(%float = OpTypeFloat 32
                                   %v3float = OpTypeVector %float 3
                                   %one = OpConstant %float 1
                                   %ones = OpConstantComposite %v3float %one %one %one
                                   %structure = OpTypeAccelerationStructureKHR
                                   %ray = OpTypeRayQueryKHR
                                   %ptr_structure = OpTypePointer UniformConstant %structure
                                   %ptr_ray = OpTypePointer Function %ray
                                   %scene = OpVariable %ptr_structure UniformConstant)",
                .variables = "%query = OpVariable %ptr_ray Function"},
               "%value = OpLoad %structure %scene",
               "OpRayQueryInitializeKHR %query %value %u0 %u1 %ones %one %ones %one");
}

Shader WithStorageOf(const std::string& type) {
  return {.capabilities = R"(OpCapability StorageBuffer16BitAccess OpCapability StorageBuffer8BitAccess
                             OpExtension "SPV_KHR_8bit_storage")",
          .annotations = R"(OpDecorate %Small Block  OpMemberDecorate %Small 0 Offset 0
                            OpDecorate %small DescriptorSet 0  OpDecorate %small Binding 1)",
          .declarations = type + R"(
                             %Small = OpTypeStruct %narrow
                             %ptr_Small = OpTypePointer StorageBuffer %Small
                             %ptr_narrow = OpTypePointer StorageBuffer %narrow
                             %small = OpVariable %ptr_Small StorageBuffer)",
          .body = "%cell = OpAccessChain %ptr_narrow %small %u0"};
}

TEST(LostDominance, StorageOnlyNumbers) {
  for (const char* type : {"%narrow = OpTypeInt 8 0", "%narrow = OpTypeInt 8 1", "%narrow = OpTypeInt 16 0",
                           "%narrow = OpTypeInt 16 1", "%narrow = OpTypeFloat 16",
                           "%part = OpTypeFloat 16  %narrow = OpTypeVector %part 4",
                           "%part = OpTypeInt 8 1  %narrow = OpTypeVector %part 3"}) {
    SCOPED_TRACE(type);
    ExpectRepair(WithStorageOf(type), "%value = OpLoad %narrow %cell", "OpStore %cell %value");
  }
}

// Neither input is valid, but the output must not be worse than the input.
TEST(LostDominance, NamesAPointerThatCanNeitherTravelNorBeRebuilt) {
  for (const char* const definition :
       {"%value = OpVariable %ptr_local Function", "%value = OpLoad %ptr_local %cell"}) {
    const Shader shader{.annotations = R"(OpName %value "stray")",
                        .declarations = "%ptr_ptr = OpTypePointer Function %ptr_local",
                        .variables = "%cell = OpVariable %ptr_ptr Function",
                        .body = AcrossLoopExit(definition, "OpStore %value %x")};
    EXPECT_THAT(Complaint(Structurize(Assembler()(shader))),
                testing::HasSubstr("(stray) no longer dominates"));
  }
}

TEST(LostDominance, SelectorsTakeNoConstantOfAnotherType) {
  for (const char* const declarations : {"%twin = OpTypeBool", "%odd = OpConstantFalse %uint"}) {
    const Words input = Assembler()(Shader{.declarations = declarations, .body = AcrossLoopExit("", "")});
    EXPECT_NO_THROW(CheckedStructurize(input, Validator::kNone)) << declarations;
  }
}

TEST(LostDominance, PrintedValuesAreCarried) {
  ExpectRepair({.capabilities = R"(OpExtension "SPV_KHR_non_semantic_info"
                                   %print = OpExtInstImport "NonSemantic.DebugPrintf")",
                .annotations = R"(%format = OpString "found")"},
               "%value = OpIMul %uint %i %i", "%r = OpExtInst %void %print 1 %format %value");
}

// Each exit of a loop uses a value of its own and runs into the next. A phi for each value at each guard
// would be quadratic.
TEST(LostDominance, ManyValuesAcrossManyExits) {
  constexpr int kExits = 150;
  Shader shader{.body = "OpBranch %t0\n"};
  for (int exit = 0; exit < kExits; ++exit) {
    shader.body +=
        fmt::format("%t{0} = OpLabel  %v{0} = OpLoad %uint %slot  OpBranchConditional %c0 %e{0} %t{1}\n",
                    exit, (exit + 1) % kExits);
  }
  for (int exit = kExits - 1; exit >= 0; --exit) {
    const std::string phi =
        exit + 1 < kExits ? fmt::format("%p{0} = OpPhi %uint %v{0} %t{0} %v{1} %e{1}", exit, exit + 1) : "";
    shader.body += fmt::format("%e{0} = OpLabel {1} OpStore %slot %v{0}  OpControlBarrier %u3 %u3 %u0 {2}\n",
                               exit, phi, exit > 0 ? fmt::format("OpBranch %e{}", exit - 1) : "OpReturn");
  }
  const Words input = Assembler()(shader);
  EXPECT_LT(CheckedStructurize(input).size(), 10 * input.size());
}

}  // namespace
}  // namespace spvs::test
