// The translator picks cheaper forms of arithmetic from what it knows of the operands, and from what reads
// the result. Each form must give the same bits as the reference, with each set of device features.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "frontend-microcode/execution/fixture.h"
#include "gpu/xenos_bindings.h"

namespace spvs::test {
namespace {

constexpr std::array<float, 16> kSpecial = {0,       -0.0F,    1,         -1,      0.25F, -2.75F,
                                            FLT_MIN, -1e-30F,  1e-40F,    -1e-40F, 1e30F, -FLT_MAX,
                                            1.5F,    INFINITY, -INFINITY, NAN};
constexpr uint32_t kVertices = kSpecial.size() * kSpecial.size();
constexpr uint32_t kLiteralCount = kSpecial.size() / 4;

struct Controls {
  bool flushes;
  bool keeps_signs;
};

class ArithmeticTest : public ExecutionTest, public testing::WithParamInterface<Controls> {
 protected:
  // The literals c0 to c3 hold the special values. Each lane of r1 and r2 goes through all pairs of them.
  void SetUp() override {
    ExecutionTest::SetUp();
    if (IsSkipped()) return;
    features_ = XenosFeatures(*TrustedDevice());
    // Lavapipe always flushes and accepts the execution mode, although it does not list the feature.
    const bool can_flush = features_->denorm_flush_to_zero || TrustedDevice()->info().is_lavapipe;
    if (GetParam().flushes && !can_flush) GTEST_SKIP() << "the device cannot flush";
    features_->denorm_flush_to_zero = GetParam().flushes;
    features_->signed_zero_inf_nan_preserve &= GetParam().keeps_signs;
    compares_denormals_ = GetParam().flushes;

    for (size_t i = 0; i < kSpecial.size(); ++i) state_.vertex_floats[i / 4][i % 4] = kSpecial[i];
    literals_.resize(kLiteralCount);
    std::ranges::iota(literals_, 0);
    std::vector<Vec4> operands(size_t{2} * kVertices);
    for (size_t vertex = 0; vertex < kVertices; ++vertex) {
      for (size_t lane = 0, pair = vertex; lane < 4; ++lane, pair = (pair * 77 + 3) % kVertices) {
        operands[2 * vertex][lane] = kSpecial[pair % kSpecial.size()];
        operands[2 * vertex + 1][lane] = kSpecial[pair / kSpecial.size()];
      }
    }
    SetVertices(operands);
  }

  testing::AssertionResult Holds(const std::string& body) {
    return MatchesReference(R"(exec
        vfetch_full r1, r0.x, vf0, DataFormat=FMT_32_32_32_32_FLOAT, Stride=8
        vfetch_mini r2, DataFormat=FMT_32_32_32_32_FLOAT, Offset=4
        )" + body + "; exece",
                            kVertices);
  }

  // With them nearly every vertex would meet a denormal, and be left out.
  void AvoidTinyLiteralsUnlessFlushing() {
    if (GetParam().flushes) return;
    state_.vertex_floats[1] = {0.25F, -2.75F, 0.125F, -1e-5F};
    state_.vertex_floats[2] = {3, -0.5F, 1e30F, -FLT_MAX};
  }

  // `pattern` takes an export and a literal. Four exports cover every special value.
  static std::string ForEachLiteral(std::string_view pattern, uint32_t first_export = 0) {
    std::string body;
    for (uint32_t i = 0; i < kLiteralCount; ++i)
      body +=
          fmt::format(fmt::runtime(pattern), fmt::format("o{}", first_export + i), fmt::format("c{}", i)) +
          ";";
    return body;
  }
};

// These also run without signed_zero_inf_nan_preserve, where lavapipe still honours the general guard.
using ProductTest = ArithmeticTest;

TEST_P(ProductTest, ProductsWithLiterals) {
  compares_denormals_ = true;  // They count as zero in products on any device.
  EXPECT_TRUE(Holds(ForEachLiteral("mul {}, r1, {}") + ForEachLiteral("mul {}, -{}, r_abs[2]", 4)));
  EXPECT_TRUE(Holds(ForEachLiteral("mul_sat {}, r1, {}") + ForEachLiteral("mul {}, r2, {}.yyww", 4)));
}

TEST_P(ProductTest, SquaresAndSaturatedProducts) {
  compares_denormals_ = true;
  EXPECT_TRUE(Holds(R"(mul o0, r1, r1; mul o1, r1, -r1; mul o2, r_abs[1], r_abs[1]; mul_sat o3, r1, r2
      muls o4, r1.xx; mul o5, r1, r2; muls_sat o6, r1.xy; retain_prev o7)"));
}

TEST_P(ProductTest, SumsOfProductsWithLiterals) {
  AvoidTinyLiteralsUnlessFlushing();
  EXPECT_TRUE(Holds(ForEachLiteral("mad {}, r1, {}, r2") + ForEachLiteral("dp3 {}, r1, {}", 4)));
  EXPECT_TRUE(Holds(ForEachLiteral("mad {}, r1, c0.w, {}") + ForEachLiteral("mad_sat {}, r1, r2, {}", 4)));
}

TEST_P(ArithmeticTest, ExtremesWithLiterals) {
  for (const char* op : {"max", "min"}) {
    std::string body;
    for (const char* literal : {"c0.x", "c0.y", "c0.zwzw", "c3.y", "c3.w"})
      body += fmt::format("{} o{}, r1, {};", op, body.empty() ? 0 : std::ranges::count(body, ';'), literal);
    EXPECT_TRUE(
        Holds(body + fmt::format("{0} o5, c0.zwxy, r1; {0}_sat o6, r1, c0; {0} o7, r_abs[1], c0.x", op)));
  }
}

// A reciprocal turns the sign of a zero into that of an infinity.
TEST_P(ArithmeticTest, TheSignOfAZeroReachesAReciprocalByEveryRoute) {
  EXPECT_TRUE(Holds(R"(mul r3, r1, c0.w; sgt r4, r2, c0.x; mov r5, c0.y
      rcpf o0.x, r3.x
      mul r6, r1, c0.w; add r6, r6, r5; mov r7, r6.wzyx; rcpf o0.y, r7.x
      mul r6, r1, c0.w; cndgt r6, r4, r6, r5; trunc r6, r6; rcpf o0.z, r6.y
      mulsc r0._, c0.w, r1.x; adds_prev r6.x, r5.x; rcpf o0.w, r6.x
      mul r6, r1, c0.w; setp_gt r0._, r2.x; (p0) mad r6, r2, c0.x, r6; mov o1, r6
      mul r6, r1, c0.w; mul r6, r6, c0.z; mov o2, r6
      max r6, r1, c0.x; mul o3, r6, c0.z; mov_sat r6, r1; mul o4, r6, r4; mov o5, -r6)"));
}

TEST_P(ArithmeticTest, RangesCoverEveryPathAndEveryTrip) {
  state_.loops[0] = 2;
  EXPECT_TRUE(Holds(R"(sgt r3, r1, c0.x; sgt r4, r2, c0.x; mov r5, r3; mov r6, r3; setp_gt r0._, r2.y
      (p0) mov r3.xy, r1; (!p0) mov r3.yz, r2
      mul o0, r3, r4
      (p0) mov r7, r4; (!p0) mov r7, r1
      mul o1, r7, r4
      loop i0, end; label top; mul o2, r5, r4; mov r5, r1; mul r8, r6, c0.w; mov o3, r9; mov r9, r8
      endloop i0, top; label end; exec
      mul o4, r5, r4)"));
}

// Chains of operations, in which the results of one become what is known to the next.
class ChainWriter {
 public:
  explicit ChainWriter(uint32_t seed) : random_(seed) {}

  std::string Write() {
    std::string body = "sge r3, r1, r2; mov_sat r4, r2; frc r5, r4; mov r6, c1; setp_gt r0._, r1.w;";
    for (uint32_t output = 0; output < 8; ++output) {
      for (int step = 0; step < 3; ++step) {
        const std::string_view predicate = Pick({"", "", "", "", "", "(p0) ", "(!p0) "});
        body += std::string(predicate) + Instruction(fmt::format("r{}", 3 + Below(4)));
      }
      body += Instruction(fmt::format("o{}", output));
    }
    return body;
  }

 private:
  uint32_t Below(size_t count) { return static_cast<uint32_t>(random_() % count); }
  std::string_view Pick(const std::vector<std::string_view>& choices) {
    return choices[Below(choices.size())];
  }

  std::string Source(size_t lanes) {
    std::string text(Pick({"", "", "-"}));
    const bool is_literal = Below(3) == 0;
    const uint32_t index = is_literal ? Below(kLiteralCount) : 1 + Below(6);
    text += fmt::format(fmt::runtime(is_literal ? "c{}." : Pick({"r{}.", "r{}.", "r_abs[{}]."})), index);
    for (size_t lane = 0; lane < lanes; ++lane) text += "xyzw"[Below(4)];
    return text;
  }

  std::string Instruction(const std::string& destination) {
    struct Operation {
      std::string_view name;
      int sources;
      size_t lanes = 4;
    };
    static constexpr std::array<Operation, 20> kOperations{
        {{"mul", 2},    {"mul", 2},     {"mul", 2},     {"mad", 3},     {"mad", 3},
         {"add", 2},    {"add", 2},     {"max", 2},     {"min", 2},     {"sgt", 2},
         {"frc", 1},    {"floor", 1},   {"trunc", 1},   {"cndge", 3},   {"dp3", 2},
         {"dp2add", 3}, {"muls", 1, 2}, {"subs", 1, 2}, {"mins", 1, 2}, {"muls_prev", 1, 1}}};
    const Operation& operation = kOperations[Below(kOperations.size())];
    std::string text = fmt::format("{}{} {}", operation.name, Pick({"", "", "", "_sat"}), destination);
    for (int i = 0; i < operation.sources; ++i) text += ", " + Source(operation.lanes);
    return text + ";";
  }

  std::mt19937 random_;
};

TEST_P(ArithmeticTest, RandomChains) {
  AvoidTinyLiteralsUnlessFlushing();
  for (uint32_t seed = 0; seed < 4; ++seed) EXPECT_TRUE(Holds(ChainWriter(seed).Write())) << "seed " << seed;
}

std::string NameOf(const testing::TestParamInfo<Controls>& test) {
  return std::string(test.param.flushes ? "Flushing" : "KeepingDenormals") +
         (test.param.keeps_signs ? "" : "WithoutPreserve");
}

INSTANTIATE_TEST_SUITE_P(Devices, ArithmeticTest,
                         testing::Values(Controls{true, true}, Controls{false, true}), NameOf);
INSTANTIATE_TEST_SUITE_P(Devices, ProductTest,
                         testing::Values(Controls{true, true}, Controls{false, true}, Controls{true, false},
                                         Controls{false, false}),
                         NameOf);

}  // namespace
}  // namespace spvs::test
