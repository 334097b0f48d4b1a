#include "frontend-microcode/translator/translation.h"
#include "spv_structurize/xenos_hosts.h"

namespace spvs::test {
namespace {

using xenos::RegisterSet;

xenos::Shader NamedPixelShader() {
  xenos::Shader shader = Pixel(R"(tfetch2D r2, r1.xy, tf3; maxas r0._, r1.z
                                  loop i16, Done; label Body
                                  cexec b129; mad r2, r2, c5, c9
                                  exec; add r2, r2, c[20+a0]
                                  endloop i16, Body; label Done
                                  exece; mov oC1, r2; maxs oDepth.x, r2.x)");
  shader.interpolators = {{{1, {xenos::Usage::kTexCoord, 2}}}};
  shader.variables = {{"Albedo", RegisterSet::kSampler, 3, 1},
                      {"World", RegisterSet::kFloat, 4, 4},
                      {"Bones", RegisterSet::kFloat, 20, 60},
                      {"Fog", RegisterSet::kBool, 129, 1},
                      {"Taps", RegisterSet::kLoop, 16, 1}};
  return shader;
}

void ExpectNames(const Translation& module, std::initializer_list<std::string> names) {
  for (const std::string& name : names) EXPECT_TRUE(module.Has('"' + name + '"')) << name;
}

TEST(XenosNames, CoverRegistersConstantsTexturesAndVariables) {
  ExpectNames(Translate(NamedPixelShader(), {}, {.names = true}),
              {"r2", "a0", "c5_World_1", "c9", "c20_Bones_0_indexed", "b129_Fog", "i16_Taps", "tf3_Albedo_2d",
               "tf3_Albedo_2d_signed", "tf3_Albedo_sampler", "pixel_floats", "fetch_constants",
               "in_r1_texcoord2", "oC1", "oDepth"});
  xenos::Host bindless = xenos::RecompilerHost();
  bindless.names = true;
  ExpectNames(Translate(NamedPixelShader(), {}, bindless), {"tf3_Albedo_2d", "textures_2d", "samplers"});
}

TEST(XenosNames, CoverAVertexShadersInputsAndOutputs) {
  xenos::Shader shader = Vertex("exece; vfetch_full r1, r0.x, vf0; mul r3, r1, c0; mov oPos, r3; mov o2, r1");
  shader.vertex_elements = {{1, {xenos::Usage::kNormal, 1}}};
  ExpectNames(Translate(shader, {}, {.names = true}), {"in_normal1", "r3", "oPos", "o2"});
}

TEST(XenosNames, ChangeNothingElse) {
  const std::vector<uint32_t> named = Translate(NamedPixelShader(), {}, {.names = true}).words;
  constexpr uint32_t kOpName = 5;
  std::vector<uint32_t> rest(named.begin(), named.begin() + 5);
  for (size_t at = 5; at < named.size(); at += named[at] >> 16) {
    if ((named[at] & 0xFFFF) != kOpName) rest.insert(rest.end(), &named[at], &named[at] + (named[at] >> 16));
  }
  EXPECT_EQ(rest, Translate(NamedPixelShader()).words);
}

}  // namespace
}  // namespace spvs::test
