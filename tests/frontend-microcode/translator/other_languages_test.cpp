// What RecompilerHost gives is fit for SPIRV-Cross.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>

#include "frontend-microcode/translator/translation.h"
#include "io/temporary_folder.h"
#include "spv_structurize/xenos_hosts.h"

namespace spvs::test {
namespace {

using testing::HasSubstr;
using xenos::Usage;

class OtherLanguages : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(SPVS_SPIRV_CROSS)) GTEST_SKIP() << "spirv-cross was not found";
  }

  void Run(const std::string& command) const {
    const std::string line = fmt::format(R"(cd "{}" && {} >log 2>&1)", folder_.path().string(), command);
    const int status = std::system(line.c_str());
    EXPECT_EQ(status, 0) << command << "\n" << tools::ReadTextFile(folder_.path() / "log");
  }

  std::string Convert(const xenos::Shader& shader, const char* options) const {
    tools::WriteFile(folder_.path() / "in.spv", Translate(shader, key_, host_).words);
    Run(fmt::format(R"("{}" in.spv {} --output out)", SPVS_SPIRV_CROSS, options));
    return tools::ReadTextFile(folder_.path() / "out");
  }

  // The result is also compiled again.
  std::string ToHlsl(const xenos::Shader& shader) const {
    const std::string text = Convert(shader, "--hlsl --shader-model 60 --hlsl-enable-compat");
    Run(fmt::format(R"("{}" -D -V -e main -S {} out -o again.spv)", SPVS_GLSLANG,
                    shader.stage == xenos::Stage::kPixel ? "frag" : "vert"));
    return text;
  }

  // Debian 12's SPIRV-Cross has no unbounded arrays in MSL.
  std::string ToMsl(const xenos::Shader& shader) {
    host_.texture_source = xenos::TextureSource::kBound;
    return Convert(shader, "--msl --msl-version 20400");
  }

  tools::TemporaryFolder folder_;
  xenos::Host host_ = xenos::RecompilerHost();
  xenos::Key key_;
};

TEST_F(OtherLanguages, ASkinnedVertexShader) {
  xenos::Shader shader =
      Vertex(R"(vfetch_full r1, r0.x, vf0; vfetch_full r2, r0.x, vf0; vfetch_full r3, r2.x, vf0
      maxas r0._, r2.yy; loop i0, End; label Body; mad r1, r1, c[8+a0], r3; endloop i0, Body; label End
      cexec b2; tfetch2D r1, r1.xy, tf16; exece; mov oPos, r1; mov o0, r2; mov oPts.x, r2)");
  const std::vector<xenos::VertexFetchInfo> fetches = Reflect(shader).vertex_fetches;
  shader.vertex_elements = {{fetches[0].slot, {Usage::kNormal}},
                            {fetches[1].slot, {Usage::kBlendIndices}},
                            {fetches[2].slot, {Usage::kPosition, 1}}};
  const std::string hlsl = ToHlsl(shader);
  EXPECT_THAT(hlsl, testing::ContainsRegex("uint4 [_0-9]+ : TEXCOORD9"));
  EXPECT_THAT(hlsl, HasSubstr("register(t4, space4)"));
  EXPECT_THAT(ToMsl(shader), HasSubstr("[[attribute(9)]]"));
}

TEST_F(OtherLanguages, APixelShaderWithEveryKindOfTexture) {
  host_.bool_source = xenos::BoolSource::kSpecializationConstants;
  const xenos::Shader shader = Pixel(R"(tfetch2D r1, r0.xy, tf0, OffsetX=1; tfetch3D r2, r0.xyz, tf1
      setp_gt r0._, r1.x; (p0) tfetchCube r1, r2.xyz, tf2; kill_gt r0._, r1, c0
      cexec b130; mul r1, r1, r2; exece; mov oC0, r1; mov oDepth.x, r2)");
  const std::string hlsl = ToHlsl(shader);
  for (const char* array : {"[] : register(t0, space0)", "[] : register(t0, space1)",
                            "[] : register(t0, space2)", "[] : register(s0, space3)"}) {
    EXPECT_THAT(hlsl, HasSubstr(array));
  }
  EXPECT_THAT(hlsl, HasSubstr("SPIRV_CROSS_CONSTANT_ID_130"));
  EXPECT_THAT(ToMsl(shader), HasSubstr("[[function_constant(130)]]"));
}

}  // namespace
}  // namespace spvs::test
