// Every ALU operation on every combination of awkward operands.
#include <fmt/core.h>

#include <cfloat>
#include <cmath>

#include "frontend-microcode/execution/fixture.h"
#include "gpu/xenos_pipeline.h"

namespace spvs::test {
namespace {

using xenos::ScalarOp;

const std::vector<float> kAwkward = {0,      -0.0F, 1,       -1,       0.5F,     -1.5F,     2.75F, 1.0F / 3,
                                     255.5F, -300,  FLT_MAX, -FLT_MAX, INFINITY, -INFINITY, NAN};

// Puts the effects on p0, a0 and ps into outputs.
constexpr std::string_view kEffects = R"(
    retain_prev o1.x
    (p0) mov o1.y, c1
    mov o2, c[128+a0])";

class AluTest : public ExecutionTest {
 protected:
  AluTest() {
    for (size_t i = 0; i < 256; ++i) state_.vertex_floats[i].fill(static_cast<float>(i));
  }

  // Each vertex gets three operands in r1 to r3, whose x lanes go through all triples of `values`. The other
  // lanes do too, in other orders.
  testing::AssertionResult Holds(const std::string& body, const std::vector<float>& values = kAwkward,
                                 Tolerance tolerance = Tolerance::kExact) {
    const size_t size = values.size();
    const size_t count = size * size * size;
    std::vector<Vec4> operands(3 * count);
    for (size_t vertex = 0; vertex < count; ++vertex) {
      for (size_t lane = 0, triple = vertex; lane < 4; ++lane, triple = (triple * 1009 + 1) % count) {
        operands[3 * vertex][lane] = values[triple % size];
        operands[3 * vertex + 1][lane] = values[triple / size % size];
        operands[3 * vertex + 2][lane] = values[triple / size / size];
      }
    }
    SetVertices(operands);
    return MatchesReference(fmt::format(R"(exece
        vfetch_full r1, r0.x, vf0, DataFormat=FMT_32_32_32_32_FLOAT, Stride=12
        vfetch_mini r2, DataFormat=FMT_32_32_32_32_FLOAT, Offset=4
        vfetch_mini r3, DataFormat=FMT_32_32_32_32_FLOAT, Offset=8
        {}{})",
                                        body, kEffects),
                            count, tolerance);
  }
};

TEST_F(AluTest, EveryVectorOperation) {
  for (const xenos::OpInfo& op : xenos::kVectorOps) {
    if (op.name.empty()) continue;
    const std::string_view sources = std::string_view(", r1, r2, r3").substr(0, 4 * op.source_count);
    EXPECT_TRUE(Holds(fmt::format("{0} o0{1}; {0}_sat o3{1}", op.name, sources)));
  }
}

TEST_F(AluTest, EveryExactScalarOperation) {
  for (uint8_t opcode = 0; opcode < 64; ++opcode) {
    const auto op = static_cast<ScalarOp>(opcode);
    const xenos::OpInfo& info = Info(op);
    const bool is_approximate = op >= ScalarOp::kExp && op <= ScalarOp::kRsq;
    if (is_approximate || (op >= ScalarOp::kSqrt && op != ScalarOp::kRetainPrev)) continue;
    const std::string_view operands =
        std::string_view(", r1.xw").substr(0, info.source_count == 0 ? 0 : 5 + info.source_count);
    EXPECT_TRUE(
        Holds(fmt::format("mov r1.w, r2.x; maxs r0._, r3.x; {0} o0{1}; {0}_sat o3{1}", info.name, operands)));
  }
}

TEST_F(AluTest, ConstantAndTemporaryOperations) {
  state_.vertex_floats[7] = {0, INFINITY, -2.5F, NAN};
  EXPECT_TRUE(Holds(R"(mov r61, r1; mov r14, r2
      mulsc o0.x, c7.x, r61.x;  mulsc o0.y, c7.y, r14.y;  mulsc o0.z, -c7.z, -r3.z;  mulsc o0.w, c7.w, r1.w
      addsc o3.x, c7.y, r61.y;  addsc o3.y, c_abs[7].z, r_abs[14].x
      subsc o3.z, c7.z, r3.w;   subsc o3.w, -c_abs[7].x, -r_abs[2].z)"));
}

TEST_F(AluTest, ApproximateOperations) {
  const std::vector<float> values = {0, -0.0F, 1, -1, 0.3F, 7.5F, -20.25F, INFINITY, -INFINITY, NAN};
  for (const char* name : {"exp", "rcp", "rcpc", "rcpf", "rsq", "rsqc", "rsqf", "sqrt"}) {
    EXPECT_TRUE(Holds(fmt::format("{} o0, r1.x", name), values, Tolerance::kRelative));
  }
  EXPECT_TRUE(Holds("log o0, r1.x; logc o3, r1.x", values, Tolerance::kLog));
  EXPECT_TRUE(Holds("sin o0, r1.x; cos o3, r1.x", {0.1F, -1, 2, 3.1F, -3.1F, 9, -50}, Tolerance::kTrig));
}

TEST_F(AluTest, ApproximateOperationsAreExactAtOne) {
  EXPECT_EQ(FirstOutput("exece; exp o0.x, c0.x; log o0.y, c1.x; rcp o0.z, c1.x; rsq o0.w, c1.x"),
            (Vec4{1, 0, 1, 1}));
}

TEST_F(AluTest, ProductsAreRoundedBeforeTheyAreAdded) {
  // The square is 1 + 2^-11 + 2^-24, and rounding drops the last term.
  state_.vertex_floats[0] = {1 + 0x1p-12F, 0, -(1 + 0x1p-11F), 1};
  EXPECT_EQ(
      FirstOutput("exece; mad o0.x, c0.x, c0.x, c0.z; dp3 o0.y, c0.zxy, c0.wxy; dp2add o0.z, c0, c0, c0.z"),
      Vec4{});
}

TEST_F(AluTest, DenormalsCountAsZeroWhereTheyWouldMakeALargeError) {
  state_.vertex_floats[0] = {1e-38F, INFINITY, 1e30F, 3e38F};
  EXPECT_EQ(FirstOutput("exece; mul o0.xy, c0.x, c0.yz; floor o0.z, -c0.x; frcs o0.w, -c0.x"), Vec4{});
  EXPECT_EQ(FirstOutput("exece; rcp o0.x, c0.x; rcp o0.y, -c0.x; rcp o0.z, c0.w; rcpf o0.w, c0.x"),
            (Vec4{INFINITY, -INFINITY, 0, 0}));
}

TEST_F(AluTest, PairedOperationsSeeTheOldRegisters) {
  state_.vertex_floats[0] = {1, 2, 3, 4};
  EXPECT_EQ(FirstOutput("exece; mov r1, c0; add r1.xy, r1.w, r1.w; + adds r1.zw, r1.xy; mov o0, r1"),
            (Vec4{8, 8, 3, 3}));
}

// In words, so that an assembler with the same mistake cannot hide it.
TEST_F(AluTest, BesideThreeSourcesTheSecondScalarOperandIsLaneZ) {
  // mov oPos, c0;  mov r1, c1;  mad r2, c0, c0, r1 + muls r3.x, r1;  mov o0, r2;  mov o1, r3.x
  xenos::Shader shader{xenos::Stage::kVertex,
                       {0x00000000, 0x1002c200, 0x12000000, 0x00000000, 0x4003c400, 0x22000000, 0xc80f803e,
                        0x00000000, 0x22000000, 0xc80f0001, 0x00000000, 0x22010100, 0x081f0302, 0x00000000,
                        0x2b000001, 0xc80f8000, 0x00000000, 0xe2020200, 0xc80f8001, 0x006c6c00, 0xe2030300}};
  state_.vertex_floats[1] = {2, 3, 5, 7};
  xenos::Translator translator;
  const xenos::Key key{.interpolator_mask = 0b10, .features = XenosFeatures(*TrustedDevice())};
  const auto expect = [&](xenos::VectorOp vector, ScalarOp scalar, uint32_t vector_mask, float product) {
    shader.microcode[12] = static_cast<uint32_t>(scalar) << 26 | vector_mask << 16 | 0x100302;
    shader.microcode[14] = static_cast<uint32_t>(vector) << 24 | 0x20000001;
    tools::gpu::VertexCapture capture(*TrustedDevice(),
                                      tools::gpu::TranslateValidated(translator, shader, key),
                                      key.interpolator_mask, state_);
    EXPECT_EQ(capture.Run(state_, 0)[0][1][0], product) << Info(vector).name;
    EXPECT_EQ(Interpret(shader, state_, 0).exports[1][0], product) << Info(vector).name;
  };
  using enum xenos::VectorOp;
  for (const xenos::VectorOp op : {kMad, kCndeq, kCndge, kCndgt, kDp2add})
    expect(op, ScalarOp::kMuls, 15, 7 * 5);
  expect(kMad, ScalarOp::kMuls, 0, 7 * 5);
  expect(kMul, ScalarOp::kMuls, 15, 7 * 2);
  shader.microcode[9] = 0xc80f0002;  // The temporary of this mulsc is r2.
  expect(kMad, ScalarOp::kMulsc, 15, 7 * 2);
}

TEST_F(AluTest, ThePreviousScalarIsNotSaturatedAndSurvivesPredication) {
  EXPECT_EQ(
      FirstOutput("exece; adds_sat o0.x, c3.x; (p0) adds r0._, c9.x; retain_prev o0.y; adds_prev o0.z, c1.x"),
      (Vec4{1, 6, 7, 0}));
}

TEST_F(AluTest, ExportMasksCombine) {
  EXPECT_EQ(FirstOutput("exece; mov o0, c9; mov o0.x1__, c2; + adds o0.__z_, c2.x"), (Vec4{2, 1, 4, 9}));
  EXPECT_EQ(FirstOutput("exece; mov o0, c9; mov o0.x001, c2"), (Vec4{2, 0, 0, 1}));
}

TEST_F(AluTest, WithoutLegacyArithmeticOrdinaryValuesAreUnchanged) {
  key_.legacy_arithmetic = false;
  EXPECT_TRUE(Holds("mad o0, r1, r2, r3; dp4 o3, r1, r2; max o4, r1, r2; min o5, r1, r2; muls o6, r1.xy",
                    {0.5F, 1, 3, 7.25F}));
}

}  // namespace
}  // namespace spvs::test
