// The console keeps neighbouring pixels in step, so derivatives must be sound however a quad's pixels differ.
#include <fmt/core.h>

#include "assembler/assembler.h"
#include "frontend-microcode/execution/random_program.h"
#include "frontend-microcode/execution/reference.h"
#include "frontend-microcode/rendering/fixture.h"
#include "io/assembly.h"
#include "io/failure.h"

namespace spvs::test {
namespace {

struct Divergence {
  const char* name;
  // Runs {fetch} `times` times where p0 holds. {guarded} is the same with each instruction predicated.
  const char* listing;
  float times = 1;
};

constexpr Divergence kDivergences[] = {
    {"PredicatedInstructions", "{guarded}"},
    {"PredicatedExec", "(p0) exec; {fetch}"},
    {"Jump", "(!p0) jmp End; {fetch}; label End"},
    {"ElseArm", "(p0) jmp Else; mov r2, c7; jmp End; label Else; {fetch}; label End"},
    {"CrossingJumps", "(!p0) jmp A; cjmp b128, B; {fetch}; label A; mov r5, c0; label B"},
    {"Call", "(p0) call Sub; jmp End; label Sub; {fetch}; ret; label End"},
    {"EarlyEnd", "(!p0) exece; mov oC0, c7; exec; {fetch}"},
    {"LoopInArm", "(!p0) jmp End; loop i16, End; label Body; {fetch}; endloop i16, Body; label End", 3},
    {"LoopThatOthersLeave",
     "loop i16, End; label Body; (!p0) jmp Next; {fetch}; label Next; (!p0) endloop i16, Body; label End", 3},
    {"BackwardJump",
     R"((!p0) jmp End; label Again; {fetch}; add r6, r6, c2.w; add r7, c2.z, -r6; setp_gt r0._, r7.x
        (p0) jmp Again; label End)",
     2},
};

class DerivativeTest : public RenderingTest {
 protected:
  // One pixel of each quad, and a different one from quad to quad.
  static bool IsChosen(float x, float y) {
    return static_cast<int>(x) % 4 % 3 == 0 && static_cast<int>(y) % 4 % 3 == 0;
  }

  DerivativeTest() {
    state_.SetTexture(0, CoordinateTexture({.width = 64, .height = 64, .levels = 7}));
    state_.SetLoop(16, 3);
    state_.pixel_floats[0] = {0.25, 0.25, -0.5, 0};
    state_.pixel_floats[1] = {1.0F / 16, 1.0F / 32, 0, 0};  // Four texels a pixel, so level 2.
    state_.pixel_floats[2] = {64, 0, 2, 1};
  }

  // Sets p0 to IsChosen.
  static constexpr const char* kChoose = R"(
      mul r4, r0, c0; frc r4, r4; add r4, r4, c0.z; sgt r4, r_abs[4], c0.x; muls r4.x, r4.xy; setp_ne r0._, r4.x
  )";

  // Works out its coordinate only after the pixels have parted. Adds (level, level, ddx, ddy) to r3.
  static std::string FetchAndAdd(std::string_view predicate) {
    return fmt::format(R"({0} mul r1, r0, c1
                          {0} tfetch2D r2.w___, r1.xy, tf0
                          {0} getCompTexLOD2D r2._x__, r1.xy, tf0
                          {0} getGradients r2.__xw, r1.xy, tf0
                          {0} mad r3, r2, c2.wwxx, r3)",
                       predicate);
  }
};

class DivergenceTest : public DerivativeTest, public testing::WithParamInterface<Divergence> {};
INSTANTIATE_TEST_SUITE_P(Shapes, DivergenceTest, testing::ValuesIn(kDivergences),
                         [](const auto& test) { return test.param.name; });

TEST_P(DivergenceTest, ALonePixelGetsSoundDerivatives) {
  const std::string body = fmt::format(fmt::runtime(GetParam().listing), fmt::arg("fetch", FetchAndAdd("")),
                                       fmt::arg("guarded", FetchAndAdd("(p0)")));
  Draw(kChoose + body + "; exece; mov oC0, r3");
  const float n = GetParam().times;
  EXPECT_TRUE(Shows(
      [&](float x, float y) { return IsChosen(x, y) ? Vec4{2 * n, 2 * n, 4 * n, 2 * n} : Vec4{}; }, 0.1F));
}

TEST_F(DerivativeTest, QuadDerivativesAreDeclaredWhereQuadsAreKeptInStep) {
  if (!TrustedDevice()->info().quad_control) GTEST_SKIP() << "The device has no quad control.";
  xenos::Translator translator;
  tools::gpu::TranslatedShader pixel;
  // It is not validated, since the linked SPIRV-Tools may be older than the extension.
  const auto declares = [&](std::string_view predicate) {
    const xenos::Shader shader{
        xenos::Stage::kPixel,
        tools::AssembleMicrocode(kChoose + FetchAndAdd(predicate) + "; exece; mov oC0, r3")};
    pixel.reflection = tools::Unwrap(translator.Reflect(shader));
    tools::Unwrap(translator.Translate(shader, pixel_key_, pixel.words));
    return tools::Disassemble(pixel.words).contains("SPV_KHR_quad_control");
  };
  EXPECT_FALSE(declares("(p0)"));
  pixel_key_.features.quad_derivatives = true;
  EXPECT_FALSE(declares(""));
  EXPECT_TRUE(declares("(p0)"));
  const xenos::Shader vertex{xenos::Stage::kVertex, tools::AssembleMicrocode(vertex_listing_)};
  DrawTranslated(tools::gpu::TranslateValidated(translator, vertex, vertex_key_), pixel);
  EXPECT_TRUE(Shows([](float x, float y) { return IsChosen(x, y) ? Vec4{2, 2, 4, 2} : Vec4{}; }, 0.1F));
}

TEST_F(DerivativeTest, KilledPixelsStillHelpTheirNeighbours) {
  for (const bool demote : {pixel_key_.features.demote, false}) {
    pixel_key_.features.demote = demote;
    Draw(kChoose + ("(!p0) kills_eq r0._, c7.x\n" + FetchAndAdd("")) + "; exece; mov oC0, r3");
    EXPECT_TRUE(
        Shows([](float x, float y) { return IsChosen(x, y) ? Vec4{2, 2, 4, 2} : kBackground; }, 0.1F));
  }
}

TEST_F(DerivativeTest, PixelsThatOnlyHelpAreNotKilledAndKeepTheirRegisters) {
  Draw(kChoose + ("mov r1, c2; (!p0) jmp End; kills_gt r0._, r4.x; " + FetchAndAdd("")) +
       "; label End; exece; add oC0, r1, r3");
  EXPECT_TRUE(Shows([](float x, float y) { return IsChosen(x, y) ? kBackground : Vec4{64, 0, 2, 1}; }));
}

void ReplaceAll(std::string& text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != text.npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
}

// Pixel n does what vertex n does, but takes a real derivative for each stand-in.
std::string AsPixelShader(std::string listing) {
  ReplaceAll(listing, kStandInForDerivative, "mul r17, r18, c254.xw; getGradients r16, r17.xy, tf0");
  for (const char* extra : {"mov o4", "mov o5", "mov o6", "mov o7"}) ReplaceAll(listing, extra, "mov r19");
  return "floor r18, r0; dp2add r0.x, r18, c253, c253.z; mov r0.yzw, c253.z\n" + listing;
}

class RandomPixelShaderTest : public RenderingTest, public testing::WithParamInterface<uint32_t> {};
INSTANTIATE_TEST_SUITE_P(Batches, RandomPixelShaderTest, testing::Range(0U, 3U));

TEST_P(RandomPixelShaderTest, MatchesTheReference) {
  shape_ = {.width = 8, .height = kRandomVertexCount / 8, .color_count = 4};
  vertex_listing_ = "exece; maxas r0._, r0.x; mov oPos, c[0+a0]; mov o0, c[3+a0]";
  for (const uint32_t seed : RandomSeeds(GetParam(), 8)) {
    RandomProgram program = MakeRandomProgram(seed);
    program.state.vertex_floats[253] = {1, 8, 0, 0};
    state_ = program.state;
    state_.pixel_floats = program.state.vertex_floats;
    state_.vertex_floats = {
        {{-1, -1, 0, 1}, {3, -1, 0, 1}, {-1, 3, 0, 1}, {0, 0, 0, 0}, {16, 0, 0, 0}, {0, 8, 0, 0}}};
    pixel_key_.interpolator_mask = 1;

    const xenos::Shader as_vertex{xenos::Stage::kVertex, tools::AssembleMicrocode(program.listing)};
    std::vector<Interpretation> expected(kRandomVertexCount);
    for (uint32_t pixel = 0; pixel < kRandomVertexCount; ++pixel)
      expected[pixel] = Interpret(as_vertex, program.state, pixel);
    Draw(AsPixelShader(program.listing));
    for (uint32_t color = 0; color < 4; ++color) {
      const std::vector<Vec4> actual = target_->ReadColor(color);
      const auto wanted = [&](float x, float y) {
        const auto pixel = static_cast<size_t>(x + 8 * y);
        return expected[pixel].is_portable ? expected[pixel].exports[color] : actual[pixel];
      };
      ASSERT_TRUE(Shows(wanted, 0, color)) << "seed " << seed << "\n" << AsPixelShader(program.listing);
    }
  }
}

}  // namespace
}  // namespace spvs::test
