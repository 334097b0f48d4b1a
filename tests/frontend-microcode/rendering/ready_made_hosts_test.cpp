// XeniaHost and RecompilerHost, with their draw buffers written as an embedder's own structs.
#include <bit>
#include <cstring>

#include "assembler/assembler.h"
#include "frontend-microcode/rendering/fixture.h"
#include "io/failure.h"
#include "spv_structurize/xenos_hosts.h"

namespace spvs::test {
namespace {

using xenos::Usage;

// The start of Xenia's system constants.
struct XeniaConstants {
  uint32_t flags = 0;
  uint32_t index_address = 0;
  uint32_t index_byte_order = 0;
  uint32_t index_base = 0;
  Vec4 scale{1, 1, 1, 0};
  Vec4 offset{};
  Vec4 points{};
  std::array<uint8_t, 32> signs{};
  std::array<uint32_t, 16> swizzles{};
  Vec4 alpha_reference{};
  Vec4 color_factors{1, 1, 1, 1};
};

class XeniaHostTest : public RenderingTest {
 protected:
  static constexpr uint32_t kLoadsIndex = 1, kWIsPlain = 1 << 5, kPassesIfGreater = 1 << 13;

  // Vertices 3 to 5 make a triangle that only the viewport stretches over the target.
  XeniaHostTest() {
    std::vector<Vec4> vertices(6);
    vertices.insert(vertices.end(),
                    {{0, 0, 0, 1}, {0, 0, 0, 0}, {1, 0, 0, 1}, {16, 0, 0, 0}, {0, 1, 0, 1}, {0, 16, 0, 0}});
    SetVertices(vertices);
    call_.vertex_count = 3;
    vertex_listing_ += "mov o5, c100";
    state_.vertex_floats[100] = {0, 0, 50, 0};
    state_.pixel_floats[77] = {0, 0, 0.5, 0};
    state_.SetTexture(9, {.texels = {{0.25, 0.75, 0, 0}}});
    constants_.scale = {4, 4, 1, 0};
    constants_.offset = {-1, -1, 0, 0};
    constants_.alpha_reference[0] = 2;
    constants_.color_factors[0] = 2;
    xenos::PackInterpolators(0b100001, vertex_key_);
    xenos::PackInterpolators(0b100001, pixel_key_);
  }

  void ExpectThePicture(float sample) {
    std::memcpy(state_.draw_words.data(), &constants_, sizeof constants_);
    Draw("tfetch2D r1, r0.xy, tf9; mul r1.z, r5, c77; mov r1.yw, r0.xxyy; exece; mov oC0, r1");
    EXPECT_TRUE(Shows(
        [&](float x, float y) { return y >= 2 ? Vec4{2 * sample, 2 * x + 1, 50, 2 * y + 1} : kBackground; }));
  }

  XeniaConstants constants_;
};

TEST_F(XeniaHostTest, OnADesktopDevice) {
  host_ = xenos::XeniaHost();
  constants_.flags = kWIsPlain | kPassesIfGreater;
  constants_.index_base = 3;
  constants_.signs[9] = 2;  // Its x is biased.
  ExpectThePicture(-0.5);
}

TEST_F(XeniaHostTest, OnASmallDevice) {
  host_ = xenos::XeniaHost({128 << 20, false, false});
  EXPECT_EQ(host_.guest_memory_buffers, 4);
  constants_.flags = kWIsPlain | kPassesIfGreater | kLoadsIndex;
  constants_.index_address = 4 * static_cast<uint32_t>(state_.memory.size());
  constants_.index_byte_order = 2;
  state_.memory.insert(state_.memory.end(), {3 << 24, 4 << 24, 5 << 24});
  constants_.swizzles[4] = 1 << 12;  // Its x is the view's y.
  ExpectThePicture(0.75);
}

// The draw buffer of RecompilerHost, as its manual gives it.
struct RecompilerConstants {
  std::array<std::array<uint32_t, 32>, 4> indices{};
  uint32_t bools = 0;
  uint16_t swapped_texcoords = 0;
  uint16_t float_normals = 0;
  uint32_t vertices_per_instance = 0;
  uint32_t alpha_test = 0;
  std::array<float, 3> offset{};
  float alpha_reference = 0;
};

class RecompilerHostTest : public RenderingTest, public testing::WithParamInterface<xenos::ConstantSource> {};

// Each of two instances covers half of the target. The shader works out the instance from its index, as games
// do, and reads that instance's row of a table.
TEST_P(RecompilerHostTest, DrawsInstances) {
  host_ = xenos::RecompilerHost(GetParam());
  xenos::Shader vertex{xenos::Stage::kVertex, tools::AssembleMicrocode(R"(
      vfetch_full r1, r0.x, vf0; vfetch_full r2, r0.x, vf0; mul r0.x, r0, c0; vfetch_full r3, r0.x, vf0
      exece; add oPos.xy, r1, r3; mov oPos.zw, r1; mov o0.xy, r2; mov o0.zw, r3)")};
  const auto fetches = tools::Unwrap(xenos::Translator().Reflect(vertex)).vertex_fetches;
  vertex.vertex_elements = {{fetches[0].slot, {Usage::kPosition}},
                            {fetches[1].slot, {Usage::kTexCoord, 1}},
                            {fetches[2].slot, {Usage::kTexCoord, 7}}};
  const Vec4 coordinates = {0.1, 0.9, 0, 0};
  call_ = {.vertex_count = 3,
           .attributes = {{0, -9, 0, 1}, coordinates, {9, 0, 0, 1}, coordinates, {0, 9, 0, 1}, coordinates},
           .instance_count = 2};
  state_.vertex_floats[0] = {0.25, 0, 0, 0};
  state_.vertex_tables[15] = {{-1.25, 0, 10, 1}, {-0.25, 0, 20, 1}};
  state_.pixel_floats[3] = {0, 0, 100, 0};
  state_.SetTexture(2, CoordinateTexture({.width = 4, .height = 4}));
  state_.fetch_constants = {};
  state_.memory.clear();
  const RecompilerConstants constants{.bools = 1 << 17,
                                      .swapped_texcoords = 2,
                                      .vertices_per_instance = 4,
                                      .alpha_test = static_cast<uint32_t>(xenos::Compare::kGreater),
                                      .offset = {0.25, 0, 0},
                                      .alpha_reference = 0.5};
  std::memcpy(state_.draw_words.data(), &constants, sizeof constants);
  Draw(vertex, {xenos::Stage::kPixel, tools::AssembleMicrocode(R"(
      tfetch2D r0.xy__, r0.xy, tf2; cexec b129; add r0, r0, c3; exece; mov oC0, r0)")});
  EXPECT_TRUE(Shows([](float x, float) { return Vec4{3, 0, x < 4 ? 110.0F : 120.0F, 1}; }));
}

INSTANTIATE_TEST_SUITE_P(Constants, RecompilerHostTest,
                         testing::Values(xenos::ConstantSource::kUniformBuffers,
                                         xenos::ConstantSource::kBufferAddresses));

}  // namespace
}  // namespace spvs::test
