// Every texture format, under mixed swizzles, sign modes and number formats. The expected values start from
// the numbers that the console stores, and the views from what Vulkan would make of those.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

#include "frontend-microcode/rendering/gamma.h"
#include "frontend-microcode/rendering/texture_fixture.h"

namespace spvs::test {
namespace {

using tools::gpu::SignMode;
using xenos::Filter;

// A width for each component; 0 where it is not a plain fixed-point number.
std::vector<int> WidthsOf(uint32_t format) {
  struct Row {
    std::vector<uint32_t> formats;
    std::vector<int> widths;
  };
  static const std::vector<Row> rows = {{{2, 8, 9, 58, 59}, {8}},
                                        {{10, 49, 60}, {8, 8}},
                                        {{6, 14, 50, 62}, {8, 8, 8, 8}},
                                        {{3}, {5, 5, 5, 1}},
                                        {{4}, {5, 6, 5}},
                                        {{5}, {5, 5, 6}},
                                        {{7, 54}, {10, 10, 10, 2}},
                                        {{15}, {4, 4, 4, 4}},
                                        {{16, 55}, {11, 11, 10}},
                                        {{17, 56}, {10, 11, 11}},
                                        {{24}, {16}},
                                        {{13, 25}, {16, 16}},
                                        {{21, 26}, {16, 16, 16, 16}},
                                        {{1, 22, 23, 27, 30, 33, 36, 39, 41, 43, 44, 46, 47}, {0}},
                                        {{28, 31, 34, 37, 40, 42, 45, 48}, {0, 0}},
                                        {{11, 12, 57}, {0, 0, 0}}};
  for (const Row& row : rows) {
    if (std::ranges::contains(row.formats, format)) return row.widths;
  }
  return {0, 0, 0, 0};
}

struct Component {
  Component(uint32_t format, uint32_t texel, size_t index) : width(WidthsOf(format).at(index)) {
    range = 1 << (width == 0 ? 9 : width);
    const std::array special{0, range - 1, range / 2, range / 2 - 1};
    stored =
        texel < 4 ? special[(texel + index) % 4] : static_cast<int>((texel * 7919 + index * 104729) % range);
  }

  float UnsignedView() const { return static_cast<float>(stored / (range - 1.0)); }
  float SignedView() const {
    const int number = stored < range / 2 ? stored : stored - range;
    return std::max(static_cast<float>(number / std::max(range / 2.0 - 1, 1.0)), -1.0F);
  }

  double Decode(SignMode mode, bool is_integer, bool is_point) const {
    const double half = range / 2.0;
    if (mode == SignMode::kGamma) return GammaToLinear(UnsignedView());
    if (mode == SignMode::kSigned) return is_integer && width > 0 ? SignedView() * (half - 1) : SignedView();
    if (mode == SignMode::kBiased) {
      if (is_integer && width > 0) return stored - half;
      return width > 1 ? std::max((stored - half) / (half - 1), -1.0) : 2.0 * UnsignedView() - 1;
    }
    if (width == 0) return UnsignedView();
    if (is_integer) return stored;
    if (is_point && width >= 4 && width <= 7) return (stored << width | stored) / std::exp2(2 * width);
    return std::nearbyint(UnsignedView() * 65536.0) / 65536;
  }

  int width;
  int range;
  int stored;
};

struct Reading {
  uint32_t format = 0;
  std::array<SignMode, 4> signs{};
  std::array<uint32_t, 4> swizzle{0, 1, 2, 3};
  bool is_integer = false;
  bool is_point = true;
  int exponent = 0;

  // The component of the format that a lane shows, or 4 or 5 for a constant.
  uint32_t Source(uint32_t lane) const {
    const auto last = static_cast<uint32_t>(WidthsOf(format).size() - 1);
    return swizzle[lane] < 4 ? std::min(swizzle[lane], last) : swizzle[lane];
  }
  SignMode Mode(uint32_t lane) const {
    return swizzle[lane] < 4 ? signs[swizzle[lane]] : SignMode::kUnsigned;
  }
};

// Variant n is an integer if its bit 0 is set, and filtered if bit 1 is. The first four are unsigned.
Reading MixedReading(uint32_t format, uint32_t variant) {
  std::minstd_rand random((format * 64 + variant + 1) * 48271);
  Reading reading{.format = format, .is_integer = (variant & 1) != 0, .is_point = (variant & 2) == 0};
  if (variant < 4) return reading;
  for (uint32_t lane = 0; lane < 4; ++lane) {
    reading.signs[lane] = static_cast<SignMode>((lane + variant / 4) % 4);
    if (variant % 3 == 0) reading.swizzle[lane] = static_cast<uint32_t>(random() % 6);
  }
  reading.exponent = static_cast<int>(random() % 3) - 1;
  return reading;
}

class TexelDecodeTest : public TextureTest {
 protected:
  // Each row of the texture has 8 texels of the format of its number. Vulkan fills a short one with (0, 0,
  // 1).
  static GuestTexture AllFormats() {
    GuestTexture texture{.shape = {.width = 8, .height = 64}};
    for (uint32_t i = 0; i < 8 * 64; ++i) {
      Vec4& as_unsigned = texture.texels.emplace_back(Vec4{0, 0, 0, 1});
      Vec4& as_signed = texture.signed_texels.emplace_back(as_unsigned);
      for (size_t c = 0; c < WidthsOf(i / 8).size(); ++c) {
        as_unsigned[c] = Component(i / 8, i % 8, c).UnsignedView();
        as_signed[c] = Component(i / 8, i % 8, c).SignedView();
      }
    }
    return texture;
  }

  // The same for views that carry the swizzle of each format's reading.
  template <typename ReadingOf>
  static GuestTexture AllFormatsSwizzled(const ReadingOf& reading_of) {
    GuestTexture texture = AllFormats();
    for (std::vector<Vec4>* view : {&texture.texels, &texture.signed_texels}) {
      for (uint32_t i = 0; i < view->size(); ++i) {
        const auto [r, g, b, a] = (*view)[i];
        const Reading reading = reading_of(i / 8);
        for (uint32_t lane = 0; lane < 4; ++lane)
          (*view)[i][lane] = std::array{r, g, b, a, 0.0F, 1.0F}[reading.Source(lane)];
      }
    }
    return texture;
  }

  void Bind(const GuestTexture& texture) { Fetch(texture, "mov r1.y, c2.x; tfetch2D r2, r1.xy, tf7"); }

  testing::AssertionResult Decodes(const Reading& reading) {
    SetFields(reading);
    return ShowsDecoded(reading);
  }

  void SetFields(const Reading& reading) {
    SetFormat(reading.format, reading.is_integer);
    SetField(3, 13, 6, reading.exponent & 63);
    SetField(3, 19, 2, !reading.is_point);  // The sampler stays, so the samples do.
    for (uint32_t lane = 0; lane < 4; ++lane) {
      SetField(0, 2 + 2 * lane, 2, static_cast<uint32_t>(reading.signs[lane]));
      SetField(3, 1 + 3 * lane, 3, reading.swizzle[lane]);
    }
  }

  testing::AssertionResult ShowsDecoded(const Reading& reading) {
    state_.pixel_floats[2][0] = (static_cast<float>(reading.format) + 0.5F) / 64;
    DrawAgain();
    const std::vector<Vec4> pixels = target_->ReadColor(0);
    for (uint32_t i = 0; i < 8 * 4; ++i) {
      const uint32_t texel = i / 4, lane = i % 4, source = reading.Source(lane);
      const SignMode mode = reading.Mode(lane);
      const double wanted =
          source >= 4
              ? source - 4
              : Component(reading.format, texel, source).Decode(mode, reading.is_integer, reading.is_point);
      const double found = std::ldexp(pixels[texel][lane], -reading.exponent);
      // The gamma curve has steps, and a float holds a 16-bit number to within 1/256.
      const double tolerance = mode == SignMode::kGamma ? 1e-3
                               : reading.is_integer && !reading.is_point
                                   ? 0.01
                                   : 5e-7 * std::max(std::abs(wanted), 1.0);
      if (std::abs(found - wanted) <= tolerance) continue;
      return testing::AssertionFailure() << "lane " << lane << " of texel " << texel << " in format "
                                         << reading.format << " is " << found << ", not " << wanted;
    }
    return testing::AssertionSuccess();
  }
};

TEST_F(TexelDecodeTest, EveryFormatWhenUnsigned) {
  Bind(AllFormats());
  for (uint32_t format = 0; format < 64; ++format) {
    for (uint32_t variant = 0; variant < 4; ++variant)
      ASSERT_TRUE(Decodes(MixedReading(format, variant))) << variant;
  }
}

TEST_F(TexelDecodeTest, EveryLayoutWithMixedSignsAndSwizzles) {
  Bind(AllFormats());
  for (const uint32_t format : {2, 3, 4, 5, 6, 7, 10, 15, 16, 17, 18, 24, 25, 26, 30, 31, 57}) {
    for (uint32_t variant = 4; variant < 20; ++variant)
      ASSERT_TRUE(Decodes(MixedReading(format, variant))) << variant;
  }
}

TEST_F(TexelDecodeTest, ViewsMayCarryTheSwizzle) {
  host_.texture_swizzle = xenos::TextureSwizzle::kView;
  const auto reading_of = [](uint32_t format) { return MixedReading(format, 6 + 3 * (format % 4)); };
  Bind(AllFormatsSwizzled(reading_of));
  for (uint32_t format = 0; format < 64; ++format) ASSERT_TRUE(Decodes(reading_of(format)));
}

TEST_F(TexelDecodeTest, EveryFormatWhenPrepared) {
  host_.prepares_textures = true;
  for (const uint32_t variant : {0, 1, 2, 3, 4, 5, 6, 7, 9, 10, 12, 15, 18}) {
    const auto reading_of = [&](uint32_t format) { return MixedReading(format, variant); };
    pixel_key_.linear_textures = variant < 2 ? 1U << 7 : 0;
    Bind(AllFormatsSwizzled(reading_of));
    for (uint32_t format = 0; format < 64; ++format) ASSERT_TRUE(Decodes(reading_of(format))) << variant;
  }
}

// The fetch constant in the buffer stays blank, so only the key can tell the shader what to do.
TEST_F(TexelDecodeTest, EveryLayoutWhenKnown) {
  const GuestTexture texture = AllFormats();
  uint32_t variant = 0;
  for (const uint32_t format : {2, 3, 4, 5, 6, 7, 10, 15, 16, 17, 18, 24, 25, 26, 30, 31, 57}) {
    for (int i = 0; i < 3; ++i, variant = (variant + 7) % 20) {
      const Reading reading = MixedReading(format, variant);
      SetFields(reading);
      pixel_key_ = state_.WithKnownFetches(pixel_key_);
      Bind(texture);
      ASSERT_TRUE(ShowsDecoded(reading)) << variant;
    }
  }
}

TEST_F(TexelDecodeTest, TheDrawMayGiveTheSignsAndTheSwizzle) {
  host_.draw.texture_signs = {64};
  host_.draw.texture_swizzles = {96};
  // The host keeps its components in reverse, and only its swizzle says so.
  GuestTexture texture = AllFormats();
  for (std::vector<Vec4>* view : {&texture.texels, &texture.signed_texels}) {
    for (Vec4& texel : *view) std::ranges::reverse(texel);
  }
  Bind(texture);
  for (uint32_t format = 0; format < 64; ++format) {
    const Reading reading = MixedReading(format, 12 + 9 * (format % 2));
    SetFormat(format, reading.is_integer);
    SetField(3, 13, 6, reading.exponent & 63);
    uint32_t signs = 0, swizzle = 0;
    for (uint32_t lane = 0; lane < 4; ++lane) {
      const uint32_t source = reading.Source(lane);
      SetField(3, 1 + 3 * lane, 3, reading.swizzle[lane]);
      // Xenia may call a constant lane signed.
      signs |= static_cast<uint32_t>(source < 4 ? reading.Mode(lane) : SignMode::kSigned) << 2 * lane;
      swizzle |= (source < 4 ? 3 - source : source) << 3 * lane;
    }
    SetDrawWord(64 + 4, signs << 24 | 0xFFFFFF);
    SetDrawWord(96 + 12, swizzle << 12 | 0xFFF);
    ASSERT_TRUE(ShowsDecoded(reading));
  }
}

TEST_F(TexelDecodeTest, OnlyPointSamplesAreRoundedToWholeNumbers) {
  // Some devices widen 5 bits to 8 by repeating them, so that 1 reads as 8/255.
  const GuestTexture texture{.texels = {{8.0F / 255, 0, 0, 0}}};
  const auto reads = [&](float value, const GuestTexture& bound, const std::string& fetch,
                         uint32_t anisotropy = 0) {
    Fetch(bound, fetch);
    SetFormat(4, true);
    SetField(3, 25, 3, anisotropy);
    DrawAgain();
    return Shows({value, 0, 0, 0});
  };
  constexpr float kUnrounded = 8.0F / 255 * 31;
  const std::string fetch = "tfetch2D r2, r1.xy, tf7";
  EXPECT_TRUE(reads(1, texture, fetch));
  EXPECT_TRUE(reads(kUnrounded, texture, fetch + ", MipFilter=linear"));
  EXPECT_TRUE(reads(kUnrounded, texture, fetch, 3));
  EXPECT_TRUE(reads(1, texture, fetch + ", UseComputedLOD=false", 3));
  EXPECT_TRUE(reads(1, {.texels = texture.texels, .filter = Filter::kLinear},
                    fetch + ", MagFilter=point, MinFilter=point"));
  EXPECT_TRUE(reads(kUnrounded, {.shape = {.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY}, .texels = texture.texels},
                    "tfetch3D r2, r1.xyz, tf7, VolMagFilter=linear"));
}

TEST_F(TexelDecodeTest, ABiasedByteOf128IsExactlyZero) {
  Fetch({.texels = {{128.0F / 255, 0, 0, 0}}, .signs = {SignMode::kBiased}}, "tfetch2D r2.x000, r1.xy, tf7");
  SetFormat(6, false);
  SetField(3, 19, 2, 1);
  DrawAgain();
  EXPECT_TRUE(Shows({0, 0, 0, 0}, 0));

  const std::string listing = "exece; tfetch2D r2.x000, r1.xy, tf7; mov oC0, r2";
  host_.prepares_textures = true;
  Draw(listing);
  EXPECT_TRUE(Shows({0, 0, 0, 0}, 0));
  pixel_key_ = state_.WithKnownFetches(pixel_key_);
  Draw(listing);
  EXPECT_TRUE(Shows({0, 0, 0, 0}, 0));
}

TEST_F(TexelDecodeTest, APlainTextureIsNotDecodedBesideOneThatIs) {
  pixel_key_.plain_textures = 1U << 7;
  const GuestTexture texture{
      .texels = {{0.25, 0.5, 0.75, 1}}, .signs = {SignMode::kBiased}, .swizzle = {3, 0, 0, 0}, .exponent = 1};
  state_.SetTexture(8, texture);
  Fetch(texture, "tfetch2D r2.xy__, r1.xy, tf7; tfetch2D r2.__xy, r1.xy, tf8");
  EXPECT_TRUE(Shows({0.25, 0.5, 2, -1}));
}

}  // namespace
}  // namespace spvs::test
