// Known and prepared textures, and known byte orders, must draw what the default host and key draw. The other
// tests here check those against the console's rules.
#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "assembler/assembler.h"
#include "frontend-microcode/rendering/texture_fixture.h"

namespace spvs::test {
namespace {

using tools::gpu::SignMode;
using xenos::Filter;

// The parameter is a seed.
class FetchVariantsTest : public TextureTest, public testing::WithParamInterface<uint32_t> {
 protected:
  uint32_t Below(uint32_t count) { return static_cast<uint32_t>(random_() >> 8) % count; }
  template <typename T>
  T OneOf(std::initializer_list<T> choices) {
    return choices.begin()[Below(static_cast<uint32_t>(choices.size()))];
  }
  Filter AnyFilter() { return OneOf({Filter::kPoint, Filter::kLinear}); }

  GuestTexture RandomTexture(GuestTexture texture) {
    for (Vec4& texel : texture.texels) {
      Vec4& as_signed = texture.signed_texels.emplace_back();
      for (uint32_t c = 0; c < 4; ++c) {
        texel[c] = static_cast<float>(Below(256)) / 255;
        as_signed[c] = (static_cast<float>(Below(255)) - 127) / 127;
      }
    }
    for (uint32_t lane = 0; lane < 4; ++lane) {
      texture.signs[lane] = static_cast<SignMode>(Below(4));
      texture.swizzle[lane] = static_cast<uint8_t>(Below(3) == 0 ? Below(8) : lane);
    }
    texture.exponent = OneOf({0, 0, -3, 2});
    texture.lod_bias = OneOf({0.0F, 0.0F, 1.0F, -0.5F});
    texture.filter = AnyFilter();
    texture.mip_filter = OneOf({Filter::kPoint, Filter::kPoint, Filter::kLinear});
    texture.volume_mag_filter = AnyFilter();
    texture.volume_min_filter = AnyFilter();
    return texture;
  }

  // The formats of this test all have four components.
  static GuestTexture WithSwizzledViews(GuestTexture texture) {
    for (std::vector<Vec4>* view : {&texture.texels, &texture.signed_texels}) {
      for (Vec4& texel : *view) {
        const std::array<float, 8> sources{texel[0], texel[1], texel[2], texel[3], 0, 1, 0, 1};
        for (uint32_t lane = 0; lane < 4; ++lane) texel[lane] = sources[texture.swizzle[lane]];
      }
    }
    return texture;
  }

  // Changes how the host supplies constants and textures. `texture` is the one that tf7 will get.
  void VaryHost(const GuestTexture& texture) {
    if (Below(3) == 0) host_.constant_source = xenos::ConstantSource::kBufferAddresses;
    if (Below(3) == 0) host_.texture_source = xenos::TextureSource::kBindless;
    host_.binds_arrays = Below(3) == 0;
    if (Below(3) == 0) {
      host_.resolution_scale = {2, 3};
      host_.draw.scaled_textures = {16};
      SetDrawWord(16, Below(2) << 7);
    }
    if (Below(3) == 0) {
      // The tables say what the fetch constant does, as Xenia's do.
      uint32_t signs = 0;
      uint32_t swizzle = 0;
      for (uint32_t lane = 0; lane < 4; ++lane) {
        const uint32_t source = texture.swizzle[lane];
        if (source < 4) signs |= static_cast<uint32_t>(texture.signs[source]) << 2 * lane;
        swizzle |= source << 3 * lane;
      }
      host_.draw.texture_signs = {32};
      host_.draw.texture_swizzles = {64};
      SetDrawWord(32 + 7 / 4 * 4, signs << 24);
      SetDrawWord(64 + 7 / 2 * 4, swizzle << 12);
    }
  }

  std::mt19937 random_{GetParam()};
};

TEST_P(FetchVariantsTest, KnownAndPreparedTexturesDrawTheSame) {
  GuestTexture one_row = CoordinateTexture({.width = 8});
  one_row.is_1d = true;
  const std::array<std::pair<const char*, const GuestTexture*>, 8> kinds{{{"2D r2{}, r1.xy", &mipmapped_},
                                                                          {"2D r2{}, r1.xy", &flat_},
                                                                          {"2D r2{}, r1.xy", &flat_},
                                                                          {"1D r2{}, r1.x", &one_row},
                                                                          {"1D r2{}, r1.xy", &flat_},
                                                                          {"3D r2{}, r1.xyy", &volume_},
                                                                          {"3D r2{}, r1.xyy", &stacked_},
                                                                          {"Cube r2{}, r3.xyz", &cube_}}};
  const auto [instruction, image] = kinds[GetParam() % kinds.size()];
  const GuestTexture texture = RandomTexture(*image);
  const char* lanes = OneOf({"", "", ".wx01", ".zzz1"});
  const char* filters = OneOf({"", "", ", MagFilter=point, MinFilter=point, MipFilter=point",
                               ", MagFilter=linear, MinFilter=linear"});
  const char* extra = OneOf({"", "", ", OffsetX=0.5", ", LODBias=1", ", UseComputedLOD=false",
                             ", UnnormalizedTextureCoords=true", ", UseRegisterGradients=true",
                             ", UseComputedLOD=false, UseRegisterLOD=true"});
  const char* operation = OneOf({"tfetch", "tfetch", "tfetch", "tfetch", "tfetch", "getWeights", "getBCF"});
  VaryHost(texture);
  const xenos::Shader vertex{xenos::Stage::kVertex, tools::AssembleMicrocode(vertex_listing_)};
  const std::string listing = fmt::format(
      "exece; mul r1, r0, c0; mul r1, r1, c1; add r3, r1, c2; mul r4, r1, c0\n"
      "setGradientH r4.xyy; setGradientV r4.yxx; setTexLOD r3.x\n{}{}, tf7{}{}\nmov oC0, r2",
      operation, fmt::format(fmt::runtime(instruction), lanes), filters, extra);
  SCOPED_TRACE(listing);
  const xenos::Shader pixel{xenos::Stage::kPixel, tools::AssembleMicrocode(listing)};
  state_.pixel_floats[1] = {0.83F, 0.71F, 1, 1};
  state_.pixel_floats[2] = {1, 1, 2, 0};
  state_.SetTexture(7, texture);
  const uint32_t format = OneOf({3U, 6U, 6U, 7U, 15U, 18U, 32U});
  const bool is_integer = Below(3) == 0;
  SetFormat(format, is_integer);
  pixel_key_.features.rounding_mode_rte &= Below(2) == 0;

  Draw(vertex, pixel);
  const std::vector<Vec4> wanted = target_->ReadColor(0);
  const auto shows_the_same = [&] {
    Draw(vertex, pixel);
    return Shows([&](float x, float y) { return wanted[static_cast<size_t>(8 * y + x)]; },
                 is_integer ? 1e-3F : 1e-6F);
  };

  const xenos::Key default_key = pixel_key_;
  const xenos::Key known_key =
      Normalize(state_.WithKnownFetches(default_key), *xenos::Translator().Reflect(pixel));
  pixel_key_ = known_key;
  EXPECT_TRUE(shows_the_same()) << "known";

  host_.prepares_textures = true;
  state_.textures[7] = WithSwizzledViews(texture);
  if (GetParam() % 3 == 0) {
    EXPECT_TRUE(shows_the_same()) << "known, where others are prepared";
  }
  pixel_key_ = default_key;
  EXPECT_TRUE(shows_the_same()) << "prepared";
}

INSTANTIATE_TEST_SUITE_P(Seeds, FetchVariantsTest, testing::Range(0U, 48U));

class ByteOrderTest : public RenderingTest {
 protected:
  // Each buffer holds the bytes 1, 2, 3 and 4, from the lowest.
  ByteOrderTest() {
    for (uint32_t order = 0; order < 4; ++order)
      state_.SetVertexBuffer(94 - order, {0x04030201}, static_cast<tools::gpu::WordOrder>(order));
  }

  static std::string Fetch(const std::string& kind, const std::string& source) {
    return fmt::format("vfetch_{} r2{}, DataFormat=FMT_8_8_8_8, NumFormat=integer\n", kind, source);
  }

  static constexpr std::array<Vec4, 4> kOrdered{{{1, 2, 3, 4}, {2, 1, 4, 3}, {4, 3, 2, 1}, {3, 4, 1, 2}}};
};

TEST_F(ByteOrderTest, AKnownOrderReplacesThatOfTheFetchConstant) {
  for (uint32_t order = 0; order < 4; ++order) {
    pixel_key_.SetVertexByteOrder(94, order);
    Draw("exece\n" + Fetch("full", ", r1.x, vf1") + "mov r3, r2\n" + Fetch("mini", "") + "max oC0, r2, r3");
    EXPECT_TRUE(Shows(kOrdered[order]));
  }
}

TEST_F(ByteOrderTest, AMiniFetchHasTheOrderOfTheFullFetchThatRan) {
  pixel_key_ = state_.WithKnownFetches(pixel_key_);
  Draw("exec\n" + Fetch("full", ", r1.x, vf2") + "cexec b128\n" + Fetch("full", ", r1.x, vf3") + "exece\n" +
       Fetch("mini", "") + "mov oC0, r2");
  EXPECT_TRUE(Shows(kOrdered[1]));
  state_.SetBool(128);
  DrawAgain();
  EXPECT_TRUE(Shows(kOrdered[2]));
}

}  // namespace
}  // namespace spvs::test
