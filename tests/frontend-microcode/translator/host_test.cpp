#include <array>
#include <spirv/unified1/spirv.hpp>
#include <utility>

#include "frontend-microcode/translator/translation.h"

namespace spvs::test {
namespace {

using namespace xenos;
using Words = std::vector<uint32_t>;

// Touches every kind of resource.
Shader UsesEverything(Stage stage) {
  const std::string body = R"(
      vfetch_full r1, r0.x, vf0, DataFormat=FMT_16_16_FLOAT, Stride=1; maxas r2._, r1.xx; add r1, r1, c[250+a0]
      cexec b1; tfetchCube r2, r1.xyz, tf0; tfetch3D r3, r2.xyz, tf1, UseRegisterGradients=true; kills_gt r0._, r3.x
      alloc export = 1; mov eA, c1; mov eM0, r3; exece;)";
  Shader shader = stage == Stage::kVertex ? Vertex(body + "mov oPos, r3") : Pixel(body + "mov oC0, r3");
  shader.float_literals = {{.index = 254}, {.index = 255}};
  return shader;
}

TEST(Host, EveryCombinationIsValidInEveryVersion) {
  for (const Stage stage : {Stage::kVertex, Stage::kPixel}) {
    for (uint32_t minor = 0; minor <= 6; ++minor) {
      for (uint32_t choice = 0; choice < 8; ++choice) {
        const Host host{0x10000 | minor << 8, ConstantSource(choice & 1), VertexSource(choice >> 1 & 1),
                        TextureSource(choice >> 2)};
        const Translation module = Translate(UsesEverything(stage), {.alpha_test = Compare::kLess}, host);
        EXPECT_EQ(module.words[1], host.spirv_version);
        EXPECT_EQ(module.Has("PushConstant"), host.constant_source == ConstantSource::kBufferAddresses);
        EXPECT_EQ(module.Has("OpVariable %_ptr_Uniform_"),
                  host.constant_source == ConstantSource::kUniformBuffers);
        EXPECT_EQ(module.Has("RuntimeDescriptorArray"), host.texture_source == TextureSource::kBindless);
      }
    }
  }
}

TEST(Host, ChoosesSetsAndBindings) {
  Host host{.guest_memory = {5, 50}, .pixel_textures = {6, 60}};
  host.constant_buffers[kPixelFloats] = {7, 70};
  const Translation module = Translate(UsesEverything(Stage::kPixel), {}, host);
  EXPECT_TRUE(module.Has("DescriptorSet 5") && module.Has("Binding 50"));
  EXPECT_TRUE(module.Has("DescriptorSet 7") && module.Has("Binding 70"));
  EXPECT_EQ(module.Count("DescriptorSet 6"), 8);  // Six images and two samplers.
  EXPECT_TRUE(module.Has("Binding 60") && module.Has("Binding 67"));
}

TEST(Host, GuestMemoryIsReadOnlyUnlessTheShaderExports) {
  const Shader fetches = Vertex("vfetch_full r1, r0.x, vf0, DataFormat=FMT_32_FLOAT; exece; mov oPos, r1");
  EXPECT_TRUE(Translate(fetches).Has("NonWritable"));
  EXPECT_FALSE(Translate(UsesEverything(Stage::kVertex)).Has("NonWritable"));
  EXPECT_FALSE(Translate(fetches, {}, {.vertex_source = VertexSource::kAttributes}).Has("StorageBuffer"));
}

TEST(Host, APixelShaderFetchesFromGuestMemoryWhereVertexShadersHaveAttributes) {
  const Shader shader = Pixel("vfetch_full r1, r0.x, vf0, DataFormat=FMT_32_FLOAT; exece; add oC0, r0, r1");
  EXPECT_EQ(Translate(shader, {}, {.vertex_source = VertexSource::kAttributes}).words,
            Translate(shader).words);
}

uint32_t Vec4(Emitter& emitter) {
  return emitter.Type(::spv::OpTypeVector, Words{emitter.Type(::spv::OpTypeFloat, Words{32}), 4});
}

TEST(Hooks, APrologueReplacesRegisters) {
  const auto feed_r40 = [](void*, Emitter& emitter, bool, HookValues& registers) {
    const uint32_t input = emitter.BuiltIn(::spv::BuiltInFragCoord, ::spv::StorageClassInput, Vec4(emitter));
    registers[40] = emitter.Value(::spv::OpLoad, Vec4(emitter), Words{input});
    emitter.Instruction(::spv::OpName, Words{registers[40], 'h' | 'i' << 8});
  };
  const Translation module =
      Translate(Pixel("exece; trunc oC0, r40"), {.parameter_register = 0}, {.prologue = {feed_r40}});
  EXPECT_TRUE(module.Has("Trunc %hi"));
  EXPECT_EQ(module.Count("BuiltIn FragCoord"), 1);
}

// Discards back faces with a bare branch, and moves colour 0 to colour 3.
void CullAndRedirect(void* calls, Emitter& emitter, bool /*is_pixel_shader*/, HookValues& exports) {
  ++*static_cast<int*>(calls);
  const uint32_t boolean = emitter.Type(::spv::OpTypeBool, {});
  const uint32_t facing = emitter.BuiltIn(::spv::BuiltInFrontFacing, ::spv::StorageClassInput, boolean);
  const auto [keep, cull] = std::array{emitter.NewId(), emitter.NewId()};
  emitter.Instruction(::spv::OpBranchConditional,
                      Words{emitter.Value(::spv::OpLoad, boolean, Words{facing}), keep, cull});
  emitter.Instruction(::spv::OpLabel, Words{cull});
  emitter.Instruction(::spv::OpKill, {});
  emitter.Instruction(::spv::OpLabel, Words{keep});
  exports[3] = std::exchange(exports[0], 0);
}

TEST(Hooks, OneEpilogueServesEveryEndAndMayBranch) {
  int calls = 0;
  const Translation module =
      Translate(Pixel("cexece b128; mov oC0, c0; cexece b129; mov oC0, c1; exece; mov oC0, c2"), {},
                {.epilogue = {CullAndRedirect, &calls}});
  EXPECT_EQ(calls, 1);
  EXPECT_EQ(module.Count("OpKill"), 1);
  EXPECT_TRUE(module.Has("Location 3"));
  EXPECT_FALSE(module.Has("Location 0"));
}

}  // namespace
}  // namespace spvs::test
