// What hooks of both kinds do to the picture.
#include <bit>
#include <cmath>
#include <spirv/unified1/spirv.hpp>

#include "frontend-microcode/hooks/compile.h"
#include "frontend-microcode/rendering/fixture.h"

namespace spvs::test {
namespace {

using xenos::Emitter;
using xenos::Stage;

class HookRendering : public RenderingTest {
 protected:
  void PixelHooks(const std::string& source) { host_.pixel_hooks = CompileHooks(Stage::kPixel, source); }
  void VertexHooks(const std::string& source) { host_.vertex_hooks = CompileHooks(Stage::kVertex, source); }
};

uint32_t Float(Emitter& e) { return e.Type(::spv::OpTypeFloat, {32}); }
uint32_t Floats(Emitter& e, uint32_t count) { return e.Type(::spv::OpTypeVector, {Float(e), count}); }
uint32_t Uint(Emitter& e) { return e.Type(::spv::OpTypeInt, {32, 0}); }

TEST_F(HookRendering, GlslRunsAroundBothStagesAlsoWithDebugInformation) {
  const std::string vertex = R"(
      void xenos_prologue(inout vec4 r0, out vec4 r9) { r0.x = float(2 - gl_VertexIndex); r9 = vec4(100); }
      void xenos_epilogue(inout vec4 o0, const vec4 oPos, out vec4 o1) { o0.z += oPos.z; o1 = vec4(7); })";
  const std::string pixel = R"(
      struct Pair { float scale; float offsets[2]; };
      const Pair kPair = Pair(2, float[](10, 20));
      float total = 1000 + kPair.scale;
      float Sum(float n) { float sum = 0; for (int i = 0; i < n; ++i) { if (i != 2) sum += i; } return sum; }
      void xenos_prologue(out vec4 r5) { total += gl_FragCoord.y; r5 = vec4(Sum(floor(gl_FragCoord.x))); }
      void xenos_epilogue(inout vec4 oC0) { oC0.y = total + kPair.offsets[int(gl_FragCoord.x) & 1]; })";
  vertex_listing_ += "add o0.z, r2, r9";
  for (const auto& [version, options] : {std::pair{0x10000, ""}, {0x10300, "-g"}, {0x10300, "-gV"}}) {
    SCOPED_TRACE(version);
    host_.spirv_version = version;
    host_.vertex_hooks = CompileHooks(Stage::kVertex, vertex, std::string("--keep-uncalled ") + options);
    host_.pixel_hooks = CompileHooks(Stage::kPixel, pixel, std::string("--keep-uncalled ") + options);
    Draw("exece; mov oC0.x, r5; mov oC0.z, r0; mov oC0.w, r1");
    EXPECT_TRUE(Shows(
        [](float x, float y) {
          return Vec4{x * (x - 1) / 2 - (x > 2 ? 2.0F : 0.0F),
                      1002.5F + y + (std::fmod(x, 2.0F) == 0 ? 10.0F : 20.0F), 100.5, 7};
        },
        1e-3F));
  }
}

TEST_F(HookRendering, GlslSeesTheKeyAndTheHostsOwnUniforms) {
  PixelHooks(R"(
      layout(set = 0, binding = 1) uniform Mine { vec4 unused; vec4 second; } mine;
      void xenos_epilogue(inout vec4 oC0, uvec4 key_user, const uint key_alpha_test, bool key_early_tests) {
        oC0 = vec4(key_user.z, key_alpha_test, key_early_tests, mine.second.y);
      })");
  pixel_key_.user[2] = 55;
  pixel_key_.alpha_test = xenos::Compare::kNotEqual;
  state_.pixel_floats[1] = {1, 2, 3, 4};
  Draw("exece; mov oC0, c0");
  EXPECT_TRUE(Shows({55, 5, 0, 2}));
}

TEST_F(HookRendering, GlslCallsTheTranslatorsOwnCode) {
  state_.memory.resize(64);
  state_.memory[60] = 0x01020304;
  PixelHooks(R"(void xenos_epilogue(inout vec4 oC0) {
      const uint word = xenos_guest_word(0xA0000000u + 240u);
      oC0 = vec4(word & 0xFFFF, xenos_swap_bytes(word, 2u) & 0xFFFF, xenos_encode_gamma(vec3(32.5 / 1023)).x,
                 xenos_decode_gamma(vec3(32.0 / 255)).x); })");
  Draw("exece; mov oC0, c0");
  EXPECT_TRUE(Shows({0x0304, 0x0201, 32.0F / 255, 32.0F / 1023}));
}

TEST_F(HookRendering, AnEpilogueThatNamesAnExportDoesNotMakeTheShaderWriteIt) {
  shape_.color_count = 2;
  PixelHooks("void xenos_epilogue(inout vec4 oC0, inout vec4 oC1) { oC0 += oC1 + 1; oC1 = vec4(5); }");
  Draw("exece; mov oC0, c0");
  EXPECT_TRUE(Shows({1, 1, 1, 1}));
  Draw("exece; mov oC0, c0; mov oC1, c0");
  EXPECT_TRUE(Shows({5, 5, 5, 5}, 0, 1));
}

// Columns 0 and 1 are killed, and rows 4 and up write oC1.
constexpr const char* kKillsAndWrites = R"(
    add r1, r0, -c0; kills_gt r2._, -r1.x; setp_gt r2._, r1.y; exece; mov oC0, c0; (p0) mov oC1, c0)";

TEST_F(HookRendering, AKilledPixelReachesAnEpilogueThatAsksForTheFlag) {
  shape_.color_count = 2;
  state_.pixel_floats[0] = {2, 4, 0, 0};
  PixelHooks(R"(void xenos_epilogue(inout vec4 oC0, inout bool killed, uint written_colors) {
      oC0 = vec4(killed, written_colors, 0, 0);
      killed = gl_FragCoord.x > 7; })");
  for (const bool demote : {true, false}) {
    pixel_key_.features.demote = demote;
    Draw(kKillsAndWrites);
    EXPECT_TRUE(Shows([](float x, float y) {
      return x == 7 ? kBackground : Vec4{x < 2 ? 1.0F : 0.0F, y < 4 ? 1.0F : 3.0F, 0, 0};
    }));
  }
}

TEST_F(HookRendering, AnEmitterGetsTheKillFlagTheWrittenColorsTheKeyAndTheReflection) {
  shape_.color_count = 2;
  state_.pixel_floats[0] = {2, 4, 0, 0};
  pixel_key_.user[0] = std::bit_cast<uint32_t>(6.0F);
  host_.defers_kill = true;
  host_.epilogue.run = [](void*, Emitter& e, bool is_pixel_shader, xenos::HookValues& exports) {
    if (!is_pixel_shader) return;
    EXPECT_EQ(e.reflection().color_mask, 3);
    const uint32_t user = e.Constant(::spv::OpConstant, Float(e), {e.key().user[0]});
    const uint32_t written = e.Value(::spv::OpConvertUToF, Float(e), {e.WrittenColors()});
    exports[0] = e.Value(::spv::OpCompositeConstruct, Floats(e, 4), {user, written, user, user});
    e.SetKilled(e.Value(::spv::OpLogicalNot, e.Type(::spv::OpTypeBool, {}), {e.Killed()}));
  };
  Draw(kKillsAndWrites);
  EXPECT_TRUE(
      Shows([](float x, float y) { return x >= 2 ? kBackground : Vec4{6, y < 4 ? 1.0F : 3.0F, 6, 6}; }));
}

TEST_F(HookRendering, AnEmitterCallsTheTranslatorsOwnCode) {
  state_.memory.resize(64);
  state_.memory[60] = 0x05000000;
  state_.pixel_floats[0] = {32.5F / 1023, 0, 1, 0};
  host_.epilogue.run = [](void*, Emitter& e, bool is_pixel_shader, xenos::HookValues& exports) {
    if (!is_pixel_shader) return;
    const auto number = [&](uint32_t n) { return e.Constant(::spv::OpConstant, Uint(e), {n}); };
    const uint32_t word = e.GuestWord(number(240));
    const uint32_t five = e.Value(::spv::OpConvertUToF, Float(e), {e.SwapBytes(word, number(2))});
    const uint32_t rgb = e.Value(::spv::OpVectorShuffle, Floats(e, 3), {exports[0], exports[0], 0, 1, 2});
    exports[0] =
        e.Value(::spv::OpCompositeConstruct, Floats(e, 4), {e.DecodeGamma(e.EncodeGamma(rgb)), five});
  };
  Draw("exece; mov oC0, c0");
  EXPECT_TRUE(Shows({32.0F / 1023, 0, 1, 5}));
}

TEST_F(HookRendering, HooksWrapTextureFetchesAlsoWherePixelsPart) {
  state_.SetTexture(2, CoordinateTexture({.width = 8, .height = 8}));
  state_.SetTexture(3, CoordinateTexture({.width = 8, .height = 8}));
  state_.pixel_floats[0] = {0.125, 0.125, 0, 0};
  state_.pixel_floats[1] = {3, 0, 0, 0};
  PixelHooks(R"(
      void xenos_before_texture(inout vec4 value, uint fetch_constant) { if (fetch_constant == 3) value.xy = value.yx; }
      void xenos_after_texture(inout vec4 value, const uint fetch_constant) { value.z = fetch_constant; })");
  host_.after_texture.run = [](void*, Emitter& e, bool, xenos::Fetch& fetch) {
    fetch.value = e.Value(::spv::OpFAdd, Floats(e, 4), {fetch.value, fetch.value});
  };
  Draw(R"(mul r1, r0, c0; add r2, r0, -c1; setp_gt r2._, r2.x
          (p0) tfetch2D r3, r1.xy, tf2; (!p0) tfetch2D r3, r1.xy, tf3; exece; mov oC0, r3)");
  EXPECT_TRUE(
      Shows([](float x, float y) { return x >= 3 ? Vec4{2 * x, 2 * y, 2, 0} : Vec4{2 * y, 2 * x, 3, 0}; }));
}

// The pixels part within a quad, so those of column 2 run the first fetch too, and those of column 3 the
// second.
TEST_F(HookRendering, ATextureHookHasNoEffectOnPixelsThatSkipTheFetch) {
  state_.SetTexture(2, CoordinateTexture({.width = 8, .height = 8}));
  state_.SetTexture(3, CoordinateTexture({.width = 8, .height = 8}));
  state_.pixel_floats[0] = {0.125, 0.125, 0, 0};
  state_.pixel_floats[1] = {3, 0, 0, 0};
  const char* const listing = R"(mul r1, r0, c0; add r2, r0, -c1; setp_gt r2._, r2.x
      (p0) tfetch2D r3, r1.xy, tf2; (!p0) tfetch2D r3, r1.xy, tf3; exece; mov oC0, r3)";

  PixelHooks(R"(
      float sum = 0;
      void Add(uint number) { sum += number; }
      void xenos_before_texture(uint fetch_constant) { Add(fetch_constant); }
      void xenos_epilogue(out vec4 oC0) { oC0 = vec4(sum); })");
  Draw(listing);
  EXPECT_TRUE(Shows([](float x, float) { return x >= 3 ? Vec4{2, 2, 2, 2} : Vec4{3, 3, 3, 3}; }));

  PixelHooks(R"(void xenos_after_texture(out vec4 value, uint fetch_constant) {
      if (fetch_constant == 3) discard;
      value = vec4(5); })");
  Draw(listing);
  EXPECT_TRUE(Shows([](float x, float) { return x >= 3 ? Vec4{5, 5, 5, 5} : kBackground; }));
}

TEST_F(HookRendering, AnAttributeHookSeesLanesThatTheShaderDoesNotUse) {
  vertex_listing_ = R"(exece
      vfetch_full r1, r0.x, vf0, DataFormat=FMT_32_32_32_32_FLOAT, Stride=8
      vfetch_mini r2.x___, DataFormat=FMT_32_32_32_32_FLOAT, Offset=4
      mov oPos, r1; mov o0, r2.x)";
  VertexHooks(
      R"(void xenos_after_attribute(inout vec4 value, uint location, uint fetch_constant, uint usage) {
      if (location == 1) value.x = value.y + value.w + fetch_constant + usage; })");
  Draw("exece; mov oC0, r0");
  EXPECT_TRUE(Shows(
      [](float, float y) {
        const float value = y + 0.5F + 1 + 95 + 255;
        return Vec4{value, value, value, value};
      },
      1e-2F));
}

TEST_F(HookRendering, HooksPassValuesOfTheirOwnBetweenTheStages) {
  vertex_key_.interpolator_mask = pixel_key_.interpolator_mask = 1;
  VertexHooks("layout(location = 3) flat out ivec2 mine; void xenos_epilogue() { mine = ivec2(-3, 4); }");
  PixelHooks("layout(location = 3) flat in ivec2 mine; void xenos_prologue(out vec4 r0) { r0 = mine.xyxy; }");
  Draw("exece; mov oC0, r0");
  EXPECT_TRUE(Shows({-3, 4, -3, 4}));
}

}  // namespace
}  // namespace spvs::test
