// What the pixel stage's state and the float modes declare, cost and refuse.
#include <bit>
#include <cstdint>

#include <string>

#include "frontend-microcode/translator/translation.h"

namespace spvs::test {
namespace {

using namespace xenos;

constexpr const char* kPlain = "exece; mov oC0, r0";
constexpr const char* kExports =
    "alloc export = 1; mov eA, c0; mov eM0, r0; alloc colors; exece; mov oC0, r0";

TEST(EarlyTests, AreDeclaredOnlyWhereNothingForbidsThem) {
  const auto tests_early = [](const char* listing, Key key = {}) {
    key.early_tests = true;
    return Translate(Pixel(listing), key).Has("EarlyFragmentTests");
  };
  EXPECT_FALSE(Translate(Pixel(kPlain)).Has("EarlyFragmentTests"));
  EXPECT_TRUE(tests_early(kPlain));
  EXPECT_TRUE(tests_early(kPlain, {.depth = Depth::kHalved}));
  EXPECT_TRUE(tests_early("exece; mov oC1, r0", {.alpha_test = Compare::kLess}));
  EXPECT_FALSE(tests_early(kPlain, {.alpha_test = Compare::kLess}));
  EXPECT_FALSE(tests_early(kPlain, {.alpha_to_mask = true}));
  EXPECT_FALSE(tests_early(kPlain, {.depth = Depth::kFloat24Truncated}));
  EXPECT_FALSE(tests_early("exece; mov oDepth.x, r0"));
  EXPECT_FALSE(tests_early("exece; kills_gt r0._, r0.x"));
  EXPECT_FALSE(tests_early(kExports));
}

TEST(EarlyTests, LeaveOutTheRunTimeAlphaTest) {
  Host host;
  host.draw.alpha_test = {4};
  host.draw.alpha_to_mask = {4, 3};
  const Key key{.early_tests = true};
  EXPECT_EQ(Translate(Pixel(kPlain), key, host).words, Translate(Pixel(kPlain), key).words);
}

TEST(FloatDepth, PromisesLessOnlyWhenItCutsThePrimitivesOwn) {
  EXPECT_TRUE(Translate(Pixel(kPlain), {.depth = Depth::kFloat24Truncated}).Has("DepthLess"));
  EXPECT_FALSE(Translate(Pixel(kPlain), {.depth = Depth::kFloat24Rounded}).Has("DepthLess"));
  const Translation exported =
      Translate(Pixel("exece; mov oDepth.x, r0"), {.samples = 4, .depth = Depth::kFloat24Truncated});
  EXPECT_FALSE(exported.Has("DepthLess") || exported.Has("SampleId"));
}

TEST(FloatDepth, ConvertsThePrimitivesOwnForEachSample) {
  EXPECT_TRUE(Translate(Pixel(kPlain), {.samples = 2, .depth = Depth::kFloat24Rounded}).Has("SampleId"));
  EXPECT_FALSE(Translate(Pixel(kPlain), {.depth = Depth::kFloat24Rounded}).Has("SampleId"));
  EXPECT_FALSE(Translate(Pixel(kPlain), {.samples = 2, .depth = Depth::kHalved}).Has("SampleId"));
}

TEST(WrittenColors, CostNothingWhereEveryPathWrites) {
  const auto is_tracked = [](const char* listing) {
    const std::string start = "setp_gt r0._, r0.x; (p0) mov oC0, r0; ";
    return Translate(Pixel(start + listing + "; exece"), {.alpha_test = Compare::kLess}).Has("OpBitwiseOr");
  };
  EXPECT_FALSE(is_tracked("(!p0) mov oC0.x, r1"));
  EXPECT_TRUE(is_tracked("(!p0) mov oC1, r1"));
}

TEST(ExactInterpolation, IsNotForPoints) {
  EXPECT_TRUE(Translate(Pixel(kPlain), {.exact_interpolation = true}).Has("PerVertex"));
  EXPECT_FALSE(Translate(Pixel(kPlain), {.primitive = Primitive::kPoints, .exact_interpolation = true})
                   .Has("PerVertex"));
}

TEST(RoundingTowardZero, IsLeftToADeviceThatCanDoIt) {
  const Shader shader = Vertex("exece; mad oPos, c0, c1, c2");
  Key key{.features = {.rounding_mode_rte = true, .rounding_mode_rtz = true}};
  const Translation nearest = Translate(shader, key);
  EXPECT_FALSE(nearest.Has("RoundingModeRTZ"));
  key.round_toward_zero = true;
  const Translation native = Translate(shader, key);
  EXPECT_TRUE(native.Has("RoundingModeRTZ 32") && !native.Has("RoundingModeRTE"));
  EXPECT_EQ(native.words.size(), nearest.words.size());
  key.features.rounding_mode_rtz = false;
  EXPECT_TRUE(Translate(shader, key).Has("RoundingModeRTE 32"));
}

TEST(Contraction, CanBeAllowed) {
  EXPECT_FALSE(Translate(Pixel("exece; dp4 oC0, r0, c0"), {.allow_contraction = true}).Has("NoContraction"));
}

TEST(PixelState, ThatMakesNoSenseIsRefused) {
  EXPECT_TRUE(IsRefused(Pixel(kPlain), "sample count is 3", {.samples = 3}));
  EXPECT_TRUE(IsRefused(Pixel(kPlain), "depth mode is 4", {.depth = std::bit_cast<Depth>(uint8_t{4})}));
  EXPECT_TRUE(IsRefused(Pixel(kPlain), "needs its legacy_arithmetic",
                        {.legacy_arithmetic = false, .round_toward_zero = true}));
  EXPECT_TRUE(IsRefused(Pixel(kPlain), "resolution scale", {}, {.resolution_scale = {1, 0}}));
  Host host;
  host.draw.alpha_reference = {};
  EXPECT_TRUE(IsRefused(Pixel(kPlain), "alpha_reference", {.alpha_test = Compare::kLess}, host));
}

TEST(PixelState, SurvivesNormalizing) {
  Host placed;
  placed.draw.alpha_test = {4};
  placed.draw.alpha_to_mask = {4, 3};
  const Key keys[] = {
      {.interpolator_mask = 0x31, .parameter_register = 1, .expansion = Expansion::kPoints},
      {.expansion = Expansion::kPoints, .exact_interpolation = true},
      {.parameter_register = 1, .expansion = Expansion::kRectangles, .exact_interpolation = true},
      {.allow_contraction = true, .round_toward_zero = true, .early_tests = true, .depth = Depth::kHalved},
      {.samples = 4, .alpha_test_tolerance = true, .sample_shading = true},
      {.samples = 2, .alpha_to_mask = true, .early_tests = true, .depth = Depth::kFloat24Truncated}};
  for (const Shader& shader : {Pixel("exece; mad oC0, r0, r1, c0"), Pixel("exece; mov oDepth.x, r1"),
                               Pixel(kExports), Shader{Stage::kPixel}}) {
    for (const Key& key : keys) {
      for (const Host& host : {Host{}, placed}) {
        EXPECT_EQ(Translate(shader, Normalize(key, Reflect(shader)), host).words,
                  Translate(shader, key, host).words)
            << "key " << &key - keys;
      }
    }
  }
}

TEST(PixelState, ThatAShaderIgnoresNormalizesAway) {
  const Reflection shader = Reflect(Pixel("exece; kills_gt oC1, c0.x"));
  const Key key{.expansion = Expansion::kPoints,
                .samples = 4,
                .alpha_to_mask = true,
                .alpha_test_tolerance = true,
                .early_tests = true,
                .sample_shading = true,
                .exact_interpolation = true,
                .depth = Depth::kHalved};
  EXPECT_EQ(Normalize(key, shader), Normalize({}, shader));
}

}  // namespace
}  // namespace spvs::test
