// Rounding toward zero, held to the CPU's own rounding mode.
#include <fmt/format.h>

#include <array>
#include <bit>
#include <cfenv>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "frontend-microcode/rendering/fixture.h"

namespace spvs::test {
namespace {

float Flushed(float value) {
  return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(0.0F, value) : value;
}

// The volatiles keep the compiler from moving the operation out from between the changes of mode.
template <typename Operation>
float TowardZero(float a, float b) {
  const volatile float first = a, second = b;
  std::fesetround(FE_TOWARDZERO);
  const volatile float result = Operation()(float{first}, float{second});
  std::fesetround(FE_TONEAREST);
  return Flushed(result);
}

float Add(float a, float b) { return TowardZero<std::plus<float>>(a, b); }
float Mul(float a, float b) { return a == 0 || b == 0 ? 0 : TowardZero<std::multiplies<float>>(a, b); }

// Pairs of operands: all the awkward ones, and then random ones in every part of the range.
std::vector<std::array<float, 2>> Operands(size_t count) {
  std::vector<float> awkward;
  for (const float size :
       {0.0F, 1.0F, 3.0F, 0x1.fffffep-1F, 0x1.000002p0F, 0x1.fffffcp-1F, 0x1p-24F, 1e-30F, FLT_MIN,
        0x1.000002p-126F, 0x1.8p-126F, 0x1p103F, 0x1p64F, FLT_MAX, INFINITY, NAN}) {
    awkward.insert(awkward.end(), {size, -size});
  }
  std::vector<std::array<float, 2>> pairs;
  for (const float a : awkward) {
    for (const float b : awkward) pairs.push_back({a, b});
  }
  std::mt19937 random(1);
  const auto next = [&](uint32_t limit) { return static_cast<uint32_t>(random() % limit); };
  const auto with_exponent = [&](uint32_t exponent) {
    const uint32_t zeros = next(2) == 0 ? 0 : next(23);  // Short mantissas make exact results and ties.
    const uint32_t sign_and_mantissa = static_cast<uint32_t>(random()) & 0x807FFFFF;
    return std::bit_cast<float>(sign_and_mantissa >> zeros << zeros | (1 + exponent % 254) << 23);
  };
  while (pairs.size() < count) {
    const uint32_t exponent = next(254);
    const uint32_t distance = next(2) == 0 ? next(28) : next(254);
    const std::array pair{with_exponent(exponent), with_exponent(exponent + distance)};
    pairs.push_back(next(2) == 0 ? pair : std::array{pair[1], pair[0]});
  }
  return pairs;
}

class RoundingTest : public RenderingTest {
 protected:
  static constexpr uint32_t kSide = 64;
  using Expected = std::function<Vec4(const Vec4& a, const Vec4& b)>;

  // `listing` gets its operands in r1 and r2. A denormal result may stand for zero.
  testing::AssertionResult Computes(const std::string& listing, const Expected& expected) {
    const auto pairs = Operands(size_t{4} * kSide * kSide);
    std::vector<uint32_t> words(2 * pairs.size());
    for (size_t i = 0; i < words.size(); ++i)
      words[i] = std::bit_cast<uint32_t>(pairs[i / 8 * 4 + i % 4][i / 4 % 2]);
    state_.SetVertexBuffer(94, words);
    shape_ = {.width = kSide, .height = kSide};
    pixel_key_.round_toward_zero = true;
    pixel_key_.features.rounding_mode_rtz = false;  // It is the emulation that can go wrong.
    pixel_key_.parameter_register = 1;
    state_.pixel_floats[0] = {1, kSide, 0, 0};
    Draw(R"(dp2add r0, r1, c0, c0.z
            vfetch_full r1, r0.x, vf1, DataFormat=FMT_32_32_32_32_FLOAT, Stride=8
            vfetch_mini r2, DataFormat=FMT_32_32_32_32_FLOAT, Offset=4
            exece;)" +
         listing);

    const std::vector<Vec4> results = target_->ReadColor();
    for (size_t pixel = 0; pixel < results.size(); ++pixel) {
      Vec4 a, b;
      for (size_t lane = 0; lane < 4; ++lane) {
        a[lane] = pairs[4 * pixel + lane][0];
        b[lane] = pairs[4 * pixel + lane][1];
      }
      const Vec4 wanted = expected(a, b);
      for (size_t lane = 0; lane < 4; ++lane) {
        const float actual = Flushed(results[pixel][lane]);
        if (std::bit_cast<uint32_t>(actual) == std::bit_cast<uint32_t>(wanted[lane])) continue;
        if (std::isnan(actual) && std::isnan(wanted[lane])) continue;
        return testing::AssertionFailure()
               << fmt::format("lane {} of ({:a}) and ({:a}) is {:a}, not {:a}", lane, fmt::join(a, ", "),
                              fmt::join(b, ", "), actual, wanted[lane]);
      }
    }
    return testing::AssertionSuccess();
  }

  static Expected PerLane(float (*operation)(float, float)) {
    return [=](const Vec4& a, const Vec4& b) {
      return Vec4{operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2]), operation(a[3], b[3])};
    };
  }
};

TEST_F(RoundingTest, Sums) {
  ASSERT_EQ(Add(FLT_MAX, FLT_MAX), FLT_MAX);
  EXPECT_TRUE(Computes("add oC0, r1, r2", PerLane(Add)));
}

TEST_F(RoundingTest, Products) { EXPECT_TRUE(Computes("mul oC0, r1, r2", PerLane(Mul))); }

TEST_F(RoundingTest, MadRoundsTwiceEvenIfContractionIsAllowed) {
  for (const bool allowed : {false, true}) {
    pixel_key_.allow_contraction = allowed;
    EXPECT_TRUE(Computes("mad oC0, r1, r2, r1", PerLane([](float a, float b) { return Add(Mul(a, b), a); })));
  }
}

TEST_F(RoundingTest, DotProductsAndScalars) {
  EXPECT_TRUE(Computes("dp3 oC0.x, r1, r2; subs oC0.y, r1.xy; muls oC0.z, r2.zw; frcs oC0.w, r1.w",
                       [](const Vec4& a, const Vec4& b) {
                         return Vec4{Add(Add(Mul(a[0], b[0]), Mul(a[1], b[1])), Mul(a[2], b[2])),
                                     Add(a[0], -a[1]), Mul(b[2], b[3]), Add(a[3], -std::floor(a[3]))};
                       }));
}

TEST_F(RoundingTest, AllowingContractionKeepsTheLegacyMultiply) {
  pixel_key_.allow_contraction = true;
  state_.pixel_floats[0] = {0, INFINITY, 0, 2};
  state_.pixel_floats[1] = {INFINITY, 0, NAN, 3};
  Draw("exece; mad oC0, c0, c1, c0.w");
  EXPECT_TRUE(Shows({2, 2, 2, 8}, 0));
}

}  // namespace
}  // namespace spvs::test
