// What is known, while translating, of the values that a float may take. Arithmetic uses it to leave out the
// guards that the console's rules would otherwise need.
//
// A range is a set of kinds, with a power of two below and another above the size of the values that are not
// zero. Each operation works out its range from those of its operands, in constant time. A range describes
// the bits that the device computes, so it includes a zero of the wrong sign where one was allowed.
#pragma once

#include <algorithm>
#include <cstdint>

namespace spvs::xenos {

struct ValueRange {
  enum Kind : uint8_t {
    kPositive = 1,  // This and the next include the infinity.
    kNegative = 2,
    kPlusZero = 4,  // A device may take a denormal for a zero, so a range with one has both.
    kMinusZero = 8,
    kNan = 16,
    kZeros = kPlusZero | kMinusZero,
    kNotZero = kPositive | kNegative,
    kAnyKind = 31,
  };
  static constexpr int kDenormal = -127, kInfinite = 128;

  // The default is a float of which nothing is known.
  uint8_t kinds = kAnyKind;
  int8_t low = kDenormal;    // A value that is not zero has a size of at least 2 to this power,
  int16_t high = kInfinite;  // and of at most 2 to this one.

  static constexpr ValueRange Empty() { return {0, kInfinite - 1, kDenormal}; }
  static ValueRange Of(float number);
  static constexpr ValueRange ZeroOrOne() { return {kPositive | kPlusZero, 0, 0}; }

  bool May(uint32_t some_kinds) const { return (kinds & some_kinds) != 0; }
  bool MayBeDenormal() const { return low == kDenormal; }
  bool IsFinite() const { return !May(kNan) && high < kInfinite; }
  bool operator==(const ValueRange&) const = default;
};

inline ValueRange Union(ValueRange a, ValueRange b) {
  return {static_cast<uint8_t>(a.kinds | b.kinds), std::min(a.low, b.low), std::max(a.high, b.high)};
}

// The ranges of the results of operations.
ValueRange NegationRange(ValueRange a);
ValueRange AbsoluteRange(ValueRange a);
ValueRange SumRange(ValueRange a, ValueRange b);
ValueRange LegacyProductRange(ValueRange a, ValueRange b);
// By IEEE's rules, where a zero may give -0 or NaN.
ValueRange ProductRange(ValueRange a, ValueRange b);
// The kinds that IEEE's rules give where the console's give +0.
uint32_t KindsFromZeroFactors(ValueRange a, ValueRange b);
ValueRange SquareRange(ValueRange a);
ValueRange MaxRange(ValueRange a, ValueRange b);
ValueRange MinRange(ValueRange a, ValueRange b);
// Of a clamp that may keep -0.
ValueRange ClampedRange(ValueRange a);
ValueRange FractionRange(ValueRange a);
// Of rounding down or toward zero.
ValueRange WholeRange(ValueRange a);

}  // namespace spvs::xenos
