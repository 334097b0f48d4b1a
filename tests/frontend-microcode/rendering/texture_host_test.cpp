// The ways in which a host can supply textures.
#include <algorithm>
#include <cmath>

#include "frontend-microcode/rendering/texture_fixture.h"

namespace spvs::test {
namespace {

using TextureHostTest = TextureTest;
using tools::gpu::SignMode;

TEST_F(TextureHostTest, FlatTexturesMayBeArrays) {
  host_.binds_arrays = true;
  // One descriptor serves all three dimensions, and the first two read its first layer.
  Fetch(stacked_, R"(tfetch2D r2.xy__, r1.xy, tf7, OffsetY=-1; tfetch3D r2.__z_, r1.xyx, tf7
                     tfetch1D r2.___x, r1.y, tf7; tfetch2D r3, r1.xy, tf7; add r2.w, r2, r3.z)");
  EXPECT_TRUE(Shows([](float x, float y) { return Vec4{x, std::max(y - 1, 0.0F), std::floor(x / 2), y}; }));
}

class ScaledTextureTest : public TextureTest {
 protected:
  ScaledTextureTest() {
    host_.resolution_scale = {2, 3};
    host_.draw.scaled_textures = {16};
  }

  // The guest's texture is 8 by 8.
  void FetchScaled(const std::string& fetch) {
    SetDrawWord(16, 1U << 7);
    Fetch(CoordinateTexture({.width = 16, .height = 24}), fetch);
    SetField(2, 0, 26, 7 | 7 << 13);
    DrawAgain();
  }
};

TEST_F(ScaledTextureTest, OffsetsAreInTheHostsTexels) {
  const auto picture = [](float x, float y) { return Vec4{2 * x, 3 * y + 2, 0, 0}; };
  FetchScaled("tfetch2D r2, r1.xy, tf7, OffsetX=-0.5, OffsetY=1");
  EXPECT_TRUE(Shows(picture));
  FetchScaled("tfetch2D r2, r0.xy, tf7, OffsetX=-0.5, OffsetY=1, UnnormalizedTextureCoords=true");
  EXPECT_TRUE(Shows(picture));
}

TEST_F(ScaledTextureTest, WeightsAreBetweenTheHostsTexels) {
  state_.pixel_floats[2] = {1.125, 1.25, 0, 0};
  FetchScaled("mov r1, c2; getWeights2D r2.xy00, r1.xy, tf7, UnnormalizedTextureCoords=true");
  EXPECT_TRUE(Shows({0.75, 0.25, 0, 0}));
}

TEST_F(ScaledTextureTest, OtherTexturesAreLeftAlone) {
  SetDrawWord(16, ~(1U << 7));
  Fetch(flat_, "tfetch2D r2, r0.xy, tf7, OffsetX=-1, OffsetY=-1, UnnormalizedTextureCoords=true");
  EXPECT_TRUE(
      Shows([](float x, float y) { return Vec4{std::max(x - 1, 0.0F), std::max(y - 1, 0.0F), 0, 0}; }));
}

TEST_F(TextureHostTest, WithoutFetchConstantsSizesComeFromTheImages) {
  host_.has_texture_constants = false;
  const auto fetch = [&](const GuestTexture& texture, const std::string& listing) {
    Fetch(texture, listing);
    std::fill_n(&state_.fetch_constants[6 * 7], 6, 0xFFFFFFFF);
    DrawAgain();
  };
  fetch(CoordinateTexture({.width = 16, .height = 24}), "tfetch2D r2, r1.xy, tf7, OffsetX=-0.5, OffsetY=1");
  EXPECT_TRUE(Shows([](float x, float y) { return Vec4{2 * x, 3 * y + 2, 0, 0}; }));
  fetch(CoordinateTexture({.width = 16}), "tfetch1D r2, r0.y, tf7, UnnormalizedTextureCoords=true");
  EXPECT_TRUE(Shows([](float, float y) { return Vec4{y, 0, 0, 0}; }));
  fetch(volume_, "tfetch3D r2, r0.xyy, tf7, UnnormalizedTextureCoords=true");
  EXPECT_TRUE(Shows([](float x, float y) { return Vec4{x, y, std::min(y, 3.0F), 0}; }));
  state_.pixel_floats[2] = {1.5625, 1.5625, 1, 0};
  fetch(cube_, "mov r1, c2; tfetchCube r2, r1.xyz, tf7, OffsetX=2");
  EXPECT_TRUE(Shows({6, 4, 1, 0}));
  state_.pixel_floats[2] = {0.25, 0.25, 0, 0};
  fetch(CoordinateTexture({.width = 5, .height = 7}), "mov r1, c2; getWeights2D r2.xy00, r1.xy, tf7");
  EXPECT_TRUE(Shows({0.75, 0.25, 0, 0}));
}

TEST_F(TextureHostTest, BindlessIndicesMayGoByFetchConstant) {
  host_.texture_source = xenos::TextureSource::kBindless;
  host_.draw.image_indices[static_cast<size_t>(xenos::ImageView::k2D)] = {16};
  host_.draw.sampler_indices = {144};
  // The arrays hold tf7's descriptors and then tf31's. The tables give both the second's images, and each the
  // other's sampler.
  SetDrawWord(16 + 4 * 7, 2);
  SetDrawWord(16 + 4 * 31, 2);
  SetDrawWord(144 + 4 * 7, 1);
  SetDrawWord(144 + 4 * 31, 0);
  state_.SetTexture(31, {.texels = {{0.25, 0.5, 0, 0}},
                         .signed_texels = {{-0.25, -0.5, 0, 0}},
                         .address_mode = tools::gpu::AddressMode::kClampToBorder});
  Fetch({.texels = {{9, 9, 9, 9}}, .signs = {SignMode::kUnsigned, SignMode::kSigned}},
        "tfetch2D r2.xy__, r1.xy, tf7; tfetch2D r2.__x_, r1.xy, tf7, OffsetX=2; tfetch2D r2.___x, r1.xy, "
        "tf31, OffsetX=2");
  EXPECT_TRUE(Shows({0.25, -0.5, 0, 0.25}));
}

}  // namespace
}  // namespace spvs::test
