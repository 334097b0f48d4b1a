// --host, --key, --fixed-stages and --names, each against the library called with the same structs.
#include "io/files.h"
#include "spv_structurize/xenos_files.h"
#include "spv_structurize/xenos_hosts.h"
#include "spv_structurize/xenos_tessellation.h"
#include "tools/cli/cli_fixture.h"

namespace spvs::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using tools::Unwrap;

std::string Translated(const char* path, const xenos::Key& key, const xenos::Host& host) {
  const xenos::ShaderFile file = Unwrap(xenos::ReadShaderFile(tools::ReadFile(path), {path}));
  std::vector<uint32_t> words;
  Unwrap(xenos::Translator(host).Translate(file.shaders.at(0).shader, key, words));
  return std::string(tools::AsChars(words));
}

TEST_F(Cli, TakesReadyMadeHostsByName) {
  EXPECT_EQ(Run("blur.ucode.bin.frag --host xenia -o -").out,
            Translated(kPixelShader, {}, xenos::XeniaHost()));
  EXPECT_EQ(Run("blur.ucode.bin.frag --host recompiler -o -").out,
            Translated(kPixelShader, {}, xenos::RecompilerHost()));
  EXPECT_EQ(Run("blur.ucode.bin.frag --names -o -").out, Translated(kPixelShader, {}, {.names = true}));
  EXPECT_THAT(Run("blur.ucode.bin.frag --host xena -o -"),
              Exits(1, "xena: no such file, and not default, xenia"));
}

TEST_F(Cli, ReadsAHostAndAKey) {
  Write("host.json", R"({"base": "xenia", "spirv_version": "0x10500", "pixel_textures": {"set": 5},
                         "constant_source": "kBufferAddresses", "resolution_scale": [2, 3],
                         "draw": {"alpha_test": null, "gamma_mask": {"offset": 200, "bit": 4}}})");
  Write("key.json",
        R"({"alpha_test": "greater_equal", "features": {"demote": false}, "signed_textures": 0})");
  xenos::Host host = xenos::XeniaHost();
  host.spirv_version = 0x10500;
  host.pixel_textures.set = 5;
  host.constant_source = xenos::ConstantSource::kBufferAddresses;
  host.resolution_scale = {2, 3};
  host.draw.alpha_test = {};
  host.draw.gamma_mask = {200, 4};
  const xenos::Key key{
      .signed_textures = 0, .alpha_test = xenos::Compare::kGreaterEqual, .features = {.demote = false}};
  const Ran ran = Run("blur.ucode.bin.frag --host host.json --key key.json -o -");
  EXPECT_THAT(ran, SucceedsQuietly());
  EXPECT_EQ(ran.out, Translated(kPixelShader, key, host));

  EXPECT_THAT(Run("blur.ucode.bin.frag --host host.json --target-env vulkan1.1 -o -"),
              Exits(1, "at most 0x10300"));
  EXPECT_THAT(Run("blur.ucode.bin.frag --key key.json -o key.json"), Exits(1, "would destroy an input"));
  Write("known.json", R"({"c1": [0.375, 1, 2, 3]})");
  EXPECT_THAT(Run("blur.ucode.bin.frag --key key.json --constants known.json --emit=spvasm").out,
              AllOf(HasSubstr(" 0.375\n"), HasSubstr("OpKill")));
}

TEST_F(Cli, FindsAHostsHooksBesideItsFile) {
  Write("host/hooks.frag",
        "#version 450\nvoid xenos_epilogue(inout vec4 oC0) { oC0.a = 0.625; }\nvoid main() {}\n");
  ASSERT_EQ(Shell("glslangValidator -V --keep-uncalled host/hooks.frag -o host/hooks.spv").status, 0);
  Write("host/host.json", R"({"pixel_hooks": "hooks.spv"})");
  EXPECT_THAT(Run("blur.ucode.bin.frag --host host/host.json --names --emit=spvasm").out,
              HasSubstr(" 0.625\n"));
  EXPECT_THAT(Run("blur.ucode.bin.frag --host host/host.json -o host/hooks.spv"),
              Exits(1, "would destroy an input"));
}

TEST_F(Cli, NamesTheMemberThatIsWrong) {
  const std::tuple<const char*, const char*, const char*> cases[] = {
      {"key", R"({"alpha_tset": 1})", "there is no member \"alpha_tset\""},
      {"key", R"({"features": {"demote": 1}})", "features.demote: expected true or false"},
      {"key", R"({"domain": "line"})", R"(domain: expected one of "none", "triangle")"},
      {"key", R"({"color_exponents": [0, 0, 200, 0]})",
       "color_exponents[2]: must be a whole number from -128"},
      {"key", R"({"user": [1]})", "user: expected an array of 4"},
      {"key", "[]", "expected an object"},
      {"host", R"({"base": 1})", "base: expected default"},
      {"host", R"({"draw": {"bools": {"bit": 1}}})",
       "draw.bools: expected null, or an object with \"offset\""},
      {"host", R"({"draw": {"image_indices": [null, null, {"offset": 0, "size": 4}, null]}})",
       "draw.image_indices[2]: there is no member \"size\""},
      {"host", R"({"attributes": [{"semantic": {"usage": "colour"}}]})", "attributes[0].semantic.usage: "},
      {"host", R"({"prologue": "a"})", "prologue: a file cannot hold a function"},
      {"host", R"({"pixel_hooks": "missing.spv"})", "pixel_hooks: missing.spv: "}};
  for (const auto& [option, json, message] : cases) {
    Write("in.json", json);
    EXPECT_THAT(Run(fmt::format("blur.ucode.bin.frag --{} in.json -o out.spv", option)),
                Exits(1, fmt::format("in.json: {}", message)));
  }
}

TEST_F(Cli, TakesAKeyWhoseFeaturesAreNewerThanTheValidator) {
  Write("key.json", R"({"features": {"quad_derivatives": true}})");
  Write("a.ucode.frag", "exece\nsetp_gt r1._, r0.x\n(p0) tfetch2D r1, r0.xy, tf0\nmov oC0, r1\n");
  EXPECT_EQ(Run("a.ucode.frag --key key.json -o out.spv").status, 0);
  EXPECT_THAT(Read("out.spv"), HasSubstr("SPV_KHR_quad_control"));
}

TEST_F(Cli, WritesTheFixedStagesOfATessellatedDraw) {
  Write("key.json", R"({"domain": "quad_patch", "tessellation_mode": "adaptive"})");
  const xenos::Key key{.domain = xenos::Domain::kQuadPatch,
                       .tessellation_mode = xenos::TessellationMode::kAdaptive};
  const xenos::TessellationStages stages = Unwrap(xenos::MakeTessellationStages(key));
  ASSERT_THAT(Run("transform.ucode.bin.vert --key key.json --fixed-stages out -o out/"), SucceedsQuietly());
  EXPECT_EQ(Read("out/tessellation.vert.spv"), tools::AsChars(stages.vertex));
  EXPECT_EQ(Read("out/tessellation.tesc.spv"), tools::AsChars(stages.control));
  EXPECT_EQ(Read("out/transform.ucode.bin.vert.spv"), Translated(kVertexShader, key, {}));
  EXPECT_THAT(Run("--key key.json --fixed-stages alone"), SucceedsQuietly());
  EXPECT_TRUE(IsValid("alone/tessellation.tesc.spv"));
  EXPECT_THAT(Run("--fixed-stages out"), Exits(1, "needs a --key"));
}

}  // namespace
}  // namespace spvs::test
