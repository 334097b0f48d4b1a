// What goes into and comes out of the two stages, and the per-draw state that acts on it.
#include <cmath>

#include "assembler/assembler.h"
#include "frontend-microcode/rendering/fixture.h"
#include "frontend-microcode/rendering/gamma.h"

namespace spvs::test {
namespace {

using xenos::Compare;
using xenos::Primitive;
using PixelTest = RenderingTest;

// Shows r5's magnitudes in oC0, and in oC1 a 1 for each sign bit that is set in x, y and z.
constexpr const char* kShowParameters = R"(exece
    mov oC0, r_abs[5]
    rcp r6.x, r5.x; rcp r6.y, r5.y; rcp r6.z, r5.z
    sgt oC1.xyz0, c0, r6)";

TEST_F(PixelTest, InterpolatorsAndEachStagesConstantsReachTheirColors) {
  shape_.color_count = 4;
  state_.vertex_floats[3] = {1, 2, 3, 4};
  state_.pixel_floats[3] = {10, 20, 30, 40};
  vertex_listing_ += "mov o15.xy_w, c3";
  Draw("exece; mov oC0, r0; mov oC1, r15; mov oC2.x_z1, c3; add oC3, r7, r20");
  EXPECT_TRUE(Shows([](float x, float y) { return Vec4{x + 0.5F, y + 0.5F, 0, 1}; }));
  EXPECT_TRUE(Shows({1, 2, 0, 4}, 1e-4F, 1));
  EXPECT_TRUE(Shows({10, 0, 30, 1}, 0, 2));
  EXPECT_TRUE(Shows({0, 0, 0, 0}, 0, 3));
}

TEST_F(PixelTest, InterpolatorsOutsideTheMaskReadAsZero) {
  state_.vertex_floats[0] = {1, 2, 3, 4};
  vertex_listing_ += "mov o1, c0; mov o2, c0";
  pixel_key_.interpolator_mask = 0b100;
  Draw("exece; mov oC0.xy, r1; mov oC0.zw, r2");
  EXPECT_TRUE(Shows({0, 0, 3, 4}));
}

TEST_F(PixelTest, InterpolatorsGoWhereTheKeysPutThem) {
  state_.vertex_floats[0] = {1, 2, 3, 4};
  vertex_listing_ += "mov o9, c0";
  vertex_key_.interpolator_mask = 1 << 9;
  pixel_key_.interpolator_mask = 1 << 2;
  vertex_key_.interpolator_locations[9] = pixel_key_.interpolator_locations[2] = 1;
  Draw("exece; mov oC0, r2");
  EXPECT_TRUE(Shows({1, 2, 3, 4}));
}

TEST_F(PixelTest, CentroidSamplingStaysInsideThePrimitive) {
  // The triangle ends at x = 0.25 of the only pixel, which leaves it one of the four standard samples.
  shape_ = {.samples = VK_SAMPLE_COUNT_4_BIT};
  SetVertices(
      {{-0.5, -9, 0, 1}, {0.25, 0, 0, 0}, {-0.5, 9, 0, 1}, {0.25, 0, 0, 0}, {-9, 0, 0, 1}, {-4, 0, 0, 0}});
  vertex_listing_ += "mov o1, r2";
  pixel_key_.centroid_mask = 0b10;
  state_.pixel_floats[0] = {0.25, 0, 0, 0};
  Draw("exece; sgt oC0.x000, r0.x, c0.x; sgt oC0.y, r1.x, c0.x");
  const Vec4 average = target_->ReadColor()[0];
  EXPECT_NEAR(average[0], 0.75 * kBackground[0] + 0.25, 1e-4);
  EXPECT_NEAR(average[1], 0.75 * kBackground[1], 1e-4);
}

TEST_F(PixelTest, GeneratedParametersGivePositionAndFacing) {
  shape_.color_count = 2;
  pixel_key_.parameter_register = 5;
  Draw(kShowParameters);
  EXPECT_TRUE(Shows([](float x, float y) { return Vec4{x, y, 0, 0}; }, 0));
  EXPECT_TRUE(Shows({0, 0, 0, 0}, 0, 1));

  SetVertices({{-1, -1, 0, 1}, {}, {-1, 3, 0, 1}, {}, {3, -1, 0, 1}, {}});
  Draw(kShowParameters);
  EXPECT_TRUE(Shows({1, 0, 0, 0}, 0, 1));
}

TEST_F(PixelTest, GeneratedParametersMarkLines) {
  shape_ = {.width = 8, .color_count = 2};
  pixel_key_.parameter_register = 5;
  vertex_key_.primitive = pixel_key_.primitive = Primitive::kLines;
  SetVertices({{-2, 0, 0, 1}, {}, {2, 0, 0, 1}, {}});
  Draw(kShowParameters);
  EXPECT_TRUE(Shows({0, 0, 1, 0}, 0, 1));
}

TEST_F(PixelTest, APointHasItsSizeAndSpriteCoordinates) {
  shape_.color_count = 2;
  pixel_key_.parameter_register = 5;
  vertex_key_.primitive = pixel_key_.primitive = Primitive::kPoints;
  SetVertices({{0, 0, 0, 1}, {4, 0, 0, 0}});
  vertex_listing_ += "mov oPts.x, r2";
  Draw(kShowParameters);
  const auto covers = [](float x, float y) { return x >= 2 && x < 6 && y >= 2 && y < 6; };
  EXPECT_TRUE(
      Shows([&](float x,
                float y) { return covers(x, y) ? Vec4{x, y, (x - 1.5F) / 4, (y - 1.5F) / 4} : kBackground; },
            1e-2F));
  EXPECT_TRUE(Shows([&](float x, float y) { return covers(x, y) ? Vec4{0, 1, 0, 0} : kBackground; }, 0, 1));
}

TEST_F(PixelTest, AKilledVertexTakesItsPrimitiveWithIt) {
  vertex_listing_ += "mul oPts.z, r2.x, c0.x";  // Only the second vertex has an x.
  state_.pixel_floats[0] = {1, 2, 3, 4};
  Draw("exece; mov oC0, c0");
  EXPECT_TRUE(Shows({1, 2, 3, 4}));
  state_.vertex_floats[0][0] = 1;
  DrawAgain();
  EXPECT_TRUE(Shows(kBackground));
}

TEST_F(PixelTest, PositionModesAreUndone) {
  state_.vertex_floats[0] = {1, 2, 3, 4};
  const auto position = [&](bool xy_divided, bool z_divided, bool w_reciprocal) {
    xenos::Key key = vertex_key_;
    key.interpolator_mask = 0;
    key.position_xy_divided = xy_divided;
    key.position_z_divided = z_divided;
    key.position_w_reciprocal = w_reciprocal;
    xenos::Translator translator;
    const auto shader = tools::gpu::TranslateValidated(
        translator, {xenos::Stage::kVertex, tools::AssembleMicrocode("exece; mov oPos, c0")}, key);
    return tools::gpu::VertexCapture(*TrustedDevice(), shader, 0, state_).Run(state_, 0)[0].begin()->second;
  };
  EXPECT_EQ(position(false, false, false), (Vec4{1, 2, 3, 4}));
  EXPECT_EQ(position(true, false, false), (Vec4{4, 8, 3, 4}));
  EXPECT_EQ(position(false, true, false), (Vec4{1, 2, 12, 4}));
  EXPECT_EQ(position(false, false, true), (Vec4{1, 2, 3, 0.25}));
  EXPECT_EQ(position(true, true, true), (Vec4{0.25, 0.5, 0.75, 0.25}));
}

TEST_F(PixelTest, DepthIsTheExportOrElseThePrimitives) {
  state_.pixel_floats[0] = {0.125, 0, 0, 0};
  Draw("exece; mov oC0, r0");
  EXPECT_EQ(target_->ReadDepth(), std::vector<float>(64, 0.5));
  Draw("exece; mov oC0, r0; mul oDepth.x, r0.y, c0.x");
  const std::vector<float> depths = target_->ReadDepth();
  for (size_t row = 0; row < 8; ++row) EXPECT_NEAR(depths[8 * row + 3], (row + 0.5) / 8, 1e-5);
}

TEST_F(PixelTest, KillDropsColorAndDepthWithAndWithoutDemotion) {
  state_.pixel_floats[0] = {6, 99, 99, 99};
  for (const bool demote : {pixel_key_.features.demote, false}) {
    pixel_key_.features.demote = demote;
    Draw(R"(exece
        mov oC0, c0
        kill_gt r1._, r0, c0
        add r1, c0.x, -r0.y; setp_gt r1._, r1.x; (!p0) kills_one r1._, c1.x; (!p0) kills_eq r1._, c1.x)");
    EXPECT_TRUE(
        Shows([&](float x, float y) { return x < 6 && y < 6 ? state_.pixel_floats[0] : kBackground; }));
    EXPECT_EQ(target_->ReadDepth()[5], 0.5);
    EXPECT_EQ(target_->ReadDepth()[6], 1);
  }
}

TEST_F(PixelTest, AlphaTestsCompareWithTheReference) {
  state_.alpha_reference = 3;
  for (uint32_t number = 0; number < 8; ++number) {
    pixel_key_.alpha_test = static_cast<Compare>(number);
    Draw("exece; floor oC0, r0.x");
    EXPECT_TRUE(Shows([&](float x, float) {
      const uint32_t relation = x < 3 ? 1 : x == 3 ? 2 : 4;  // A comparison's number is a set of these.
      return (number & relation) != 0 ? Vec4{x, x, x, x} : kBackground;
    })) << number;
  }
}

TEST_F(PixelTest, ColorExponentsApplyAfterTheAlphaTest) {
  shape_.color_count = 3;
  state_.pixel_floats[0] = {1, 2, 3, 4};
  state_.alpha_reference = 5;
  pixel_key_.alpha_test = Compare::kLess;
  pixel_key_.color_exponents = {3, 0, -2, 0};
  Draw("exece; mov oC0, c0; mov oC1, c0; mov oC2, c0");
  EXPECT_TRUE(Shows({8, 16, 24, 32}, 0));
  EXPECT_TRUE(Shows({1, 2, 3, 4}, 0, 1));
  EXPECT_TRUE(Shows({0.25, 0.5, 0.75, 1}, 0, 2));
}

TEST_F(PixelTest, GammaEncodingInvertsTheCurveAndLeavesAlpha) {
  shape_.color_count = 2;
  pixel_key_.gamma_mask = 0b10;
  Draw("exece; mov oC0, c0; mov oC1, c0");
  for (int code = 0; code <= 255; code += 5) {
    const float encoded = static_cast<float>(code) / 255;
    const float linear = GammaToLinear(encoded);
    state_.pixel_floats[0] = {linear, -1, 2, linear};
    DrawAgain();
    ASSERT_TRUE(Shows(state_.pixel_floats[0], 0));
    ASSERT_TRUE(Shows({encoded, 0, 1, linear}, 1.01F / 255, 1));
  }
}

}  // namespace
}  // namespace spvs::test
