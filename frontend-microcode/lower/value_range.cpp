#include "lower/value_range.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace spvs::xenos {
namespace {

using enum ValueRange::Kind;

constexpr int kDenormal = ValueRange::kDenormal;
constexpr int kInfinite = ValueRange::kInfinite;
constexpr uint32_t kMantissaBits = 23;
constexpr int kExponentBias = 127;
// A sum that is not zero is at least the last bit of a term. A fused product has twice a float's bits.
constexpr int kCancelledBits = 48;

// Each kind with a minus sign is the bit after its counterpart's.
constexpr uint32_t kPlusKinds = kPositive | kPlusZero;
constexpr uint32_t kMinusKinds = kNegative | kMinusZero;

uint32_t If(bool condition, uint32_t kinds) { return condition ? kinds : 0; }
uint32_t ZerosOfTheSameSign(uint32_t kinds) { return (kinds & kNotZero) * kPlusZero; }

ValueRange Make(uint32_t kinds, int low, int high) {
  if ((kinds & kNotZero) == 0)
    return {static_cast<uint8_t>(kinds), ValueRange::Empty().low, ValueRange::Empty().high};
  if (low <= kDenormal) kinds |= ZerosOfTheSameSign(kinds);
  return {static_cast<uint8_t>(kinds), static_cast<int8_t>(std::clamp(low, kDenormal, kInfinite - 1)),
          static_cast<int16_t>(std::clamp(high, kDenormal, kInfinite))};
}

// kPositive if a value of the kinds `a` may have the same sign as one of `b`, and kNegative if it may differ.
uint32_t SignsOfProduct(uint32_t a, uint32_t b) {
  return If((a & kPlusKinds) != 0,
            If((b & kPlusKinds) != 0, kPositive) | If((b & kMinusKinds) != 0, kNegative)) |
         If((a & kMinusKinds) != 0,
            If((b & kPlusKinds) != 0, kNegative) | If((b & kMinusKinds) != 0, kPositive));
}

// The kinds that come of multiplying a zero of `a` by IEEE's rules.
uint32_t ProductsOfZeros(ValueRange a, ValueRange b) {
  return ZerosOfTheSameSign(SignsOfProduct(a.kinds & kZeros, b.kinds)) |
         If(a.May(kZeros) && !b.IsFinite(), kNan);
}

ValueRange Product(ValueRange a, ValueRange b, uint32_t kinds) {
  const bool has_infinity = a.high == kInfinite || b.high == kInfinite;
  const bool has_denormal = a.MayBeDenormal() || b.MayBeDenormal();
  return Make(kinds | ((a.kinds | b.kinds) & kNan), has_denormal ? kDenormal : a.low + b.low,
              has_infinity ? kInfinite : a.high + b.high);
}

}  // namespace

ValueRange ValueRange::Of(float number) {
  const auto bits = std::bit_cast<uint32_t>(number);
  const uint32_t sign = bits >> 31;
  const int exponent = static_cast<int>(bits >> kMantissaBits & 0xFF) - kExponentBias;
  const bool has_mantissa = (bits & ((1U << kMantissaBits) - 1)) != 0;
  if (exponent == kInfinite && has_mantissa) return Make(kNan, 0, 0);
  if (exponent == kDenormal && !has_mantissa) return Make(kPlusZero << sign, 0, 0);
  return Make(kPositive << sign, exponent, exponent + has_mantissa);
}

ValueRange NegationRange(ValueRange a) {
  a.kinds =
      static_cast<uint8_t>((a.kinds & kPlusKinds) << 1 | (a.kinds & kMinusKinds) >> 1 | (a.kinds & kNan));
  return a;
}

ValueRange AbsoluteRange(ValueRange a) {
  a.kinds = static_cast<uint8_t>((a.kinds & ~kMinusKinds) | (a.kinds & kMinusKinds) >> 1);
  return a;
}

ValueRange SumRange(ValueRange a, ValueRange b) {
  if (a == ValueRange{} && b == ValueRange{}) return {};
  const bool may_cancel = (SignsOfProduct(a.kinds & kNotZero, b.kinds & kNotZero) & kNegative) != 0;
  const bool keeps_plus_zero = (a.May(kPlusZero) && b.May(kZeros)) || (a.May(kZeros) && b.May(kPlusZero));
  const uint32_t kinds = ((a.kinds | b.kinds) & (kNotZero | kNan)) | (a.kinds & b.kinds & kMinusZero) |
                         If(may_cancel || keeps_plus_zero, kPlusZero) |
                         If(may_cancel && std::min(a.high, b.high) == kInfinite, kNan);
  int low = std::max(a.low, b.low) - (may_cancel ? kCancelledBits : 0);
  if (b.May(kZeros)) low = std::min<int>(low, a.low);
  if (a.May(kZeros)) low = std::min<int>(low, b.low);
  return Make(kinds, low, std::max(a.high, b.high) + 1);
}

ValueRange LegacyProductRange(ValueRange a, ValueRange b) {
  const uint32_t signs = SignsOfProduct(a.kinds & kNotZero, b.kinds & kNotZero);
  return Product(a, b, signs | If(a.May(kZeros) || b.May(kZeros), kPlusZero));
}

ValueRange ProductRange(ValueRange a, ValueRange b) {
  const uint32_t signs = SignsOfProduct(a.kinds & kNotZero, b.kinds & kNotZero);
  return Product(a, b, signs | KindsFromZeroFactors(a, b));
}

uint32_t KindsFromZeroFactors(ValueRange a, ValueRange b) {
  return ProductsOfZeros(a, b) | ProductsOfZeros(b, a);
}

ValueRange SquareRange(ValueRange a) {
  const ValueRange size = AbsoluteRange(a);
  return LegacyProductRange(size, size);
}

// The result is `b`, or an `a` that is at least as great.
ValueRange MaxRange(ValueRange a, ValueRange b) {
  uint32_t winners = a.kinds & ~kNan;
  const bool is_above_zero = !b.May(kNegative | kZeros);
  if (!b.May(kNegative)) winners &= ~kNegative;
  if (is_above_zero) winners &= ~kZeros;
  return Make(winners | b.kinds, is_above_zero ? b.low : std::min(a.low, b.low),
              a.May(kPositive) ? std::max(a.high, b.high) : b.high);
}

ValueRange MinRange(ValueRange a, ValueRange b) {
  return NegationRange(MaxRange(NegationRange(a), NegationRange(b)));
}

ValueRange ClampedRange(ValueRange a) {
  const uint32_t kinds = (a.kinds & (kPositive | kZeros)) | If(a.May(kNegative | kNan), kPlusZero);
  return Make(kinds, std::min<int>(a.low, 0), std::min<int>(a.high, 0));
}

// The operand is flushed first. A small negative one rounds to 1.
ValueRange FractionRange(ValueRange a) {
  const int low = std::max(std::min<int>(a.low, 0) - kCancelledBits, kDenormal + 1);
  return Make(kPlusKinds | If(!a.IsFinite(), kNan), low, 0);
}

ValueRange WholeRange(ValueRange a) {
  return Make(a.kinds | If(a.low < 0, ZerosOfTheSameSign(a.kinds)), 0, std::max<int>(a.high, 0));
}

}  // namespace spvs::xenos
