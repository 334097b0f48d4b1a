// Every way of meeting the host gives the same picture.
#include <spirv/unified1/spirv.hpp11>

#include "frontend-microcode/files/file_writers.h"
#include "frontend-microcode/rendering/fixture.h"
#include "io/failure.h"

namespace spvs::test {
namespace {

using tools::Unwrap;

// The two shaders read every constant buffer, guest memory, and every kind of texture.
class HostTest : public RenderingTest {
 protected:
  HostTest() {
    state_.vertex_floats[9] = {0, 0, 100, 0};
    state_.pixel_floats[9] = {0.125, 0.125, 1, 5};
    state_.pixel_floats[10] = {1.5, 1.5, 4, 0};
    state_.SetBool(200);
    state_.SetLoop(20, 3);
    state_.alpha_reference = 2;
    state_.SetTexture(1, {.texels = {{0, 0, 1000, 0}}});
    state_.SetTexture(2, CoordinateTexture({.width = 8, .height = 8}));
    state_.SetTexture(3, CoordinateTexture({.type = VK_IMAGE_VIEW_TYPE_3D, .depth = 8}));
    state_.SetTexture(4, CoordinateTexture({.type = VK_IMAGE_VIEW_TYPE_CUBE, .layers = 6}));
    pixel_key_.alpha_test = xenos::Compare::kGreater;
    vertex_listing_ += "tfetch2D r3, r0.yy, tf1; add o1, r3, c9";
  }

  void ExpectThePicture() {
    Draw(R"(mul r0, r0, c9; mov r4, c10
            tfetch2D r2.xy00, r0.xy, tf2; tfetch3D r2.___z, r0.xxy, tf3; tfetchCube r3, r4.xyz, tf4, MagFilter=linear
            add r2.z, r1, r3
            loop i20, End; label Body; cexec b200; add r2.z, r2, c9.w; endloop i20, Body; label End
            exece; mov oC0, r2)");
    EXPECT_TRUE(Shows([](float x, float y) { return y > 2 ? Vec4{x, y, 1119, y} : kBackground; }, 0.02F));
  }
};

TEST_F(HostTest, Default) { ExpectThePicture(); }

TEST_F(HostTest, OwnSetsAndBindings) {
  host_.constant_buffers = {{{3, 6}, {1, 2}, {3, 0}, {2, 40}, {1, 0}, {1, 8}, {1, 9}}};
  host_.guest_memory = {2, 1};
  host_.vertex_textures = {0, 30};
  host_.pixel_textures = {0, 3};
  ExpectThePicture();
}

TEST_F(HostTest, BufferAddresses) {
  host_.constant_source = xenos::ConstantSource::kBufferAddresses;
  host_.push_constant_offset = 24;
  ExpectThePicture();
}

TEST_F(HostTest, Bindless) {
  host_.texture_source = xenos::TextureSource::kBindless;
  ExpectThePicture();
  host_.image_arrays = {{{2, 9}, {1, 0}, {2, 3}, {1, 7}}};
  host_.sampler_array = {3, 0};
  host_.constant_source = xenos::ConstantSource::kBufferAddresses;
  ExpectThePicture();
}

TEST_F(HostTest, VertexAttributes) {
  host_.vertex_source = xenos::VertexSource::kAttributes;
  call_.attributes = {{-1, -1, 0, 1}, {0, 0, 0, 1},  {3, -1, 0, 1},
                      {16, 0, 0, 1},  {-1, 3, 0, 1}, {0, 16, 0, 1}};
  state_.memory.clear();
  ExpectThePicture();
}

TEST_F(HostTest, PackedFloatsAndSplitMemory) {
  host_.packs_float_constants = true;
  host_.guest_memory_buffers = 4;
  ExpectThePicture();
}

TEST_F(HostTest, AddressesInAnotherOrder) {
  host_.constant_source = xenos::ConstantSource::kBufferAddresses;
  host_.address_slots = {4, 0, 6, 1, 2, xenos::kNoAddress, xenos::kNoAddress};
  ExpectThePicture();
}

TEST_F(HostTest, KnownConstantsAreNotReadFromTheBuffers) {
  pixel_key_ = state_.WithKnownConstants(pixel_key_);
  state_.bools = {};
  state_.loops = {};
  ExpectThePicture();
}

TEST_F(HostTest, ADeviceWithoutOptionalFeatures) {
  vertex_key_.features = pixel_key_.features = {false, false, false, false, false};
  ExpectThePicture();
}

// Doubles one of the pixel shader's values.
void Double(void* index, xenos::Emitter& emitter, bool is_pixel_shader, xenos::HookValues& values) {
  if (!is_pixel_shader) return;
  const auto opcode = [](spv::Op op) { return static_cast<uint32_t>(op); };
  const uint32_t scalar = emitter.Type(opcode(spv::Op::OpTypeFloat), std::array{32U});
  const uint32_t vector = emitter.Type(opcode(spv::Op::OpTypeVector), std::array{scalar, 4U});
  uint32_t& value = values[*static_cast<uint32_t*>(index)];
  value = emitter.Value(opcode(spv::Op::OpFAdd), vector, std::array{value, value});
}

TEST_F(RenderingTest, HooksRunOnceAroundEveryWayThroughTheShader) {
  uint32_t register_index = 0, export_number = 0;
  host_.prologue = {Double, &register_index};
  host_.epilogue = {Double, &export_number};
  state_.pixel_floats[0] = {8, 0, 0, 0};
  Draw("add r1, r0, -c0; setp_gt r0._, r1.x; (p0) exece; mov oC0, r1.x; exece; mov oC0, r0.y");
  EXPECT_TRUE(Shows(
      [](float x, float y) {
        const float value = x >= 4 ? 4 * x - 14 : 4 * y + 2;
        return Vec4{value, value, value, value};
      },
      1e-3F));
}

// The vertex shader exports a texture coordinate and then a colour, and the pixel shader numbers them the
// other way round. The pixel shader adds (1, 0, 0, 0) three times, and then the coordinate times (0, 2, 3,
// 0).
TEST_F(RenderingTest, ContainersBringTheirLiteralsAttributesAndLinkage) {
  const auto read = [](const xenos::StoredShader& stored) {
    const FileBytes file = WriteContainer(stored);
    return Unwrap(xenos::ReadShaderFile(file)).shaders.at(0).shader;
  };
  const xenos::Shader vertex = read(SampleVertexShader());
  const xenos::Shader pixel = read(SamplePixelShader());
  state_.vertex_floats[4] = {10, 20, 30, 40};
  const Vec4 coordinate = {1, 2, 3, 4};
  call_.attributes = {{-2, -2, 0, 1}, coordinate, {6, -2, 0, 1}, coordinate, {-2, 6, 0, 1}, coordinate};
  Draw(vertex, pixel);
  EXPECT_TRUE(Shows({13, 24, 39, 40}));

  xenos::Translator translator;
  xenos::LinkInterpolators(Unwrap(translator.Reflect(vertex)), Unwrap(translator.Reflect(pixel)), vertex_key_,
                           pixel_key_);
  Draw(vertex, pixel);
  EXPECT_TRUE(Shows({13, 24, 39, 40}));
}

}  // namespace
}  // namespace spvs::test
