// The state of a draw that acts on a pixel shader's inputs and outputs, from the key and at run time.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <random>
#include <regex>
#include <string>
#include <vector>

#include "assembler/assembler.h"
#include "frontend-microcode/rendering/fixture.h"
#include "io/assembly.h"
#include "io/spirv_tools.h"

namespace spvs::test {
namespace {

using xenos::Compare;
using xenos::Depth;
using xenos::DrawField;
using xenos::Stage;

class PixelStateTest : public RenderingTest {
 protected:
  // The bits around each field are set, so that a reader which strays from it is found out.
  PixelStateTest() { std::fill(state_.draw_words.begin() + 1, state_.draw_words.end(), ~0U); }

  void SetFloats(DrawField field, const std::vector<float>& values) {
    for (uint32_t i = 0; i < values.size(); ++i)
      state_.draw_words[field.offset / 4 + i] = std::bit_cast<uint32_t>(values[i]);
  }

  // Gives pixel (x, y) values[y * width + x] in every lane of r1, and then runs `listing`.
  void DrawWithValues(const std::vector<float>& values, const std::string& listing) {
    std::vector<uint32_t> words(values.size());
    std::ranges::transform(values, words.begin(), std::bit_cast<uint32_t, float>);
    state_.SetVertexBuffer(94, words);
    pixel_key_.parameter_register = 1;
    state_.pixel_floats[9] = {1, static_cast<float>(shape_.width), 0, 0};
    Draw(
        "dp2add r1, r_abs[1], c9, c9.z; vfetch_full r1.xxxx, r1.x, vf1, DataFormat=FMT_32_FLOAT, Stride=1\n" +
        listing);
  }

  // The share of each pixel's samples that were drawn, if the shader writes 1 to the red of oC0.
  std::vector<float> Coverage() const {
    std::vector<float> shares;
    for (const Vec4& pixel : target_->ReadColor())
      shares.push_back((pixel[0] - kBackground[0]) / (1 - kBackground[0]));
    return shares;
  }
  static constexpr const char* kOutputAlpha = "exece; mov oC0.1__w, r1";

  void TurnTheTriangleOver() { SetVertices({{-1, -1, 0, 1}, {}, {-1, 3, 0, 1}, {}, {3, -1, 0, 1}, {}}); }
  // The generated parameters of the first pixel.
  Vec4 Parameters() {
    pixel_key_.parameter_register = 5;
    Draw("exece; mov oC0, r5");
    return target_->ReadColor()[0];
  }
  static std::array<bool, 4> Signs(const Vec4& v) {
    return {std::signbit(v[0]), std::signbit(v[1]), std::signbit(v[2]), std::signbit(v[3])};
  }
};

// ---- Alpha ----

// Which of less, equal, greater and NaN pass, for each Compare.
const std::vector<float> kPasses[] = {{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0},
                                      {0, 0, 1, 0}, {1, 0, 1, 1}, {0, 1, 1, 0}, {1, 1, 1, 1}};

TEST_F(PixelStateTest, AnAlphaTestAtRunTimeWinsOverTheKeys) {
  shape_ = {.width = 4};
  host_.draw.alpha_test = {16, 11};
  pixel_key_.alpha_test = Compare::kNever;
  state_.alpha_reference = 0.5;
  DrawWithValues({0.4999F, 0.5, 0.5001F, NAN}, kOutputAlpha);
  for (uint32_t compare = 0; compare < 8; ++compare) {
    state_.SetDrawField(host_.draw.alpha_test, compare, 3);
    DrawAgain();
    EXPECT_EQ(Coverage(), kPasses[compare]) << compare;
  }
}

TEST_F(PixelStateTest, WithToleranceNearValuesAreEqual) {
  shape_ = {.width = 4};
  pixel_key_.alpha_test_tolerance = true;
  pixel_key_.alpha_test = Compare::kEqual;
  state_.alpha_reference = 0.5;
  DrawWithValues({0.4989F, 0.4991F, 0.5009F, 0.5011F}, kOutputAlpha);
  EXPECT_EQ(Coverage(), (std::vector<float>{0, 1, 1, 0}));

  host_.draw.alpha_test = {16, 29};
  DrawWithValues({0.4989F, 0.5009F, 0.5011F, NAN}, kOutputAlpha);
  for (uint32_t compare = 0; compare < 8; ++compare) {
    state_.SetDrawField(host_.draw.alpha_test, compare, 3);
    DrawAgain();
    EXPECT_EQ(Coverage(), kPasses[compare]) << compare;
  }
}

TEST_F(PixelStateTest, APathThatLeavesTheFirstColorUnwrittenIsNotTested) {
  shape_ = {.width = 4, .height = 2, .color_count = 2};
  // The second form has a derivative, so that the pixels which do not write oC0 still run the write.
  for (const std::string value : {"mov r2, r1", "mov r2, r1; getGradients r2.x___, r1.xy, tf0"}) {
    for (const bool by_mask : {false, true}) {
      pixel_key_.alpha_test = by_mask ? Compare::kAlways : Compare::kGreater;
      pixel_key_.alpha_to_mask = by_mask;
      state_.alpha_reference = 0.75;
      DrawWithValues({-1, 0.5, 1, -1, 0.5, -1, -1, 1},
                     "setp_gt r0._, r1.x; (!p0) jmp End; " + value +
                         "; mov oC0, r2; label End; exece; mov oC1.1111, r1");
      EXPECT_TRUE(Shows([](float x, float y) { return x + y == 1 ? kBackground : Vec4{1, 1, 1, 1}; }, 0, 1))
          << value << by_mask;
    }
  }
}

TEST_F(PixelStateTest, AColorThatTheKeyFoldsAwayIsNotTested) {
  shape_.color_count = 2;
  pixel_key_.alpha_test = Compare::kNever;
  for (const bool writes : {false, true}) {
    pixel_key_.SetBool(128, writes);
    Draw("cexec b128; mov oC0, r0; exece; mov oC1.1111, r0");
    EXPECT_TRUE(Shows(writes ? kBackground : Vec4{1, 1, 1, 1}, 0, 1));
  }
}

TEST_F(PixelStateTest, AlphaToMaskIsDitheredAndComesBeforeTheExponent) {
  host_.draw.alpha_to_mask = {16, 2};
  host_.draw.alpha_to_mask_offsets = {16, 24};
  state_.SetDrawField(host_.draw.alpha_to_mask_offsets, 0b10'00'01'11, 8);
  constexpr uint32_t kOffsets[2][2] = {{3, 1}, {0, 2}};  // By column, then row.
  host_.draw.color_factors = {32};
  SetFloats(host_.draw.color_factors, {0.5});
  state_.pixel_floats[0] = {2, 0, 0, 0};
  for (const uint32_t samples : {1U, 4U}) {
    // Each quad has the next sixteenth, from 0 to 17.
    shape_ = {.width = 36, .height = 2, .samples = static_cast<VkSampleCountFlagBits>(samples)};
    pixel_key_.samples = static_cast<uint8_t>(samples);
    std::vector<float> alphas, expected;
    for (uint32_t i = 0; i < 72; ++i) {
      const uint32_t x = i % 36, sixteenths = x / 2, offset = kOffsets[x % 2][i / 36];
      const uint32_t covered = std::min(samples, (sixteenths * samples / 4 + offset) / 4);
      alphas.push_back(static_cast<float>(sixteenths) / 16);
      expected.push_back(static_cast<float>(covered) / static_cast<float>(samples));
    }
    state_.SetDrawField(host_.draw.alpha_to_mask, 1, 1);
    DrawWithValues(alphas, "exece; mov oC0.x, c0; mov oC0.w, r1");
    EXPECT_EQ(Coverage(), expected) << samples;
    state_.SetDrawField(host_.draw.alpha_to_mask, 0, 1);
    DrawAgain();
    EXPECT_THAT(Coverage(), testing::Each(1));
  }
}

// Few devices have two samples, so that mask is shown on four. They are numbered from the top.
TEST_F(PixelStateTest, EachSampleHasItsOwnThreshold) {
  shape_ = {.width = 6, .samples = VK_SAMPLE_COUNT_4_BIT};
  pixel_key_.alpha_to_mask = true;
  const std::vector<float> alphas = {NAN, 0.24F, 0.25, 0.5, 0.75, 1};
  for (const std::vector<float>& thresholds : {std::vector<float>{0.75, 0.25, 0.5, 1}, {1, 0.5}}) {
    pixel_key_.samples = static_cast<uint8_t>(thresholds.size());
    DrawWithValues(alphas, kOutputAlpha);
    for (uint32_t sample = 0; sample < thresholds.size(); ++sample) {
      // A sliver whose point is far to the right. It covers one row of samples.
      const float top = static_cast<float>(sample) / 2 - 1;
      const std::array<Vec4, 3> corners{{{-1, top, 0, 1}, {9, top + 0.25F, 0, 1}, {-1, top + 0.5F, 0, 1}}};
      for (size_t i = 0; i < 12; ++i)
        state_.memory[i / 4 * 8 + i % 4] = std::bit_cast<uint32_t>(corners[i / 4][i % 4]);
      DrawAgain();
      std::vector<float> expected = alphas;
      for (float& value : expected) value = value >= thresholds[sample] ? 0.25F : 0;
      EXPECT_EQ(Coverage(), expected) << "sample " << sample << " of " << thresholds.size();
    }
  }
}

TEST_F(PixelStateTest, EarlyTestsGiveWayToTheKeysAlphaTest) {
  shape_ = {.width = 2};
  pixel_key_.early_tests = true;
  pixel_key_.alpha_test = Compare::kGreater;
  DrawWithValues({-1, 1}, kOutputAlpha);
  EXPECT_EQ(target_->ReadDepth(), (std::vector<float>{1, 0.5}));
}

// ---- Colours ----

TEST_F(PixelStateTest, FactorsAndThenGammaApplyAtRunTime) {
  shape_.color_count = 4;
  host_.draw.color_factors = {20};
  host_.draw.gamma_mask = {4, 14};
  pixel_key_.color_exponents = {5, 5, 5, 5};
  pixel_key_.gamma_mask = 15;
  const std::vector<float> factors = {2, 0.5, 8, 1};
  SetFloats(host_.draw.color_factors, factors);
  const Vec4 encoded = {30.0F / 255, 80.0F / 255, 150.0F / 255, 0.5};
  const Vec4 linear = {30.5F / 1023, 97.0F / 1023, 346.0F / 1023, 0.5};  // Each halfway to the next level.
  for (size_t i = 0; i < 16; ++i) state_.pixel_floats[i / 4][i % 4] = linear[i % 4] / factors[i / 4];
  Draw("exece; mov oC0, c0; mov oC1, c1; mov oC2, c2; mov oC3, c3");
  for (const uint32_t mask : {0b0101U, 0b1010U, 0b0011U}) {
    state_.SetDrawField(host_.draw.gamma_mask, mask, 4);
    DrawAgain();
    for (uint32_t index = 0; index < 4; ++index)
      EXPECT_TRUE(Shows((mask >> index & 1) != 0 ? encoded : linear, 1e-6F, index)) << mask;
  }
}

// ---- Depth ----

// The value of 24 bits: 4 of exponent, then 20 of mantissa.
double Float24(uint32_t code) {
  const int exponent = static_cast<int>(code >> 20);
  const uint32_t mantissa = code & 0xFFFFF;
  return exponent == 0 ? std::ldexp(mantissa, -34) : std::ldexp(mantissa + 0x100000, exponent - 35);
}

// Searches the codes, which are in order, for the two around `depth`.
float HostDepth(float depth, Depth mode) {
  depth = depth > 0 ? std::min(depth, 1.0F) : 0;
  if (mode == Depth::kUnchanged) return depth;
  if (mode == Depth::kHalved) return depth / 2;
  uint32_t code = 0;
  for (uint32_t bit = 1 << 23; bit != 0; bit /= 2) {
    if (Float24(code | bit) <= depth) code |= bit;
  }
  const double middle = (Float24(code) + Float24(code + 1)) / 2;
  if (mode == Depth::kFloat24Rounded && (depth > middle || (depth == middle && code % 2 == 1))) ++code;
  return static_cast<float>(Float24(code) / 2);
}

TEST_F(PixelStateTest, AnExportedDepthIsConvertedInEveryMode) {
  shape_ = {.width = 32, .height = 32};
  std::vector<float> depths = {
      0, 1, -1, 2, NAN, 0x1p-34F, 0x1p-35F, 0x1.000002p-35F, 0x1.8p-34F, 0x1.fffffep-1F, 0x1.fffffep-15F};
  std::mt19937 random(1);
  while (depths.size() < 1024) {
    const uint32_t exponent = 88 + random() % 39;
    depths.push_back(std::bit_cast<float>(exponent << 23 | static_cast<uint32_t>(random() >> 9)));
  }
  for (const Depth mode :
       {Depth::kUnchanged, Depth::kHalved, Depth::kFloat24Truncated, Depth::kFloat24Rounded}) {
    pixel_key_.depth = mode;
    DrawWithValues(depths, "exece; mov oDepth.x, r1");
    const std::vector<float> actual = target_->ReadDepth();
    for (size_t i = 0; i < depths.size(); ++i)
      ASSERT_EQ(actual[i], HostDepth(depths[i], mode)) << std::hexfloat << depths[i] << " in " << int(mode);
  }
}

TEST_F(PixelStateTest, AShaderWithoutMicrocodeConvertsThePrimitivesDepth) {
  SetVertices({{-1, -1, 0, 1}, {}, {3, -1, 1.3e-4F, 1}, {}, {-1, 3, 0.97F, 1}, {}});
  const auto draw = [&](Depth mode) {
    pixel_key_.depth = mode;
    Draw({Stage::kVertex, tools::AssembleMicrocode(vertex_listing_)}, {Stage::kPixel, {}});
    return target_->ReadDepth();
  };
  const std::vector<float> plain = draw(Depth::kUnchanged);
  EXPECT_EQ(draw(Depth::kHalved), plain);
  for (const Depth mode : {Depth::kFloat24Truncated, Depth::kFloat24Rounded}) {
    std::vector<float> expected = plain;
    for (float& depth : expected) depth = HostDepth(2 * depth, mode);
    EXPECT_NE(expected, plain);
    EXPECT_EQ(draw(mode), expected);
  }
}

// ---- Generated parameters ----

TEST_F(PixelStateTest, ThePositionIsInTheGuestsPixels) {
  pixel_key_.parameter_register = 5;
  host_.resolution_scale = {2, 3};
  Draw("exece; mov oC0, r5");
  EXPECT_TRUE(Shows([](float x, float y) { return Vec4{x / 2, y / 3, 0, 0}; }, 1e-6F));
  EXPECT_EQ(target_->ReadColor()[6 * 8][1], 2);

  host_.draw.window_offset = {24};
  SetFloats(host_.draw.window_offset, {100, 200});
  Draw("exece; mov oC0, r5");
  EXPECT_TRUE(Shows([](float x, float y) { return Vec4{100 + x / 2, 200 + y / 3, 0, 0}; }));
}

TEST_F(PixelStateTest, FacingAndLinesAreKnownAtRunTime) {
  host_.draw.is_polygon = {4, 6};
  host_.draw.is_line = {4, 7};
  for (const bool is_back : {false, true}) {
    if (is_back) TurnTheTriangleOver();
    for (const bool is_polygon : {false, true}) {
      state_.SetDrawField(host_.draw.is_polygon, is_polygon, 1);
      state_.SetDrawField(host_.draw.is_line, !is_polygon, 1);
      EXPECT_EQ(Signs(Parameters()), (std::array{is_back && is_polygon, false, !is_polygon, false}));
    }
  }
}

TEST_F(PixelStateTest, ARectangleAlwaysFacesTheFront) {
  TurnTheTriangleOver();
  pixel_key_.expansion = xenos::Expansion::kRectangles;
  EXPECT_EQ(Signs(Parameters()), (std::array{false, false, false, false}));
}

// The vertex shader's o3 stands in for the stage that expands points.
TEST_F(PixelStateTest, SpriteCoordinatesFollowTheInterpolators) {
  SetVertices({{-1, -1, 0, 1}, {-1, -2, 0, 0}, {-1, 3, 0, 1}, {-1, 6, 0, 0}, {3, -1, 0, 1}, {3, -2, 0, 0}});
  vertex_listing_ += "mov o3, r2";
  pixel_key_.parameter_register = 5;
  pixel_key_.interpolator_mask = 0b1000'0001;
  pixel_key_.interpolator_locations[0] = 2;
  pixel_key_.interpolator_locations[7] = 1;
  vertex_listing_.replace(vertex_listing_.find("o0, r2"), 6, "o0, c0");
  for (const auto expansion : {xenos::Expansion::kPoints, xenos::Expansion::kPointsByGeometryShader}) {
    pixel_key_.expansion = expansion;
    Draw("exece; mov oC0, r5");
    EXPECT_TRUE(Shows([](float x, float y) {
      return Vec4{x, -y, std::clamp((x + 0.5F) / 4 - 1, 0.0F, 1.0F),
                  std::clamp((y + 0.5F) / 2 - 2, 0.0F, 1.0F)};
    }));
    EXPECT_EQ(Signs(target_->ReadColor()[0]), (std::array{false, true, false, false}));
  }
}

// ---- Interpolation ----

// The trusted device has no barycentrics, so ordinary inputs bring the vertices' values and the weights.
TEST_F(PixelStateTest, ExactInterpolationWeighsTheVertices) {
  SetVertices({{-1, -1, 0, 1}, {1, 0, 0, 0}, {3, -1, 0, 1}, {0, 1, 0, 0}, {-1, 3, 0, 1}, {0, 0, 1, 0}});
  vertex_listing_ += "mov o1, c0; mov o2, c1; mov o3, c2";
  state_.vertex_floats[0] = {1, 10, 5, 0};
  state_.vertex_floats[1] = {17, 10, 21, 0};
  state_.vertex_floats[2] = {1, 42, -11, 0};
  pixel_key_.exact_interpolation = true;
  xenos::Translator translator;
  const auto vertex = tools::gpu::TranslateValidated(
      translator, {Stage::kVertex, tools::AssembleMicrocode(vertex_listing_)}, vertex_key_);
  for (const uint16_t centroids : {0, 2}) {
    pixel_key_.centroid_mask = centroids;
    auto pixel = tools::gpu::TranslateValidated(
        translator, {Stage::kPixel, tools::AssembleMicrocode("exece; mov oC0, r1")}, pixel_key_);
    std::string text = tools::Disassemble(pixel.words);
    EXPECT_EQ(text.contains("InterpolateAtCentroid"), centroids != 0);
    text = std::regex_replace(text, std::regex("BuiltIn BaryCoord\\w+"), "Location 0");
    text = std::regex_replace(text, std::regex("Op.*(PerVertex|[bB]arycentric).*"), "");
    pixel.words = tools::Assemble(text);
    ASSERT_EQ(tools::Validate(pixel.words), std::nullopt);
    DrawTranslated(vertex, pixel);
    EXPECT_TRUE(Shows([](float x, float y) { return Vec4{x + 1.5F, 2 * y + 11, 5 + x - y, 0}; }));
  }
}

// ---- Memory export ----

class PixelExportTest : public PixelStateTest {
 protected:
  // How often each pixel of the host's target exports: it adds 1 to an element of its own.
  std::vector<float> ExportCounts() {
    constexpr uint32_t kMark = 0x096 << 23, kFloats = 7 << 16 | 36 << 8;
    const auto base = static_cast<uint32_t>(state_.memory.size());
    state_.SetVertexBuffer(94, std::vector<uint32_t>(64));
    state_.pixel_floats[0] = {0, 1, 0, 0};
    state_.pixel_floats[1] =
        std::bit_cast<Vec4>(std::array{1U << 30 | base, kMark, kMark | kFloats, kMark | 64});
    state_.pixel_floats[2] = {1, 8, 0, 0};
    Draw(
        R"(floor r2, r0; dp2add r2, r2, c2, c2.z; vfetch_full r3, r2.x, vf1, DataFormat=FMT_32_FLOAT, Stride=1
            alloc export = 1; mad eA, r2.x, c0, c1; add eM0, r3, c2; alloc colors; exece; mov oC0, c0)");
    std::vector<float> counts(64);
    for (size_t i = 0; i < 64; ++i) counts[i] = std::bit_cast<float>(memory_after_[base + i]);
    return counts;
  }
};

TEST_F(PixelExportTest, OneHostPixelOfEachGuestPixelExports) {
  host_.resolution_scale = {2, 3};
  std::vector<float> expected(64);
  for (const uint32_t y : {1, 4, 7}) {
    for (const uint32_t x : {1, 3, 5, 7}) expected[8 * y + x] = 1;
  }
  EXPECT_EQ(ExportCounts(), expected);
}

TEST_F(PixelExportTest, APixelExportsWhicheverSamplesAreCovered) {
  shape_.samples = VK_SAMPLE_COUNT_4_BIT;
  pixel_key_.samples = 4;
  // The triangle starts a quarter of the way down the first row, which is below its sample 0.
  SetVertices({{-1, -0.9375, 0, 1},
               {0, 0.25, 0, 0},
               {3, -0.9375, 0, 1},
               {16, 0.25, 0, 0},
               {-1, 3, 0, 1},
               {0, 16, 0, 0}});
  // Clipping may split the triangle, and then a pixel on the seam runs twice.
  EXPECT_THAT(ExportCounts(), testing::Each(testing::Ge(1)));
  for (const bool for_depth : {false, true}) {
    pixel_key_.sample_shading = !for_depth;
    pixel_key_.depth = for_depth ? Depth::kFloat24Truncated : Depth::kUnchanged;
    EXPECT_THAT(ExportCounts(), testing::Each(testing::Ge(1))) << for_depth;
  }
}

// ---- Leniency ----

TEST_F(PixelStateTest, ALenientHostDrawsWithShadersThatWouldBeRefused) {
  host_.lenient = true;
  state_.pixel_floats[0] = {1, 2, 3, 4};
  // The unknown export is oPos. Its scalar operation still sets the previous scalar.
  for (const char* start : {"exec", "cexece b0; mov oC0, r0; exec"}) {
    Draw(start + std::string("; mov oC0, c0; adds oPos.x, c0.zw; retain_prev oC0.y"));
    EXPECT_TRUE(Shows({1, 7, 3, 4}));
  }
}

TEST_F(PixelStateTest, ALenientHostDropsExportsThatTheDeviceCannotMake) {
  host_.lenient = true;
  constexpr uint32_t kMark = 0x096 << 23;
  state_.memory.resize(33);
  state_.vertex_floats[0] =
      std::bit_cast<Vec4>(std::array{1U << 30 | 32, kMark, kMark | 7 << 16 | 36 << 8, kMark | 1});
  state_.vertex_floats[1] = {1, 1, 1, 1};
  vertex_listing_ += "mov eA, c0; mov eM0, c1";
  for (const bool can_store : {true, false}) {
    vertex_key_.features.vertex_stores = can_store;
    Draw("exece; mov oC0.1111, c0");
    EXPECT_TRUE(Shows({1, 1, 1, 1}));
    EXPECT_EQ(std::bit_cast<float>(memory_after_[32]), can_store ? 1 : 0);
  }
}

}  // namespace
}  // namespace spvs::test
