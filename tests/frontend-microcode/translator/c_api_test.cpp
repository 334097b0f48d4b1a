#include <algorithm>
#include <memory>
#include <spirv/unified1/spirv.hpp>

#include "frontend-microcode/translator/translation.h"
#include "spv_structurize/xenos_c_api.h"

namespace spvs::test {
namespace {

using Words = std::vector<uint32_t>;

auto Create(const spvs_xenos_host* host = nullptr) {
  return std::unique_ptr<spvs_xenos_context, void (*)(spvs_xenos_context*)>(
      spvs_xenos_context_create(SPVS_C_API_VERSION, host), spvs_xenos_context_destroy);
}

spvs_xenos_shader Bare(const xenos::Shader& shader) {
  return {static_cast<uint32_t>(shader.stage), {shader.microcode.data(), shader.microcode.size()}};
}

Words Copy(spvs_words words) { return {words.data, words.data + words.count}; }

TEST(XenosCApi, GivesWhatTheCppApiGives) {
  xenos::Shader shader =
      Pixel("cexec b129; tfetch2D r0, r0.xy, tf4, MinFilter=point; exece; mad oC0, r0, c255, c7");
  shader.float_literals = {{255, {1, 2, 3, 4}}};
  shader.interpolators = {{{0, {xenos::Usage::kColor, 1}, true}}};
  const spvs_xenos_float_literal literal{255, {1, 2, 3, 4}};
  const spvs_xenos_interpolator interpolator{0, 10, 1, 1};
  spvs_xenos_shader c_shader = Bare(shader);
  c_shader.float_literals = &literal;
  c_shader.float_literal_count = 1;
  c_shader.interpolators = &interpolator;
  c_shader.interpolator_count = 1;
  spvs_xenos_host host = spvs_xenos_default_host();
  host.uses_bindless_textures = 1;
  host.sampler_array = {3, 9};
  spvs_xenos_key key = spvs_xenos_default_key();
  key.alpha_test = 4;
  key.demote = 0;
  const xenos::Key cpp_key{.alpha_test = xenos::Compare::kGreater, .features = {.demote = false}};
  EXPECT_EQ(spvs_xenos_hash_key(&key), xenos::Hash(cpp_key));

  const auto context = Create(&host);
  spvs_xenos_reflection reflection;
  spvs_words output;
  ASSERT_EQ(spvs_xenos_reflect(context.get(), &c_shader, &reflection), SPVS_OK);
  ASSERT_EQ(spvs_xenos_normalize_key(context.get(), &c_shader, &key), SPVS_OK);
  ASSERT_EQ(spvs_xenos_translate(context.get(), &c_shader, &key, &output, nullptr), SPVS_OK);
  EXPECT_EQ(key.interpolator_mask, 1);
  EXPECT_EQ(
      Copy(output),
      Translate(shader, cpp_key, {.texture_source = xenos::TextureSource::kBindless, .sampler_array = {3, 9}})
          .words);
  EXPECT_EQ(Copy(reflection.float_constants), Words{7});
  ASSERT_EQ(reflection.sampler_count, 1);
  EXPECT_EQ(reflection.samplers[0].fetch_constant, 4);
  EXPECT_EQ(reflection.samplers[0].min_filter, SPVS_XENOS_FILTER_POINT);
  ASSERT_EQ(reflection.interpolator_count, 1);
  EXPECT_EQ(reflection.interpolators[0].semantic.usage, 10);
}

TEST(XenosCApi, LinksInterpolators) {
  const xenos::Shader vertex = Vertex("exece; mov o1, c0; mov o5, c1");
  const xenos::Shader pixel = Pixel("exece; mov oC0, r5");
  const spvs_xenos_shader shaders[] = {Bare(vertex), Bare(pixel)};
  spvs_xenos_key keys[] = {spvs_xenos_default_key(), spvs_xenos_default_key()};
  ASSERT_EQ(spvs_xenos_link_interpolators(Create().get(), &shaders[0], &shaders[1], &keys[0], &keys[1]),
            SPVS_OK);
  EXPECT_EQ(keys[0].interpolator_mask, 1 << 5);
  EXPECT_EQ(keys[1].interpolator_locations[5], 0);
}

TEST(XenosCApi, RunsHooks) {
  spvs_xenos_host host = spvs_xenos_default_host();
  host.epilogue.run = [](void*, spvs_xenos_emitter* emitter, uint32_t stage, uint32_t* exports) {
    EXPECT_EQ(stage, SPVS_XENOS_PIXEL);
    const uint32_t width = 32;
    const uint32_t vector[] = {spvs_xenos_emit_type(emitter, ::spv::OpTypeFloat, {&width, 1}), 4};
    const uint32_t type = spvs_xenos_emit_type(emitter, ::spv::OpTypeVector, {vector, 2});
    exports[0] = spvs_xenos_emit_value(emitter, ::spv::OpFNegate, type, {exports, 1});
  };
  const xenos::Shader shader = Pixel("exece; mov oC0, c0");
  const spvs_xenos_shader c_shader = Bare(shader);
  const auto context = Create(&host);
  spvs_words output;
  ASSERT_EQ(spvs_xenos_translate(context.get(), &c_shader, nullptr, &output, nullptr), SPVS_OK);
  EXPECT_EQ(std::ranges::count(Copy(output), 4U << 16 | ::spv::OpFNegate), 1);
}

TEST(XenosCApi, HooksSeeTheKeyTheReflectionAndTheKillFlag) {
  spvs_xenos_host host = spvs_xenos_default_host();
  host.defers_kill = 1;
  host.epilogue.run = [](void*, spvs_xenos_emitter* emitter, uint32_t, uint32_t*) {
    EXPECT_EQ(spvs_xenos_emit_key(emitter).user[1], 7);
    EXPECT_EQ(spvs_xenos_emit_reflection(emitter).float_constants.data[0], 9);
    const uint32_t killed = spvs_xenos_emit_killed(emitter);
    const uint32_t boolean = spvs_xenos_emit_type(emitter, ::spv::OpTypeBool, {});
    spvs_xenos_emit_set_killed(emitter,
                               spvs_xenos_emit_value(emitter, ::spv::OpLogicalNot, boolean, {&killed, 1}));
  };
  spvs_xenos_key key = spvs_xenos_default_key();
  key.user[1] = 7;
  const xenos::Shader shader = Pixel("exece; mov oC0, c9");
  const spvs_xenos_shader c_shader = Bare(shader);
  const auto context = Create(&host);
  spvs_words output;
  ASSERT_EQ(spvs_xenos_translate(context.get(), &c_shader, &key, &output, nullptr), SPVS_OK);
  EXPECT_EQ(std::ranges::count(Copy(output), 4U << 16 | ::spv::OpLogicalNot), 1);
}

TEST(XenosCApi, ReportsErrors) {
  EXPECT_EQ(spvs_xenos_context_create(SPVS_C_API_VERSION + 1, nullptr), nullptr);
  const auto context = Create();
  spvs_xenos_shader shader{};
  spvs_words output{};
  EXPECT_EQ(spvs_xenos_translate(context.get(), &shader, nullptr, &output, nullptr), SPVS_ERROR_MALFORMED);
  EXPECT_STREQ(spvs_xenos_context_error(context.get()), "the microcode is empty");
  shader.microcode.count = 3;
  EXPECT_EQ(spvs_xenos_translate(context.get(), &shader, nullptr, &output, nullptr),
            SPVS_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(spvs_xenos_reflect(context.get(), nullptr, nullptr), SPVS_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(output.data, nullptr);
}

}  // namespace
}  // namespace spvs::test
