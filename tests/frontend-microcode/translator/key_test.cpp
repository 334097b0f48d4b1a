#include <unordered_set>

#include "frontend-microcode/translator/translation.h"

namespace spvs::test {
namespace {

using namespace xenos;

// Differs from the default in every member.
Key BusyKey() {
  Key key{.signed_textures = 0x55555555,
          .interpolator_mask = 0x0F0F,
          .centroid_mask = 0x00FF,
          .parameter_register = 2,
          .register_count = 9,
          .primitive = Primitive::kPoints,
          .position_xy_divided = true,
          .position_z_divided = true,
          .position_w_reciprocal = true,
          .alpha_test = Compare::kGreater,
          .color_exponents = {1, -2, 3, -4},
          .gamma_mask = 15,
          .legacy_arithmetic = false,
          .features = {false, false, true, true, false}};
  for (uint8_t i = 0; i < 16; ++i) {
    key.interpolator_locations[i] = 15 - i;
    key.SetBool(i, i % 3 == 0);
    key.SetLoop(i, 0xAB010203);
  }
  return key;
}

TEST(Key, HashesAndCompares) {
  Key other;
  other.SetBool(200, false);
  const std::unordered_set<Key, KeyHash> keys{Key{}, BusyKey(), other, Key{}};
  EXPECT_EQ(keys.size(), 3);
  EXPECT_NE(Hash(other), Hash(Key{}));
}

TEST(Key, NormalizingDoesNotChangeTheModule) {
  const std::string body =
      R"(cexec b3; add r0, r1, r2; loop i2, end; label top; add r0, r0, r[1+aL]; endloop i2, top
                              label end; tfetch2D r1, r0.xy, tf1; tfetch2D r0, r1.xy, tf2; exece;)";
  for (const Shader& shader : {Vertex(body + "mov oPos, r0; mov o1, r1"),
                               Pixel(body + "mov oC0, r0; mov oC2, r3"), Pixel("exece; mov oC1, r1")}) {
    const Key normal = Normalize(BusyKey(), Reflect(shader));
    EXPECT_NE(normal, BusyKey());
    EXPECT_EQ(Translate(shader, normal).words, Translate(shader, BusyKey()).words);
  }
}

TEST(Key, StateThatAShaderIgnoresNormalizesAway) {
  const Reflection reflection = Reflect(Pixel("exece; mov oC1, r1"));
  Key key{.centroid_mask = 1, .position_z_divided = true, .alpha_test = Compare::kLess, .gamma_mask = 1};
  key.SetBool(128, true);
  EXPECT_EQ(Normalize(key, reflection), Normalize({}, reflection));
}

TEST(Linking, ContainersAgreeOnLocationsBySemantic) {
  Shader vertex = Vertex("exece; mov o0, c0; mov o1, c1; mov o2, c2");
  vertex.interpolators = {{{0, {Usage::kNormal, 0}}, {1, {Usage::kTexCoord, 3}}, {2, {Usage::kColor, 0}}}};
  Shader pixel = Pixel("exece; mad oC0, r0, r1, r2");
  pixel.interpolators = {{{0, {Usage::kColor, 0}}, {1, {Usage::kTexCoord, 3}, true}, {2, {Usage::kFog, 0}}}};
  EXPECT_EQ(Reflect(vertex).interpolators[2].location, Reflect(pixel).interpolators[0].location);
  EXPECT_EQ(Translate(pixel).Count("Centroid"), 1);

  Key vertex_key;
  Key pixel_key;
  LinkInterpolators(Reflect(vertex), Reflect(pixel), vertex_key, pixel_key);
  EXPECT_EQ(vertex_key.interpolator_mask, 0b110);
  EXPECT_EQ(pixel_key.interpolator_mask, 0b011);
  EXPECT_EQ(vertex_key.interpolator_locations[2], 0);
  EXPECT_EQ(pixel_key.interpolator_locations[0], 0);
  EXPECT_EQ(Translate(vertex, vertex_key).Count("Location"), 2);
}

TEST(Features, AreDeclaredOnlyIfTheDeviceHasThem) {
  const Shader shader = Pixel("kills_gt r1._, r0.x; exece; mul oC0, r0, c0");
  const Translation usual = Translate(shader);
  EXPECT_TRUE(usual.Has("OpDemoteToHelperInvocation") && usual.Has("SignedZeroInfNanPreserve") &&
              usual.Has("NoContraction"));
  const Translation plain =
      Translate(shader, {.features = {.demote = false, .signed_zero_inf_nan_preserve = false}});
  EXPECT_EQ(plain.Count("OpCapability"), 1);
  EXPECT_TRUE(plain.Has("OpKill"));
  EXPECT_FALSE(Translate(shader, {.legacy_arithmetic = false}).Has("NoContraction"));
}

}  // namespace
}  // namespace spvs::test
