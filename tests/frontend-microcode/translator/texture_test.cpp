#include <cstdint>
#include <string>

#include "frontend-microcode/translator/translation.h"

namespace spvs::test {
namespace {

using xenos::Host;
using xenos::Key;

// The descriptors in order: "3a 3A" is tf3's unsigned and signed 2D arrays, and "3:3337" a sampler's fields.
std::string DescriptorsOf(const xenos::Shader& shader, const Host& host) {
  const auto reflection = xenos::Translator(host).Reflect(shader);
  if (!reflection) return reflection.error().message;
  std::string text;
  for (const xenos::TextureInfo& image : reflection->textures)
    text += std::to_string(image.fetch_constant) +
            (image.is_signed ? "FAVC" : "favc")[static_cast<int>(image.view)] + ' ';
  for (const xenos::SamplerInfo& s : reflection->samplers) {
    text += std::to_string(s.fetch_constant) + ':';
    for (const xenos::Filter filter : {s.mag_filter, s.min_filter, s.mip_filter})
      text += std::to_string(static_cast<int>(filter));
    text += std::to_string(s.anisotropy) + ' ';
  }
  return text;
}

xenos::Shader EveryKindOfUse() {
  return Pixel(
      R"(tfetch2D r6.01__, r0.xy, tf9; tfetch3D r1, r0.xyz, tf1; tfetch1D r2, r0.x, tf1, MagFilter=point
                  getCompTexLOD2D r3.x___, r0.xy, tf4; getWeights2D r4, r0.xy, tf8
                  exece; add r1, r1, r2; mad oC0, r1, r3, r4)");
}

TEST(Textures, ArraysAreSharedAndNumberedAsInXenia) {
  EXPECT_EQ(DescriptorsOf(EveryKindOfUse(), {}), "9f 9F 1v 1V 1a 1A 1f 1F 9:3337 1:3337 1:0337 ");
  const Host host{.binds_arrays = true};
  EXPECT_EQ(DescriptorsOf(EveryKindOfUse(), host), "1a 1A 1v 1V 4a 4A 1:3337 1:0337 4:3317 ");
  EXPECT_TRUE(Translate(EveryKindOfUse(), {}, host).Has("Binding 7"));
}

TEST(Textures, WithoutFetchConstantsQueriesHaveImagesAndNoneIsSigned) {
  const Host host{.has_texture_constants = false};
  EXPECT_EQ(DescriptorsOf(EveryKindOfUse(), host), "9f 1v 1f 4f 8f 9:3337 1:3337 1:0337 ");
  EXPECT_FALSE(Translate(EveryKindOfUse(), {}, host).Has("_ptr_Uniform_"));
  EXPECT_TRUE(
      IsRefused(Pixel("exece; getBCF2D r0, r0.xy, tf0; mov oC0, r0"), "slot 1: getBCF needs", {}, host));
}

TEST(Textures, AnisotropyIsOffWithoutAComputedLevel) {
  const std::string fetches = R"(exece; tfetch2D r1, r0.xy, tf0, AnisoFilter=max4to1
      tfetch2D r1, r0.xy, tf0, UseComputedLOD=false; tfetch2D r1, r0.xy, tf0, UseRegisterGradients=true)";
  EXPECT_EQ(DescriptorsOf(Pixel(fetches), {}), "0f 0F 0:3333 0:3330 0:3337 ");
  EXPECT_EQ(DescriptorsOf(Vertex(fetches), {}), "0f 0F 0:3330 0:3337 ");
}

TEST(Textures, SamplersByFetchConstantHaveNoOverrides) {
  Host host{.texture_source = xenos::TextureSource::kBindless};
  host.draw.sampler_indices = {16};
  EXPECT_TRUE(DescriptorsOf(EveryKindOfUse(), host).ends_with("1F 9:3337 1:3337 "));
}

TEST(Textures, APlainTextureHasOneSampleAndNoDecoding) {
  const xenos::Shader shader =
      Pixel("exece; tfetch2D r0, r0.xy, tf5, MagFilter=linear, MinFilter=linear; mov oC0, r0");
  const Translation plain = Translate(shader, {.plain_textures = 1U << 5});
  EXPECT_EQ(plain.Count("OpImageSample"), 1);
  EXPECT_FALSE(plain.Has("OpSelect") || plain.Has("OpBranchConditional") || plain.Has("Private"));
  EXPECT_EQ(Translate(shader, {.plain_textures = ~(1U << 5)}).words, Translate(shader).words);

  const Key normal = Normalize({.plain_textures = 0xFF}, Reflect(shader));
  EXPECT_EQ(normal.plain_textures, 1U << 5);
  EXPECT_EQ(normal.signed_textures, 0);
  EXPECT_EQ(Translate(shader, normal).words, plain.words);
}

TEST(Textures, EveryKindOfFetchIsValidWhereTheHostsChoicesMeet) {
  std::string listing = "setGradientH r0.xyz; setGradientV r0.zyx;";
  for (const char* fetch :
       {"tfetch1D r0, r0.x", "tfetch1D r0, r0.xy", "tfetch2D r0, r0.xy", "tfetch3D r0, r0.xyz",
        "tfetchCube r0, r0.xyz", "getWeights1D r0, r0.x", "getWeights3D r0, r0.xyz"}) {
    listing += fetch + std::string(", tf31;");
    listing += fetch + std::string(", tf2, UnnormalizedTextureCoords=true, UseRegisterGradients=true;");
  }
  for (uint32_t choice = 0; choice < 4; ++choice) {
    Host host{.texture_source = static_cast<xenos::TextureSource>(choice % 2),
              .resolution_scale = {2, 3},
              .binds_arrays = choice != 1,
              .texture_swizzle = static_cast<xenos::TextureSwizzle>(choice / 2),
              .has_texture_constants = choice != 3};
    host.draw.scaled_textures = {4};
    host.draw.texture_signs = {16};
    host.draw.texture_swizzles = {48};
    host.draw.image_indices = {{{128}, {256}, {384}, {512}}};
    const xenos::Shader shader =
        choice == 2 ? Vertex(listing + "exece; mov oPos, r0") : Pixel(listing + "exece; mov oC0, r0");
    EXPECT_NO_THROW(Translate(shader, {}, host)) << choice;
  }
}

TEST(Textures, AnUnknownPlaceForTheSwizzleIsRefused) {
  EXPECT_TRUE(IsRefused(EveryKindOfUse(), "texture swizzle is 2", {},
                        {.texture_swizzle = static_cast<xenos::TextureSwizzle>(2)}));
}

}  // namespace
}  // namespace spvs::test
