// The console's floating-point rules, where they differ from SPIR-V's.
#pragma once

#include <array>
#include <limits>

#include "lower/expression.h"
#include "spv_structurize/xenos_host.h"

namespace spvs::xenos {

inline constexpr float kLargestFloat = std::numeric_limits<float>::max();

class Arithmetic {
 public:
  explicit Arithmetic(const Key& key)
      : is_exact_(key.legacy_arithmetic),
        forbids_contraction_(key.legacy_arithmetic && !key.allow_contraction),
        emulates_rounding_(key.round_toward_zero && !key.features.rounding_mode_rtz),
        device_flushes_(key.features.denorm_flush_to_zero) {}

  Expr Add(Expr a, Operand b) { return emulates_rounding_ ? EmulatedSum(a, b, false) : Unfused(a + b); }
  Expr Subtract(Expr a, Operand b) { return emulates_rounding_ ? EmulatedSum(a, b, true) : Unfused(a - b); }
  // +0 if either factor is zero or denormal, whatever the other is.
  Expr Multiply(Expr a, Expr b);
  // Summed in lane order.
  Expr Dot(Expr a, Expr b);
  // With NaN on either side these give `b`.
  Expr Max(Expr a, Expr b) const {
    return is_exact_ ? Select(a >= b, a, b) : Glsl(spv::GlslStd450::FMax, a, b);
  }
  Expr Min(Expr a, Expr b) const {
    return is_exact_ ? Select(a < b, a, b) : Glsl(spv::GlslStd450::FMin, a, b);
  }
  // NaN and -0 give +0.
  Expr Saturate(Expr a) const;
  Expr RoundDown(Expr a) { return Floor(Flushed(a)); }
  Expr Fraction(Expr a);
  Expr Reciprocal(Expr a);
  Expr Unfused(Expr result) const {
    if (forbids_contraction_) result.module->Decorate(result.id, spv::Decoration::NoContraction);
    return result;
  }

 private:
  using FunctionsByWidth = std::array<Id, 5>;

  Expr EmulatedSum(Expr a, Operand b, bool subtracts);

  // Zero in place of a denormal. On a device that keeps them, flushing everything would triple the cost of a
  // sum, so this is for the operations that turn a denormal into a large error, or a large value into one.
  Expr Flushed(Expr a);

  bool is_exact_;
  bool forbids_contraction_;
  bool emulates_rounding_;
  bool device_flushes_;
  FunctionsByWidth sum_functions_{};
  FunctionsByWidth multiply_functions_{};
  FunctionsByWidth flush_functions_{};
  FunctionsByWidth dot_functions_{};
};

}  // namespace spvs::xenos
