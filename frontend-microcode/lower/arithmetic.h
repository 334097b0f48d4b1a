// The console's floating-point rules, where they differ from SPIR-V's. Each operation is written in the
// cheapest form that is exact for the ranges of its operands.
#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "lower/expression.h"
#include "lower/ranged_expr.h"
#include "lower/value_range.h"
#include "spv_structurize/xenos_host.h"

namespace spvs::xenos {

inline constexpr float kLargestFloat = std::numeric_limits<float>::max();

// What the readers of a result cannot tell apart. Each includes those before it.
enum class Leeway : uint8_t {
  kNone,
  kZeroSign,   // +0 and -0.
  kNanForZero  // Also a zero and NaN, as in a result that is saturated.
};

inline Leeway LeewayUnless(bool needs_sign) { return needs_sign ? Leeway::kNone : Leeway::kZeroSign; }

class Arithmetic {
 public:
  explicit Arithmetic(const Key& key)
      : is_exact_(key.legacy_arithmetic),
        forbids_contraction_(key.legacy_arithmetic && !key.allow_contraction),
        emulates_rounding_(key.round_toward_zero && !key.features.rounding_mode_rtz),
        device_flushes_(key.features.denorm_flush_to_zero),
        device_preserves_(key.features.signed_zero_inf_nan_preserve) {}

  RangedExpr Add(const RangedExpr& a, const RangedExpr& b);
  RangedExpr Subtract(const RangedExpr& a, const RangedExpr& b);
  // +0 if either factor is zero or denormal, whatever the other is.
  RangedExpr Multiply(const RangedExpr& a, const RangedExpr& b, Leeway leeway);
  RangedExpr MultiplyAdd(const RangedExpr& a, const RangedExpr& b, const RangedExpr& c, Leeway leeway);
  // Summed in lane order.
  RangedExpr Dot(const RangedExpr& a, const RangedExpr& b, Leeway leeway);
  RangedExpr DotAdd(const RangedExpr& a, const RangedExpr& b, const RangedExpr& c, Leeway leeway);
  // With NaN on either side these give `b`.
  RangedExpr Max(const RangedExpr& a, const RangedExpr& b, Leeway leeway) const;
  RangedExpr Min(const RangedExpr& a, const RangedExpr& b, Leeway leeway) const;
  // NaN and -0 give +0.
  RangedExpr Saturate(const RangedExpr& a, Leeway leeway) const;
  RangedExpr RoundDown(const RangedExpr& a);
  static RangedExpr Truncate(const RangedExpr& a);
  RangedExpr Fraction(const RangedExpr& a);
  Expr Reciprocal(const RangedExpr& a);
  Expr Unfused(Expr result) const { return forbids_contraction_ ? Precise(result) : result; }

 private:
  using FunctionsByWidth = std::array<Id, 5>;

  // How a legacy product is written. In the forms that name a factor, the other is finite and not zero.
  enum class ProductForm : uint8_t {
    kGuarded,  // Compares the smaller factor with zero.
    kZero,
    kPlain,
    kTestFirst,
    kTestSecond,
    kNormalizeFirst,  // Adds +0, which turns -0 into +0.
    kNormalizeSecond,
  };

  ProductForm FormOfProduct(ValueRange a, ValueRange b, Leeway leeway) const;
  RangedExpr MultiplyAs(ProductForm form, const RangedExpr& a, const RangedExpr& b);
  Expr GuardedProduct(Expr a, Expr b);
  Expr NormalizedProduct(Expr factor, const RangedExpr& scale) const;
  Expr SumOfComponents(Expr a);
  Expr Sum(Expr a, Expr b, bool subtracts);
  Expr IsZero(Expr size) const;

  // Zero in place of a denormal. On a device that keeps them, flushing everything would triple the cost of a
  // sum, so this is for the operations that turn a denormal into a large error, or a large value into one.
  Expr Flushed(const RangedExpr& a);

  bool is_exact_;
  bool forbids_contraction_;
  bool emulates_rounding_;
  bool device_flushes_;
  // Signed zeros, infinities and NaN. The shorter forms rest on IEEE's rules for these, so they need this.
  bool device_preserves_;
  FunctionsByWidth sum_functions_{};
  FunctionsByWidth multiply_functions_{};
  FunctionsByWidth flush_functions_{};
  FunctionsByWidth total_functions_{};
};

}  // namespace spvs::xenos
