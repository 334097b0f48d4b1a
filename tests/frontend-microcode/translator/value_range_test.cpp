// The rules for ranges, held to the processor's arithmetic, and the guards that they spare.
#include "lower/value_range.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "frontend-microcode/translator/translation.h"

namespace spvs::test {
namespace {

using namespace xenos;

float Flush(float value) {
  return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(0.0F, value) : value;
}

bool Contains(ValueRange range, float value) {
  if (std::isnan(value)) return range.May(ValueRange::kNan);
  if (value == 0) return range.May(std::signbit(value) ? ValueRange::kMinusZero : ValueRange::kPlusZero);
  const double size = std::abs(value);
  return range.May(value < 0 ? ValueRange::kNegative : ValueRange::kPositive) &&
         size >= std::ldexp(1.0, range.low) &&
         (range.high == ValueRange::kInfinite || size <= std::ldexp(1.0, range.high));
}

struct Sample {
  float value;
  ValueRange range;
};

// Each value with its own range, and with some wider ones.
std::vector<Sample> Samples() {
  std::vector<Sample> samples;
  for (const float size : {0.0F, 1e-40F, FLT_MIN, 1.5F * FLT_MIN, 1e-20F, 0.5F, 1.0F, 1 + FLT_EPSILON, 1.5F,
                           1e20F, 0x1p127F, FLT_MAX, INFINITY, NAN}) {
    for (const float value : {size, -size}) {
      samples.push_back({Flush(value), ValueRange::Of(value)});
      samples.push_back({Flush(value), {}});
      for (const float other : {0.0F, -0.0F, 3.0F, -1e-30F})
        samples.push_back({Flush(value), Union(ValueRange::Of(value), ValueRange::Of(other))});
    }
  }
  return samples;
}

TEST(ValueRange, HoldsTheResultOfEachOperation) {
  const std::vector<Sample> samples = Samples();
  for (const auto [a, first] : samples) {
    SCOPED_TRACE(a);
    ASSERT_TRUE(Contains(first, a));
    ASSERT_TRUE(Contains(NegationRange(first), -a));
    ASSERT_TRUE(Contains(AbsoluteRange(first), std::abs(a)));
    ASSERT_TRUE(Contains(SquareRange(first), Flush(a * a)));
    ASSERT_TRUE(Contains(ClampedRange(first), a >= 0 ? std::min(a, 1.0F) : 0));
    ASSERT_TRUE(Contains(FractionRange(first), a - std::floor(a)));
    ASSERT_TRUE(Contains(WholeRange(first), std::floor(a)));
    ASSERT_TRUE(Contains(WholeRange(first), std::trunc(a)));
    for (const auto [b, second] : samples) {
      ASSERT_TRUE(Contains(SumRange(first, second), Flush(a + b))) << b;
      ASSERT_TRUE(Contains(ProductRange(first, second), Flush(a * b))) << b;
      ASSERT_TRUE(Contains(LegacyProductRange(first, second), a == 0 || b == 0 ? 0 : Flush(a * b))) << b;
      ASSERT_TRUE(Contains(MaxRange(first, second), a >= b ? a : b)) << b;
      ASSERT_TRUE(Contains(MinRange(first, second), a < b ? a : b)) << b;
    }
  }
}

// Counts what `body` spends on guards, on a device that flushes. c0 is a literal.
size_t Guards(const std::string& body) {
  Shader shader = Pixel(body + "; exece; mov oC0, r0");
  shader.float_literals = {{0, std::bit_cast<std::array<uint32_t, 4>>(std::array{0.0F, 0.5F, -3.0F, 1.0F})}};
  const Translation module = Translate(shader, {.features = {.denorm_flush_to_zero = true}});
  return module.Count("OpFOrdEqual") + module.Count("OpFOrdGreaterThanEqual");
}

TEST(ValueRange, SparesGuards) {
  EXPECT_EQ(Guards("mul r0, r0, r1"), 1);
  EXPECT_EQ(Guards("mul r0, r0, c0"), 0);
  EXPECT_EQ(Guards("dp3 r0, r1, r1"), 0);
  EXPECT_EQ(Guards("mul_sat r0, r0, r1"), 0);
  EXPECT_EQ(Guards("sgt r0, r0, r3; sgt r1, r1, r2; mul r0, r0, r1"), 0);
  EXPECT_EQ(Guards("sgt r0, r0, r3; sgt r1, r1, r2; cexec b128; mov r1, r0.y; exec; mul r0, r0, r1"), 0);
  EXPECT_EQ(Guards("sgt r0, r0, r3; sgt r1, r1, r2; cexec b128; mov r1, r3; exec; mul r0, r0, r1"), 1);
  EXPECT_EQ(Guards("max r0, r0, c0.y"), 0);
  EXPECT_EQ(Guards("max r0, r0, c0.x"), 1);
  EXPECT_EQ(Guards("max r0, r0, c0.x; frc r0, r0"), 0);
}

// Fused, 6 * x - floor(6 * x) is negative where the product was rounded up to a whole number.
TEST(ValueRange, AFractionThatMayBeFusedIsStillSaturated) {
  const float x = 5.0F / 6;
  ASSERT_LT(std::fma(6.0F, x, -std::floor(6 * x)), 0);

  Shader shader = Pixel("exece; mov_sat r0, r0; mul r0, r0, c0; frc_sat oC0, r0");
  shader.float_literals = {{0, std::bit_cast<std::array<uint32_t, 4>>(std::array{6.0F, 6.0F, 6.0F, 6.0F})}};
  Key key{.features = {.denorm_flush_to_zero = true}};
  EXPECT_EQ(Translate(shader, key).Count("NClamp"), 1);
  key.allow_contraction = true;
  EXPECT_EQ(Translate(shader, key).Count("NClamp"), 2);
}

}  // namespace
}  // namespace spvs::test
