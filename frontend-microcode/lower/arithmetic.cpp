#include "lower/arithmetic.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include "lower/rounding.h"

namespace spvs::xenos {
namespace {

using enum ValueRange::Kind;
using spv::GlslStd450;

constexpr float kSmallestNormal = std::numeric_limits<float>::min();

// Whether NMin and NMax give what the console's selections do. They prefer a number to a second operand that
// is NaN, and may give either of two zeros.
bool IsNativeExtremeExact(const RangedExpr& a, const RangedExpr& b, Leeway leeway) {
  const ValueRange first = a.Range();
  const ValueRange second = b.Range();
  const bool zeros_may_differ =
      (first.May(kPlusZero) && second.May(kMinusZero)) || (first.May(kMinusZero) && second.May(kPlusZero));
  return !second.May(kNan) && (leeway != Leeway::kNone || !zeros_may_differ);
}

// A term's NaN would hide the others. The sign of its zero shows only if `other` is -0.
Leeway LeewayOfTerm(Leeway of_sum, ValueRange other) {
  return of_sum == Leeway::kNone && other.May(kMinusZero) ? Leeway::kNone : Leeway::kZeroSign;
}

ValueRange RangeOfTotal(const RangedExpr& terms) {
  ValueRange total = terms.ranges[0];
  for (uint32_t i = 1; i < terms.width(); ++i) total = SumRange(total, terms.ranges[i]);
  return total;
}

bool IsScale(ValueRange range) { return range.IsFinite() && !range.May(kZeros); }

}  // namespace

Expr Arithmetic::Flushed(const RangedExpr& a) {
  if (!is_exact_ || device_flushes_ || !a.Range().MayBeDenormal()) return a;
  return a.module->Call(flush_functions_[a.width()], a.type, {a}, [](const Module::Parameters& in) {
    const Expr zero = FloatFromBits(BitsOf(in[0]) & 0x80000000);
    return Select(Abs(in[0]) < kSmallestNormal, zero, in[0]);
  });
}

Expr Arithmetic::Sum(Expr a, Expr b, bool subtracts) {
  if (!emulates_rounding_) return Unfused(subtracts ? a - b : a + b);
  return a.module->Call(sum_functions_[a.width()], a.type, {a, subtracts ? -b : b},
                        [](const Module::Parameters& in) { return SumTowardZero(in[0], in[1]); });
}

RangedExpr Arithmetic::Add(const RangedExpr& a, const RangedExpr& b) {
  return Derive(Sum(a, b, false), SumRange, a, b);
}

RangedExpr Arithmetic::Subtract(const RangedExpr& a, const RangedExpr& b) {
  return Derive(
      Sum(a, b, true), [](ValueRange x, ValueRange y) { return SumRange(x, NegationRange(y)); }, a, b);
}

RangedExpr Arithmetic::RoundDown(const RangedExpr& a) { return Derive(Floor(Flushed(a)), WholeRange, a); }

RangedExpr Arithmetic::Truncate(const RangedExpr& a) { return Derive(Trunc(a), WholeRange, a); }

RangedExpr Arithmetic::Fraction(const RangedExpr& a) {
  if (!is_exact_) return Glsl(GlslStd450::Fract, a);
  const Expr flushed = Flushed(a);
  const Expr fraction = Sum(flushed, Floor(flushed), true);
  // If `a` is a product, a fused difference sees it before rounding, and can leave the range from 0 to 1.
  return forbids_contraction_ ? Derive(fraction, FractionRange, a) : RangedExpr(fraction);
}

Expr Arithmetic::Reciprocal(const RangedExpr& a) {
  const Expr one = a.module->Literal(kFloat, 1);
  return Flushed(one / Flushed(a));
}

Expr Arithmetic::IsZero(Expr size) const { return device_flushes_ ? Equal(size, 0) : size < kSmallestNormal; }

// On a device that flushes, Mesa knows this very shape as the legacy multiply, which is one instruction on
// AMD's and NVIDIA's GPUs. It no longer does once it has folded the absolute value of a literal.
Expr Arithmetic::GuardedProduct(Expr a, Expr b) {
  return a.module->Call(multiply_functions_[a.width()], a.type, {a, b}, [&](const Module::Parameters& in) {
    const Expr first = Abs(in[0]);
    const Expr is_zero = IsZero(Glsl(GlslStd450::NMin, first, Abs(in[1])));
    return Select(is_zero, 0, emulates_rounding_ ? ProductTowardZero(in[0], in[1]) : Unfused(in[0] * in[1]));
  });
}

// The sum comes first, since a product that underflows keeps its sign.
Expr Arithmetic::NormalizedProduct(Expr factor, const RangedExpr& scale) const {
  if (!scale.Range().May(kNegative)) return Unfused(Unfused(factor + 0) * scale);
  const Expr negated = Unfused(factor.module->Zero(factor.type) - factor);
  return Unfused(negated * -scale);
}

Arithmetic::ProductForm Arithmetic::FormOfProduct(ValueRange a, ValueRange b, Leeway leeway) const {
  using enum ProductForm;
  if (!a.May(kNotZero | kNan) || !b.May(kNotZero | kNan)) return kZero;
  const bool has_denormal = !device_flushes_ && (a.MayBeDenormal() || b.MayBeDenormal());
  const uint32_t from_zeros = KindsFromZeroFactors(a, b);
  const bool has_nan = (from_zeros & kNan) != 0 && leeway != Leeway::kNanForZero;
  const bool has_minus_zero = (from_zeros & kMinusZero) != 0 && leeway == Leeway::kNone;
  if (!has_denormal && !has_nan && !has_minus_zero) return kPlain;

  const bool second_scales = IsScale(b);
  if (!second_scales && !IsScale(a)) return kGuarded;
  const bool has_one_sign = ((second_scales ? b : a).kinds & kNotZero) != kNotZero;
  if (has_denormal || !has_one_sign) return second_scales ? kTestFirst : kTestSecond;
  return second_scales ? kNormalizeFirst : kNormalizeSecond;
}

RangedExpr Arithmetic::MultiplyAs(ProductForm form, const RangedExpr& a, const RangedExpr& b) {
  const auto exact = [&](Expr product) { return Derive(product, LegacyProductRange, a, b); };
  switch (form) {
    case ProductForm::kZero:
      return {a.module->Zero(a.type), ValueRange::Of(0)};
    case ProductForm::kPlain:
      return Derive(Unfused(a * b), ProductRange, a, b);
    case ProductForm::kTestFirst:
    case ProductForm::kTestSecond: {
      const Expr is_zero = IsZero(Abs(form == ProductForm::kTestFirst ? a : b));
      return exact(Select(is_zero, 0, Unfused(a * b)));
    }
    case ProductForm::kNormalizeFirst:
      return exact(NormalizedProduct(a, b));
    case ProductForm::kNormalizeSecond:
      return exact(NormalizedProduct(b, a));
    default:
      return exact(GuardedProduct(a, b));
  }
}

RangedExpr Arithmetic::Multiply(const RangedExpr& a, const RangedExpr& b, Leeway leeway) {
  if (!is_exact_) return a * b;
  if (emulates_rounding_ || !device_preserves_) return MultiplyAs(ProductForm::kGuarded, a, b);
  // The square of a zero or a denormal is +0 by anyone's rules.
  if (a.id == b.id) return Derive(Unfused(a * a), SquareRange, a);

  const uint32_t width = a.width();
  std::array<ProductForm, 4> forms{};
  bool is_uniform = true;
  for (uint32_t i = 0; i < width; ++i) {
    forms[i] = FormOfProduct(a.ranges[i], b.ranges[i], leeway);
    is_uniform &= forms[i] == forms[0];
  }
  // One instruction can normalise several lanes only if their scales have one sign.
  if (is_uniform && forms[0] >= ProductForm::kNormalizeFirst)
    is_uniform = FormOfProduct(a.Range(), b.Range(), leeway) == forms[0];
  if (is_uniform) return MultiplyAs(forms[0], a, b);

  std::array<RangedExpr, 4> products;
  std::array<Id, 4> ids{};
  for (uint32_t i = 0; i < width; ++i) {
    const RangedExpr first = a.Component(i);
    products[i] = MultiplyAs(forms[i], first, b.Component(i));
    ids[i] = products[i].id;
  }
  return RangedExpr::With(a.module->ComputeWithFirst(Op::OpCompositeConstruct, a.type, ids, width),
                          [&](uint32_t i) { return products[i].ranges[0]; });
}

RangedExpr Arithmetic::MultiplyAdd(const RangedExpr& a, const RangedExpr& b, const RangedExpr& c,
                                   Leeway leeway) {
  return Add(Multiply(a, b, LeewayOfTerm(leeway, c.Range())), c);
}

Expr Arithmetic::SumOfComponents(Expr a) {
  return a.module->Call(total_functions_[a.width()], kFloat, {a}, [&](const Module::Parameters& in) {
    Expr sum = in[0][0];
    for (uint32_t lane = 1; lane < in[0].width(); ++lane) sum = Sum(sum, in[0][lane], false);
    return sum;
  });
}

RangedExpr Arithmetic::Dot(const RangedExpr& a, const RangedExpr& b, Leeway leeway) {
  if (!is_exact_) return a.module->Compute(Op::OpDot, kFloat, a.id, b.id);
  const RangedExpr products = Multiply(a, b, std::min(leeway, Leeway::kZeroSign));
  return {SumOfComponents(products), RangeOfTotal(products)};
}

RangedExpr Arithmetic::DotAdd(const RangedExpr& a, const RangedExpr& b, const RangedExpr& c, Leeway leeway) {
  return Add(Dot(a, b, LeewayOfTerm(leeway, c.Range())), c);
}

RangedExpr Arithmetic::Max(const RangedExpr& a, const RangedExpr& b, Leeway leeway) const {
  if (!is_exact_) return Glsl(GlslStd450::FMax, a, b);
  const bool is_native = device_preserves_ && IsNativeExtremeExact(a, b, leeway);
  return Derive(is_native ? Glsl(GlslStd450::NMax, a, b) : Select(a >= b, a, b), MaxRange, a, b);
}

RangedExpr Arithmetic::Min(const RangedExpr& a, const RangedExpr& b, Leeway leeway) const {
  if (!is_exact_) return Glsl(GlslStd450::FMin, a, b);
  const bool is_native = device_preserves_ && IsNativeExtremeExact(a, b, leeway);
  // NVIDIA 580 drops a minimum with a literal of 1 or more before a clamp, even one that is written as a
  // selection, so a NaN gives 0 where 1 is due. It keeps a negated maximum, and negations cost nothing.
  const auto may_fold_to_such_a_literal = [](ValueRange lane) {
    return lane.May(kPositive) && !lane.May(kNan) && lane.high >= 0;
  };
  if (device_preserves_ && a.Range().May(kNan) &&
      std::ranges::any_of(std::span(b.ranges).first(b.width()), may_fold_to_such_a_literal)) {
    const auto [first, second] = std::array{-a, -b};
    return Derive(-Select(first > second, first, second), MinRange, a, b);
  }
  return Derive(is_native ? Glsl(GlslStd450::NMin, a, b) : Select(a < b, a, b), MinRange, a, b);
}

// The clamp is free on most GPUs, but may keep -0.
RangedExpr Arithmetic::Saturate(const RangedExpr& a, Leeway leeway) const {
  if (!is_exact_) return Clamp(a, 0, 1);
  if (!device_preserves_) {
    const Expr clamped = Clamp(a, 0, 1);
    return Select(a > 0, clamped, 0);
  }
  const ValueRange range = a.Range();
  const bool is_within = !range.May(kNegative | kNan) && range.high <= 0 && !range.MayBeDenormal();
  RangedExpr clamped = is_within ? a : Derive(Clamp(a, 0, 1), ClampedRange, a);
  if (leeway != Leeway::kNone || !range.May(kMinusZero)) return clamped;
  return Derive(Unfused(clamped + 0), AbsoluteRange, clamped);
}

}  // namespace spvs::xenos
