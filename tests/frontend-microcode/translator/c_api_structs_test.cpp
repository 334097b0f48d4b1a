// The C API's hosts, files, listings and tessellation, each against the C++ API.
#include <cstddef>
#include <cstring>
#include <memory>
#include <tuple>

#include "frontend-microcode/files/file_writers.h"
#include "frontend-microcode/translator/translation.h"
#include "io/failure.h"
#include "spv_structurize/xenos_c_api.h"
#include "spv_structurize/xenos_hosts.h"
#include "spv_structurize/xenos_tessellation.h"
#include "spv_structurize/xenos_textures.h"

namespace spvs::test {
namespace {

using tools::Unwrap;
using Words = std::vector<uint32_t>;

Words Copy(spvs_words words) { return {words.data, words.data + words.count}; }

class XenosC : public testing::Test {
 protected:
  static constexpr const char* kPixel =
      "def c255, 1, 2, 3, 4\ncexec b129; tfetch2D r0, r0.xy, tf4; exece; mad oC0, r0, c255, c7";

  XenosC() { Use(spvs_xenos_default_host()); }

  void Use(const spvs_xenos_host& host) {
    context_.reset(spvs_xenos_context_create(SPVS_C_API_VERSION, &host));
  }
  spvs_xenos_context* context() const { return context_.get(); }
  std::string Error() const { return spvs_xenos_context_error(context()); }

  spvs_xenos_shader Assembled(const char* listing) const {
    spvs_xenos_shader shader{};
    EXPECT_EQ(spvs_xenos_assemble(context(), listing, SPVS_XENOS_UNKNOWN_STAGE, &shader), SPVS_OK) << Error();
    return shader;
  }

  Words Translated(const spvs_xenos_shader& shader, const spvs_xenos_key* key = nullptr) const {
    spvs_words output{};
    EXPECT_EQ(spvs_xenos_translate(context(), &shader, key, &output, nullptr), SPVS_OK) << Error();
    return Copy(output);
  }

 private:
  std::unique_ptr<spvs_xenos_context, void (*)(spvs_xenos_context*)> context_{nullptr,
                                                                              spvs_xenos_context_destroy};
};

TEST_F(XenosC, KnowsAndPreparesTexturesAsCppDoes) {
  const xenos::TextureWords words{0x3FE, 6, 0x7E03F, 0x280D10, 0x5000, 0x200};
  spvs_xenos_key c_key = spvs_xenos_default_key();
  spvs_xenos_set_texture(&c_key, 4, words.data());
  spvs_xenos_set_vertex_byte_order(&c_key, 95, 2);
  xenos::Key key;
  key.SetTexture(4, words);
  key.SetVertexByteOrder(95, 2);
  EXPECT_EQ(spvs_xenos_hash_key(&c_key), Hash(key));
  EXPECT_EQ(Translated(Assembled(kPixel), &c_key), Translate(*xenos::Assemble(kPixel), key).words);

  EXPECT_EQ(std::to_array(spvs_xenos_prepare_texture(words.data()).words),
            xenos::PrepareTexture(words).words);
  spvs_xenos_host host = spvs_xenos_default_host();
  host.prepares_textures = 1;
  Use(host);
  EXPECT_EQ(Translated(Assembled(kPixel)),
            Translate(*xenos::Assemble(kPixel), {}, {.prepares_textures = true}).words);
}

TEST_F(XenosC, ReadyMadeHostsAreThoseOfCpp) {
  const spvs_xenos_xenia_device device{128 << 20, 0, 0};
  const std::pair<spvs_xenos_host, xenos::Host> hosts[] = {
      {spvs_xenos_xenia_host(nullptr), xenos::XeniaHost()},
      {spvs_xenos_xenia_host(&device), xenos::XeniaHost({128 << 20, false, false})},
      {spvs_xenos_recompiler_host(0), xenos::RecompilerHost()}};
  for (const auto& [c_host, host] : hosts) {
    Use(c_host);
    for (const char* listing :
         {kPixel, "exece; vfetch_full r1, r0.x, vf0, DataFormat=FMT_32_FLOAT; mul oPos, r1, c9"}) {
      EXPECT_EQ(Translated(Assembled(listing)), Translate(Unwrap(xenos::Assemble(listing)), {}, host).words);
    }
  }
}

TEST_F(XenosC, ZerosInTheMembersThatVersion1LackedMeanWhatItDid) {
  const spvs_xenos_host whole = spvs_xenos_default_host();
  spvs_xenos_host host{};
  std::memcpy(&host, &whole, offsetof(spvs_xenos_host, before_texture));
  spvs_xenos_key usual = spvs_xenos_default_key();
  usual.alpha_test = 4;
  spvs_xenos_key key{};
  std::memcpy(&key, &usual, offsetof(spvs_xenos_key, rounding_mode_rtz));
  Use(host);
  EXPECT_EQ(Translated(Assembled(kPixel), &key),
            Translate(Unwrap(xenos::Assemble(kPixel)), {.alpha_test = xenos::Compare::kGreater}).words);
  EXPECT_EQ(spvs_xenos_context_create(1, nullptr), nullptr);
}

TEST_F(XenosC, RefusesMembersOfALaterVersion) {
  spvs_words output{};
  spvs_xenos_shader shader = Assembled(kPixel);
  spvs_xenos_key key = spvs_xenos_default_key();
  key.room[7] = 1;
  EXPECT_EQ(spvs_xenos_translate(context(), &shader, &key, &output, nullptr), SPVS_ERROR_INVALID_ARGUMENT);
  shader.room[0] = 1;
  EXPECT_EQ(spvs_xenos_translate(context(), &shader, nullptr, &output, nullptr), SPVS_ERROR_INVALID_ARGUMENT);
  spvs_xenos_host host = spvs_xenos_default_host();
  host.draw.room[0].is_placed = 1;
  Use(host);
  shader = Assembled(kPixel);
  EXPECT_EQ(spvs_xenos_translate(context(), &shader, nullptr, &output, nullptr), SPVS_ERROR_INVALID_ARGUMENT);
  EXPECT_TRUE(Error().contains("newer library"));
}

TEST_F(XenosC, ReadsFilesAndListsTheirShaders) {
  const FileBytes damaged = {0x10, 0x2A, 0x11, 0};
  const FileBytes bytes = Join(
      {damaged, FileBytes(40), WriteContainer(SampleVertexShader()), WriteContainer(SamplePixelShader())});
  const xenos::ShaderFile expected = Unwrap(xenos::ReadShaderFile(bytes));
  spvs_xenos_host host = spvs_xenos_default_host();
  host.names = 1;
  Use(host);
  spvs_xenos_file file{};
  ASSERT_EQ(spvs_xenos_read_file(context(), bytes.data(), bytes.size(), nullptr, &file), SPVS_OK);
  EXPECT_EQ(file.kind, SPVS_XENOS_FILE_CONTAINERS);
  ASSERT_EQ(file.damaged_count, 1);
  EXPECT_EQ(file.damaged[0].message, expected.damaged.at(0).message);
  ASSERT_EQ(file.shader_count, 2);
  for (size_t i = 0; i < 2; ++i) {
    const spvs_xenos_stored_shader& got = file.shaders[i];
    const xenos::StoredShader& stored = expected.shaders.at(i);
    EXPECT_EQ(std::tie(got.hash, got.container_hash, got.offset, got.container_size),
              std::tie(stored.hash, stored.container_hash, stored.offset, stored.container_size));
    EXPECT_EQ(Translated(got.shader), Translate(stored.shader, {}, {.names = true}).words);
    const char* listing = "";
    ASSERT_EQ(spvs_xenos_disassemble(context(), &got.shader, &listing), SPVS_OK);
    EXPECT_EQ(listing, Unwrap(xenos::Disassemble(stored.shader)));
  }

  const spvs_xenos_file_hints hints{.name = "a.ucode.frag"};
  EXPECT_EQ(spvs_xenos_read_file(context(), "exece", 5, nullptr, &file), SPVS_ERROR_MALFORMED);
  ASSERT_EQ(spvs_xenos_read_file(context(), "exece", 5, &hints, &file), SPVS_OK);
  EXPECT_EQ(file.shaders[0].shader.stage, SPVS_XENOS_PIXEL);
  EXPECT_EQ(spvs_xenos_role_of_file("Sky.updb"), SPVS_XENOS_ROLE_BYPRODUCT);
}

TEST_F(XenosC, ReflectsLiteralsAndLetsAHostVerifyATranslation) {
  const spvs_xenos_shader shader = Assembled(kPixel);
  spvs_xenos_reflection reflection{};
  ASSERT_EQ(spvs_xenos_reflect(context(), &shader, &reflection), SPVS_OK);
  ASSERT_EQ(reflection.float_literal_count, 1);
  EXPECT_EQ(reflection.float_literals[0].bits[1], 0x40000000);

  spvs_words bare{};
  ASSERT_EQ(spvs_xenos_translate_unstructured(context(), &shader, nullptr, &bare), SPVS_OK);
  const Words output = Translated(shader);
  spvs_context* const checker = spvs_context_create(SPVS_C_API_VERSION);
  EXPECT_EQ(spvs_check(checker, bare), SPVS_ERROR_CHECK_FAILED);
  EXPECT_EQ(spvs_verify(checker, bare, {output.data(), output.size()}), SPVS_OK);
  spvs_context_destroy(checker);
}

TEST_F(XenosC, AppliesAVertexDeclaration) {
  spvs_xenos_shader shader = Assembled("exece; vfetch_full r1, r0.x, vf0; mov oPos, r1");
  const spvs_xenos_vertex_element element{1, 3, 1};
  shader.vertex_elements = &element;
  shader.vertex_element_count = 1;
  const spvs_xenos_declared_element declared{94, 26, 7, 2, 3, 1, 1, 0, {2, 1, 0, 3}};
  ASSERT_EQ(spvs_xenos_apply_vertex_declaration(context(), &declared, 1, &shader, &shader), SPVS_OK)
      << Error();
  const char* listing = "";
  ASSERT_EQ(spvs_xenos_disassemble(context(), &shader, &listing), SPVS_OK);
  EXPECT_TRUE(std::string(listing).contains(
      "r1.zyxw, r0.x, vf1, Offset=2, DataFormat=FMT_16_16_16_16, Stride=7, Signed=true\n"))
      << listing;
}

TEST_F(XenosC, ChoosesTessellationAndMakesItsStages) {
  constexpr uint32_t kIndicesOf32Bits = 1 << 11;
  const spvs_xenos_tessellation_registers adaptive_quad_patches{0x12 | kIndicesOf32Bits, 1, 2};
  spvs_xenos_key key = spvs_xenos_default_key();
  ASSERT_EQ(spvs_xenos_choose_tessellation(context(), &adaptive_quad_patches, &key), SPVS_OK);
  EXPECT_EQ(key.domain, SPVS_XENOS_DOMAIN_QUAD_PATCH);
  EXPECT_EQ(key.tessellation_mode, SPVS_XENOS_TESSELLATION_ADAPTIVE);
  spvs_xenos_tessellation_stages stages{};
  ASSERT_EQ(spvs_xenos_make_tessellation_stages(context(), &key, &stages), SPVS_OK);
  const xenos::TessellationStages expected = Unwrap(xenos::MakeTessellationStages(
      {.domain = xenos::Domain::kQuadPatch, .tessellation_mode = xenos::TessellationMode::kAdaptive}));
  EXPECT_EQ(Copy(stages.vertex), expected.vertex);
  EXPECT_EQ(Copy(stages.control), expected.control);
  EXPECT_EQ(stages.patch_control_points, 4);
}

}  // namespace
}  // namespace spvs::test
