// What known textures and byte orders do to a module, and how few variants Normalize leaves of them.
#include <cstdint>
#include <random>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "frontend-microcode/translator/translation.h"
#include "spv_structurize/xenos_hosts.h"

namespace spvs::test {
namespace {

using namespace xenos;

constexpr uint32_t kIdentitySwizzle = 0b011'010'001'000 << 1;
constexpr uint32_t kTrilinear = 1U << 19 | 1U << 21 | 1U << 23;
constexpr TextureWords kColorTexture{2, 6, 0, kIdentitySwizzle | kTrilinear, 0, 1U << 9};

Key Knowing(const TextureWords& words) {
  Key key;
  key.SetTexture(3, words);
  return key;
}

TEST(KnownTextures, AnOrdinaryOneIsOneSampleAndReadsNoBuffer) {
  const Shader shader = Pixel("exece; tfetch2D r0, r0.xy, tf3; mov oC0, r0");
  for (const Host& host : {Host{}, XeniaHost()}) {
    const Translation known = Translate(shader, Knowing(kColorTexture), host);
    EXPECT_EQ(known.Count("OpImageSample"), 1);
    EXPECT_FALSE(known.Has("Bias"));
  }
  const Translation known = Translate(shader, Knowing(kColorTexture));
  EXPECT_FALSE(known.Has("OpBranch") || known.Has("OpFunctionCall") || known.Has("OpAccessChain"));
}

TEST(KnownTextures, AddressesSizesAndWrappingAreNotInTheKey) {
  TextureWords other = kColorTexture;
  other[0] |= 0xFFFFFC00;
  other[1] |= 0xFFFFFFC0;
  other[2] = 0x12345678;
  other[4] |= 0x3FC;
  other[5] |= 0xFFFFF9FF;
  EXPECT_EQ(Knowing(other), Knowing(kColorTexture));
}

TEST(KnownTextures, TheDimensionCountsOnlyForInstructionsThatAskForIt) {
  const auto variants = [](const char* fetch) {
    const Reflection reflection = Reflect(Pixel(std::string("exece;") + fetch + "; mov oC0, r0"));
    std::unordered_set<Key, KeyHash> keys;
    for (uint32_t dimension = 0; dimension < 4; ++dimension) {
      for (const uint32_t size : {5U, 77U, 8192U, 0x123456U})
        keys.insert(Normalize(Knowing({2, 6, size, kIdentitySwizzle, 0, dimension << 9}), reflection));
    }
    return keys.size();
  };
  EXPECT_EQ(variants("tfetch2D r0, r0.xy, tf3"), 1);
  EXPECT_EQ(variants("tfetch3D r0, r0.xyz, tf3"), 2);  // A volume, or a stack.
  EXPECT_EQ(variants("tfetch1D r0, r0.x, tf3"), 3);    // One row, several rows, or a 2D texture.
}

TEST(PreparedTextures, PromisesRemoveTheSecondViewAndTheCurve) {
  const Shader shader = Pixel("exece; tfetch2D r0, r0.xy, tf3; mov oC0, r0");
  const Host host{.prepares_textures = true};
  EXPECT_TRUE(Translate(shader, {.linear_textures = ~8U}, host).Has("Trunc"));
  const Translation promised = Translate(shader, {.signed_textures = ~8U, .linear_textures = 8}, host);
  EXPECT_FALSE(promised.Has("Trunc"));
  EXPECT_EQ(promised.Count("OpImageSample"), 1);
}

TEST(KnownTextures, FormatsThatDecodeAlikeShareAVariant) {
  const Reflection reflection = Reflect(Pixel("exece; tfetch2D r0.xyz_, r0.xy, tf3; mov oC0, r0"));
  const auto normal = [&](uint32_t word, uint32_t flipped_bits) {
    TextureWords words = kColorTexture;
    words[word] ^= flipped_bits;
    return Normalize(Knowing(words), reflection);
  };
  const Key usual = normal(0, 0);
  for (const uint32_t format : {3, 4, 7, 15, 26}) EXPECT_EQ(normal(1, 6 ^ format), usual) << format;
  EXPECT_EQ(normal(0, 3U << 8), usual) << "the sign of an unused lane";
  EXPECT_EQ(normal(3, 6U << 10), usual) << "the swizzle of an unused lane";
  EXPECT_EQ(normal(3, 1U << 23 | 3U << 25), usual) << "the mip filter and anisotropy";
  EXPECT_NE(normal(0, 3U << 2), usual) << "gamma in a lane that is used";
  EXPECT_NE(normal(1, 6 ^ 2), usual) << "a format of one component";

  Key with_others = Knowing(kColorTexture);
  with_others.SetTexture(4, kColorTexture);
  with_others.SetVertexByteOrder(95, 2);
  EXPECT_EQ(Normalize(with_others, reflection), usual);
}

TEST(KnownTextures, KeysThatNormalizeAlikeGiveOneModuleAndOthersSeldomDo) {
  const Shader shader = Pixel("exece; tfetch2D r0.x_y_, r0.xy, tf3; mov oC0, r0");
  const Reflection reflection = Reflect(shader);
  Translator translator;
  std::mt19937 random(5);
  std::unordered_map<Key, std::vector<uint32_t>, KeyHash> modules;
  std::set<std::vector<uint32_t>> distinct;
  for (int i = 0; i < 2000; ++i) {
    const auto word = [&] { return static_cast<uint32_t>(random()); };
    const Key key = Knowing({word(), word(), word(), word() & ~0x0607E000, word() & 0x1003, 1U << 9});
    std::vector<uint32_t> words;
    ASSERT_TRUE(translator.Translate(shader, key, words));
    const Key normal = Normalize(key, reflection);
    ASSERT_EQ(Normalize(normal, reflection), normal);
    const auto [known, is_new] = modules.try_emplace(normal);
    if (is_new) {
      ASSERT_TRUE(translator.Translate(shader, normal, known->second));
    }
    ASSERT_EQ(known->second, words);
    distinct.insert(words);
  }
  EXPECT_GE(distinct.size(), modules.size() * 9 / 10);
}

TEST(KnownTextures, AHookSeesTheLanesThatTheShaderDrops) {
  const Shader shader = Pixel("exece; tfetch2D r0.x___, r0.xy, tf3; mov oC0, r0");
  EXPECT_EQ(Reflect(shader).texture_lanes[3], 1);
  Host host;
  host.after_texture.run = [](void*, Emitter&, bool, Fetch&) {};
  EXPECT_EQ(Translator(host).Reflect(shader)->texture_lanes[3], 15);
}

TEST(PreparedTextures, NeedTextureConstants) {
  EXPECT_TRUE(IsRefused(Pixel("exece; mov oC0, r0"), "prepares_textures", {},
                        {.has_texture_constants = false, .prepares_textures = true}));
}

TEST(KnownByteOrders, StayInTheKeyOnlyWhereGuestMemoryIsRead) {
  const Shader shader = Vertex("exece; vfetch_full r1, r0.x, vf1, DataFormat=FMT_32_FLOAT; mov oPos, r1");
  Key key;
  key.SetVertexByteOrder(94, 1);
  key.SetVertexByteOrder(94, 2);
  key.SetVertexByteOrder(95, 3);
  const Key normal = Normalize(key, Reflect(shader));
  EXPECT_EQ(normal.VertexByteOrder(94), 2);
  EXPECT_EQ(normal.VertexByteOrder(95), std::nullopt);
  EXPECT_LT(Translate(shader, normal).Count("OpSelect"), Translate(shader).Count("OpSelect"));
  const Reflection of_attributes = *Translator({.vertex_source = VertexSource::kAttributes}).Reflect(shader);
  EXPECT_EQ(Normalize(key, of_attributes).VertexByteOrder(94), std::nullopt);
}

}  // namespace
}  // namespace spvs::test
