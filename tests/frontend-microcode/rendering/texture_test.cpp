#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "frontend-microcode/rendering/gamma.h"
#include "frontend-microcode/rendering/texture_fixture.h"

namespace spvs::test {
namespace {

using tools::gpu::AddressMode;
using tools::gpu::SignMode;
using xenos::Filter;

constexpr float kFilterError = 0.02F;  // Of a texel: devices filter with 8 bits.

float Clamp(float texel, float last = 7) { return std::clamp(texel, 0.0F, last); }

TEST_F(TextureTest, OneDimension) {
  GuestTexture row = CoordinateTexture({.width = 8});
  row.is_1d = true;
  row.address_mode = AddressMode::kClampToBorder;
  row.filter = Filter::kLinear;
  Fetch(row, "tfetch1D r2, r1.y, tf7, OffsetX=-0.5");
  EXPECT_TRUE(Shows([](float, float y) { return Vec4{Clamp(y - 0.5F), 0, 0, 0}; }, kFilterError));
}

TEST_F(TextureTest, AOneDimensionalFetchOfTwoLanesUsesYUnlessTheTextureHasNone) {
  const std::string fetch = "tfetch1D r2, r1.xy, tf7, OffsetY=1";
  Fetch(flat_, fetch);
  EXPECT_TRUE(Shows([](float x, float y) { return Vec4{x, Clamp(y + 1), 0, 0}; }));

  GuestTexture row = CoordinateTexture({.width = 8});
  row.is_1d = true;
  row.address_mode = AddressMode::kClampToBorder;
  Fetch(row, fetch);
  EXPECT_TRUE(Shows([](float x, float) { return Vec4{x, 0, 0, 0}; }));
}

// Texel t holds (t mod 8192, t / 8192). Pixel (x, y) asks for texel c2.x + x + 8 * y.
class WideTextureTest : public TextureTest {
 protected:
  static constexpr int kWidth = 2 * 8192 + 100;

  void Bind(const tools::gpu::ImageShape& shape, AddressMode mode, const std::string& fetch) {
    GuestTexture texture = CoordinateTexture(shape);
    texture.is_1d = true;
    texture.address_mode = mode;
    texture.white_border = true;
    state_.pixel_floats[3] = {1, 8, 1.0F / kWidth, 0.5};
    Fetch(texture, "floor r1, r0; dp2add r1.x, r1, c3, c2.x; " + fetch);
    SetField(2, 0, 24, kWidth - 1);
  }

  // `address` gives the texel that a number stands for, or -1 for the border.
  template <typename Address>
  testing::AssertionResult ShowsTexelsFrom(int first, const Address& address) {
    state_.pixel_floats[2][0] = static_cast<float>(first);
    DrawAgain();
    return Shows([&](float x, float y) {
      const int texel = address(first + static_cast<int>(x + 8 * y));
      const std::div_t place = std::div(texel, 8192);
      return texel < 0 ? Vec4{1, 1, 1, 1}
                       : Vec4{static_cast<float>(place.rem), static_cast<float>(place.quot), 0, 0};
    });
  }

  const std::string in_texels_ = "tfetch1D r2, r1.x, tf7, UnnormalizedTextureCoords=true";
  const std::string normalized_ = "add r1.x, r1, c3.w; mul r1.x, r1, c3.z; tfetch1D r2, r1.x, tf7";
};

TEST_F(WideTextureTest, IsReadFromRowsUnderEachAddressMode) {
  const auto check = [&](AddressMode mode, const std::string& fetch, const auto& address) {
    Bind({.width = 8192, .height = 3}, mode, fetch);
    for (const int first : {-30, 8192 - 30, kWidth - 30})
      EXPECT_TRUE(ShowsTexelsFrom(first, address)) << first;
  };
  check(AddressMode::kClampToEdge, in_texels_, [](int t) { return std::clamp(t, 0, kWidth - 1); });
  check(AddressMode::kClampToBorder, normalized_, [](int t) { return t < kWidth ? t : -1; });
  check(AddressMode::kRepeat, in_texels_, [](int t) { return (t + kWidth) % kWidth; });
  check(AddressMode::kMirror, normalized_,
        [](int t) { return t < 0 ? -1 - t : std::min(t, 2 * kWidth - 1 - t); });

  const auto repeated = [](int t) { return (t + kWidth) % kWidth; };
  host_.prepares_textures = true;
  check(AddressMode::kRepeat, normalized_, repeated);
  pixel_key_ = state_.WithKnownFetches(pixel_key_);
  check(AddressMode::kRepeat, normalized_, repeated);
}

TEST_F(WideTextureTest, MayStillBeOneRow) {
  Bind({.width = 10000}, AddressMode::kRepeat, in_texels_ + ", OffsetX=0.5");
  SetField(2, 0, 24, 10000 - 1);
  state_.pixel_floats[2][0] = 9970;
  DrawAgain();
  EXPECT_TRUE(Shows([](float x, float y) { return Vec4{std::fmod(9970 + x + 8 * y, 10000.0F), 0, 0, 0}; }));
}

TEST_F(TextureTest, APointSampleTakesTheTexelThatHoldsItsCoordinate) {
  // Each coordinate is a little below an edge, where the nudge or the device's rounding would cross it.
  state_.pixel_floats[2].fill((0.5F - 1.0F / 2048) / 8);
  Fetch(flat_, "add r1, r1, c2; tfetch2D r2, r1.xy, tf7");
  EXPECT_TRUE(Shows([](float x, float y) { return Vec4{x, y, 0, 0}; }));
  // The sampler stays as it is, and so shows that a filtered fetch is nudged.
  SetField(3, 21, 2, 1);
  DrawAgain();
  EXPECT_TRUE(Shows([](float x, float y) { return Vec4{Clamp(x + 1), Clamp(y + 1), 0, 0}; }));
}

TEST_F(TextureTest, APointSampleKeepsItsLevel) {
  // Whole texels would be 1 or 2 apart, or 2 or 3, and so give two levels in each picture.
  EXPECT_TRUE(SamplesLevel(0, 1.3F, "tfetch2D r2, r1.xy, tf7"));
  EXPECT_TRUE(SamplesLevel(1, 2.6F, "tfetch2D r2, r1.xy, tf7"));
}

TEST_F(TextureTest, CoordinatesInTexelsCountInALockedLevel) {
  Fetch(CoordinateTexture({.width = 43, .height = 3, .levels = 4}),
        "tfetch2D r2, r0.xy, tf7, UnnormalizedTextureCoords=true, UseComputedLOD=false, LODBias=2");
  SetField(4, 2, 8, 2 | 2 << 4);
  DrawAgain();
  EXPECT_TRUE(Shows([](float x, float) { return Vec4{x, 0, 0, 2}; }));
  SetField(4, 2, 8, 2 | 3 << 4);
  DrawAgain();
  EXPECT_TRUE(Shows([](float x, float) { return Vec4{std::floor((x + 0.5F) * 10 / 43), 0, 0, 2}; }));
}

TEST_F(TextureTest, TwoDimensionsWithOffsets) {
  flat_ = CoordinateTexture({.width = 8, .height = 16});
  Fetch(flat_, "tfetch2D r2, r1.xy, tf7, OffsetX=2, OffsetY=-3.5");
  EXPECT_TRUE(Shows([](float x, float y) { return Vec4{Clamp(x + 2), Clamp(2 * y - 3, 15), 0, 0}; }));
}

TEST_F(TextureTest, CoordinatesInTexelsAreStableOnATexelsEdge) {
  flat_ = CoordinateTexture({.width = 25, .height = 11});
  Fetch(flat_, "floor r1, r0; tfetch2D r2, r1.yx, tf7, UnnormalizedTextureCoords=true, OffsetX=1");
  EXPECT_TRUE(Shows([](float x, float y) { return Vec4{y + 1, x, 0, 0}; }));
}

TEST_F(TextureTest, InstructionsOverrideTheConstantsFilter) {
  state_.pixel_floats[1] = {0.5, 0.5, 0, 0};
  Fetch(flat_, "tfetch2D r2.x_01, r1.xy, tf7; tfetch2D r2._x__, r1.xy, tf7, MagFilter=linear");
  EXPECT_TRUE(Shows([](float x, float) { return Vec4{std::floor(x / 2), Clamp(x / 2 - 0.25F), 0, 1}; },
                    kFilterError));
}

TEST_F(TextureTest, TheConstantChoosesBetweenVolumeAndStack) {
  for (const GuestTexture& texture : {volume_, stacked_}) {
    Fetch(texture, "tfetch3D r2, r1.xyx, tf7, OffsetZ=1");
    EXPECT_TRUE(Shows([](float x, float y) { return Vec4{x, y, Clamp(std::floor(x / 2) + 1, 3), 0}; }));
    Fetch(texture, "tfetch3D r2, r0.xyy, tf7, UnnormalizedTextureCoords=true");
    EXPECT_TRUE(Shows([](float x, float y) { return Vec4{x, y, Clamp(y, 3), 0}; }));
  }
}

TEST_F(TextureTest, SlicesAndLayersAreBlended) {
  const auto blended = [](float x, float y) { return Vec4{x, y, Clamp(x / 2 - 0.25F, 3), 0}; };
  volume_.filter = Filter::kLinear;
  Fetch(volume_, "tfetch3D r2, r1.xyx, tf7");
  EXPECT_TRUE(Shows(blended, kFilterError));
  Fetch(stacked_, "tfetch3D r2, r1.xyx, tf7, VolMagFilter=linear, VolMinFilter=linear");
  EXPECT_TRUE(Shows(blended, kFilterError));
  stacked_.volume_mag_filter = stacked_.volume_min_filter = Filter::kLinear;
  Fetch(stacked_, "tfetch3D r2, r1.xyx, tf7");
  EXPECT_TRUE(Shows(blended, kFilterError));
  Fetch(stacked_, "tfetch3D r2, r1.xyx, tf7, VolMagFilter=point, VolMinFilter=point");
  EXPECT_TRUE(Shows([](float x, float y) { return Vec4{x, y, std::floor(x / 2), 0}; }));
}

TEST_F(TextureTest, AStackPicksItsVolumeFilterByTheGradientOfZ) {
  stacked_ = CoordinateTexture({.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY, .layers = 32});
  stacked_.volume_min_filter = Filter::kLinear;
  const auto shows_layers = [&](float per_pixel, bool is_blended, const std::string& options) {
    // Both x and y are minified, or neither, unlike z.
    const float plane = per_pixel > 1 ? 0 : 100;
    state_.pixel_floats[1] = {plane, per_pixel / 4, 0, 0};
    state_.pixel_floats[2] = {0, 0, -3.0F / 32, 0};
    Fetch(stacked_, "mov r3, c2; setGradientV r3.xyz; tfetch3D r2, r1.xxy, tf7" + options);
    return Shows(
        [&](float, float y) {
          const float depth = (y + 0.5F) * per_pixel;
          return Vec4{0, 0, is_blended ? Clamp(depth - 0.5F, 31) : std::floor(depth), 0};
        },
        kFilterError);
  };
  EXPECT_TRUE(shows_layers(2.5, true, ""));
  EXPECT_TRUE(shows_layers(0.75, false, ""));
  EXPECT_TRUE(shows_layers(0.75, true, ", UseRegisterGradients=true"));
  EXPECT_TRUE(shows_layers(2.5, false, ", UseComputedLOD=false, LODBias=2"));
}

TEST_F(TextureTest, LayersAreClampedToThoseOfTheConstant) {
  for (const Filter filter : {Filter::kPoint, Filter::kLinear}) {
    stacked_.volume_mag_filter = stacked_.volume_min_filter = filter;
    Fetch(stacked_, "mov r1.z, c2.x; tfetch3D r2, r1.xyz, tf7");
    SetField(2, 26, 6, 2);  // One layer fewer than the view has.
    using Limits = std::numeric_limits<float>;
    for (const float z : {-3.0F, 1.0F, Limits::infinity(), Limits::quiet_NaN()}) {
      state_.pixel_floats[2][0] = z;
      DrawAgain();
      EXPECT_TRUE(Shows([&](float x, float y) { return Vec4{x, y, z > 0 ? 2.0F : 0.0F, 0}; })) << z;
    }
  }
}

TEST_F(TextureTest, ACubesThirdOffsetMovesToAnotherFace) {
  state_.pixel_floats[2][0] = 1;
  Fetch(cube_, "add r1, r1, c1; mov r1.z, c2.x; tfetchCube r2, r1.xyz, tf7, OffsetZ=3");
  EXPECT_TRUE(Shows([](float x, float y) { return Vec4{x, y, 4, 0}; }));
}

TEST_F(TextureTest, EveryCubeFace) {
  Fetch(cube_, "add r1, r1, c1; mov r1.z, c2.x; tfetchCube r2, r1.xyz, tf7");
  for (const float face : {0.0F, 1.0F, 2.0F, 3.0F, 4.0F, 5.0F}) {
    state_.pixel_floats[2][0] = face;
    DrawAgain();
    EXPECT_TRUE(Shows([&](float x, float y) { return Vec4{x, y, face, 0}; }));
  }
}

TEST_F(TextureTest, ACubeIsSampledByDirectionAsCompiledCodeDoesIt) {
  state_.pixel_floats[3] = {1.5, 0, 0, 0};
  Fetch(cube_, R"(cube r1, c2.zzxy, c2.yxzz; rcp r3.x, r_abs[1].z; mad r1.xy, r1, r3.x, c3.x
                  tfetchCube r2, r1.yxw, tf7)");
  // By Direct3D's table of faces: -x has (s, t) = (z, -y), and +y has (x, z).
  for (const auto& [direction, texel] :
       {std::pair{Vec4{-8, 5, 3, 0}, Vec4{5, 1, 1, 0}}, std::pair{Vec4{-7, 8, 1, 0}, Vec4{0, 4, 2, 0}}}) {
    state_.pixel_floats[2] = direction;
    DrawAgain();
    EXPECT_TRUE(Shows(texel));
  }
}

TEST_F(TextureTest, TheComputedLevelTakesEveryBias) {
  mipmapped_.mip_filter = Filter::kLinear;
  state_.pixel_floats[2] = {2, 0, 0, 0};
  const std::string fetch = "mov r3, c2; setTexLOD r3.x; tfetch2D r2, r1.xy, tf7";
  EXPECT_TRUE(SamplesLevel(2, 4, fetch));
  EXPECT_TRUE(SamplesLevel(0.75, 4, fetch + ", LODBias=-1.25"));
  EXPECT_TRUE(SamplesLevel(0, 4, fetch + ", MipFilter=basemap"));
  mipmapped_.lod_bias = -0.5;
  EXPECT_TRUE(SamplesLevel(4.5, 4, fetch + ", LODBias=1, UseRegisterLOD=true"));
  EXPECT_TRUE(SamplesLevel(2.5, 4, fetch + ", LODBias=1, UseRegisterLOD=true, UseComputedLOD=false"));
}

TEST_F(TextureTest, RegisterGradientsReplaceTheImplicitOnes) {
  state_.pixel_floats[2] = {8.0F / 64, 0, 2.0F / 64, 0};
  const std::string fetch =
      "mov r3, c2; setGradientH r3.xyy; setGradientV r3.yzy; tfetch2D r2, r1.xy, tf7, "
      "UseRegisterGradients=true";
  EXPECT_TRUE(SamplesLevel(3, 1, fetch));
  EXPECT_TRUE(SamplesLevel(4, 1, fetch + ", LODBias=1"));
  mipmapped_.gradient_exponents = {-3, 1};
  EXPECT_TRUE(SamplesLevel(2, 1, fetch));
}

TEST_F(TextureTest, VolumesStacksAndCubesHaveLevelsToo) {
  for (GuestTexture* texture : {&volume_, &stacked_, &cube_}) {
    texture->shape.levels = 3;
    mipmapped_ = CoordinateTexture(texture->shape);
    const bool is_cube = texture == &cube_;
    const std::string fetch =
        is_cube ? "add r1.xy, r1, c0.w; tfetchCube r2, r1.xyz, tf7" : "tfetch3D r2, r1.xyz, tf7";
    // A pixel spans an eighth of a texel.
    EXPECT_TRUE(SamplesLevel(0, 1, fetch));
    EXPECT_TRUE(SamplesLevel(1, 1, fetch + ", LODBias=3.9375"));
    EXPECT_TRUE(SamplesLevel(2, 1, fetch + ", LODBias=2, UseComputedLOD=false"));
  }
}

TEST_F(TextureTest, AVertexShaderSamplesTheLevelThatItsBiasGives) {
  mipmapped_.lod_bias = 1;
  state_.SetTexture(30, mipmapped_);
  state_.vertex_floats[0] = {0.45, 0.8, 0.25, 0};
  vertex_listing_ += R"(mov r3, c0; setGradientH r3.zww; setGradientV r3.www
      tfetch2D r4, r3.xy, tf30, LODBias=2; tfetch2D r4.__w_, r3.xy, tf30, UseRegisterGradients=true; mov o1, r4)";
  Draw("exece; mov oC0, r1");
  EXPECT_TRUE(Shows({3, 6, 5, 3}));
}

TEST_F(TextureTest, TheComputedLevelCanBeRead) {
  mipmapped_.lod_bias = 2;
  for (const float level : {3.0F, -1.0F}) {
    state_.pixel_floats[1] = {std::exp2(level - 3), std::exp2(level - 5), 0, 0};
    Fetch(mipmapped_, "getCompTexLOD2D r2.x000, r1.xy, tf7, LODBias=1");
    EXPECT_TRUE(Shows({level, 0, 0, 0}, 0.1F));
  }
}

TEST_F(TextureTest, GradientsCanBeRead) {
  state_.pixel_floats[2] = {2, 3, 5, -7};
  Draw(
      "exece; dp2add r1.w, r0, c2.xy, c2; dp2add r1.y, r0, c2.zw, c2; getGradients r2, r1.wy, tf0; mov oC0, "
      "r2");
  EXPECT_TRUE(Shows({2, 3, 5, -7}, 1e-3F));
}

TEST_F(TextureTest, WeightsAreTheFiltersFractions) {
  const auto fraction = [](float texels) { return texels - 0.5F - std::floor(texels - 0.5F); };
  state_.pixel_floats[1] = {0.25, 0.75, 0, 0};
  Fetch(flat_, "getWeights2D r2.xy00, r1.xy, tf7, OffsetY=0.5");
  EXPECT_TRUE(Shows(
      [&](float x, float y) {
        return Vec4{fraction((x + 0.5F) / 4), fraction((y + 0.5F) * 0.75F + 0.5F), 0, 0};
      },
      0.004F));
  for (const GuestTexture& texture : {volume_, stacked_}) {
    Fetch(texture, "getWeights3D r2.00z0, r1.xyx, tf7");
    EXPECT_TRUE(Shows([&](float x, float) { return Vec4{0, 0, fraction((x + 0.5F) / 8), 0}; }, 0.004F));
  }
}

TEST_F(TextureTest, TheFourthWeightIsBetweenLevels) {
  mipmapped_.mip_filter = Filter::kLinear;
  state_.pixel_floats[1] = {0.5, 0.5, 0, 0};
  Fetch(mipmapped_, "getWeights2D r2.000w, r1.xy, tf7, LODBias=0.25");
  EXPECT_TRUE(Shows({0, 0, 0, 0.25}, 0.05F));
}

TEST_F(TextureTest, TheBorderFractionIsHowMuchOfTheSampleIsOutside) {
  flat_.filter = Filter::kLinear;
  flat_.address_mode = AddressMode::kClampToBorder;
  const std::string fetch = "getBCF2D r2.x000, r1.xy, tf7, OffsetX=-1.5, OffsetY=0.5";
  Fetch(flat_, fetch);
  EXPECT_TRUE(
      Shows([](float x, float y) { return Vec4{1 - Clamp(x - 0.5F, 1) * (y == 7 ? 0.5F : 1), 0, 0, 0}; },
            kFilterError));
  flat_.address_mode = AddressMode::kRepeat;
  Fetch(flat_, fetch);
  EXPECT_TRUE(Shows({0, 0, 0, 0}));
}

TEST_F(TextureTest, SignsComeBeforeTheSwizzleAndTheExponent) {
  const GuestTexture texture{
      .texels = {{0.5, 0.625, 0.875, 0.3}},
      .signed_texels = {{-0.5, -0.75, -0.25, -0.3}},
      .signs = {SignMode::kUnsigned, SignMode::kSigned, SignMode::kBiased, SignMode::kGamma},
      .swizzle = {3, 2, 1, 0},
      .exponent = 2};
  Fetch(texture, "tfetch2D r2, r1.xy, tf7");
  EXPECT_TRUE(Shows({4 * GammaToLinear(0.3), 3, -3, 2}));
  Fetch({.texels = {{0.5, 0, 0, 0}}, .swizzle = {4, 5, 0, 0}, .exponent = -1},
        "tfetch2D r2.yxz1, r1.xy, tf7");
  EXPECT_TRUE(Shows({0.5, 0, 0.25, 1}));
}

TEST_F(TextureTest, AKeyWithoutSignedTexturesNeverSamplesTheirViews) {
  pixel_key_.signed_textures = ~(1U << 7);
  Fetch({.texels = {{0.5, 0.5, 0.25, 0.5}},
         .signs = {SignMode::kSigned, SignMode::kUnsigned, SignMode::kBiased}},
        "tfetch2D r2, r1.xy, tf7");
  EXPECT_TRUE(Shows({0.5, 0.5, -0.5, 0.5}));
}

TEST_F(TextureTest, GammaFollowsItsCurve) {
  for (Vec4& texel : flat_.texels) texel.fill((texel[0] + 8 * texel[1]) * 4.03F / 255);
  flat_.signs[0] = SignMode::kGamma;
  Fetch(flat_, "tfetch2D r2.x000, r1.xy, tf7");
  EXPECT_TRUE(
      Shows([](float x, float y) { return Vec4{GammaToLinear((x + 8 * y) * 4.03F / 255), 0, 0, 0}; }));
}

}  // namespace
}  // namespace spvs::test
