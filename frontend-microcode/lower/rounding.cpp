#include "lower/rounding.h"

#include <cstdint>
#include <limits>

namespace spvs::xenos {
namespace {

constexpr uint32_t kSignBit = 0x80000000;
constexpr uint32_t kMantissaBits = 23;
constexpr uint32_t kImplicitOne = 1U << kMantissaBits;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

Expr Significand(Expr bits) { return (bits & (kImplicitOne - 1)) | kImplicitOne; }

// The true product of the significands is within 2^23 of the rounded one, so the low 32 bits of each tell
// which is greater. Integers serve where a fused multiply-add would not, since Vulkan does not promise one.
Expr WasRoundedUp(Expr a_bits, Expr b_bits, Expr product_bits) {
  const Expr first = Significand(a_bits);
  const Expr exact = first * Significand(b_bits);
  // The product's exponent is the sum of the factors' or one more, and the parities show which.
  const Expr is_plain_sum = Field(a_bits ^ b_bits ^ product_bits, kMantissaBits, 1);
  const Expr rounded =
      product_bits << (a_bits.module->Literal(a_bits.type, kMantissaBits + 1) - is_plain_sum);
  return Comparison(Op::OpSLessThan, exact - rounded, 0);
}

}  // namespace

// Taking the larger term from the sum is exact (Dekker, 1971), and leaves what was really added to it.
// Comparing that with the smaller term needs no further difference, which a device might flush to zero.
Expr SumTowardZero(Expr a, Expr b) {
  const Expr sum = Precise(a + b);
  const Expr a_size = Abs(a);
  const Expr a_is_larger = a_size >= Abs(b);
  const Expr smaller = Select(a_is_larger, b, a);
  const Expr added = Precise(sum - Select(a_is_larger, a, b));
  const Expr is_beyond = (sum > 0 && added > smaller) || (sum < 0 && added < smaller);
  return Select(is_beyond, FloatFromBits(BitsOf(sum) - 1), sum);
}

Expr ProductTowardZero(Expr a, Expr b) {
  const Expr product = Precise(a * b);
  const Expr bits = BitsOf(product);
  const Expr a_bits = BitsOf(a);
  const Expr was_rounded_up = WasRoundedUp(a_bits, BitsOf(b), bits);
  const Expr is_beyond = Abs(a) < kInfinity && Abs(b) < kInfinity &&
                         (was_rounded_up || Unary(Op::OpIsInf, product, Scalar::kBool));
  const Expr nearest_size = bits & ~kSignBit;
  const Expr size = Select(is_beyond, nearest_size - 1, nearest_size);
  const Expr flushed = Select(Comparison(Op::OpSLessThan, size, kImplicitOne), 0, size);
  return FloatFromBits(flushed | (bits & kSignBit));
}

}  // namespace spvs::xenos
