#include "lower/arithmetic.h"

#include "lower/rounding.h"

namespace spvs::xenos {
namespace {

constexpr float kSmallestNormal = std::numeric_limits<float>::min();

}  // namespace

Expr Arithmetic::Flushed(Expr a) {
  if (!is_exact_ || device_flushes_) return a;
  return a.module->Call(flush_functions_[a.width()], a.type, {a}, [](const Module::Parameters& in) {
    const Expr zero = FloatFromBits(BitsOf(in[0]) & 0x80000000);
    return Select(Abs(in[0]) < kSmallestNormal, zero, in[0]);
  });
}

Expr Arithmetic::EmulatedSum(Expr a, Operand b, bool subtracts) {
  const Expr second{a.module, b.IdAs(*a.module, a.type), a.type};
  return a.module->Call(sum_functions_[a.width()], a.type, {a, subtracts ? -second : second},
                        [](const Module::Parameters& in) { return SumTowardZero(in[0], in[1]); });
}

Expr Arithmetic::Fraction(Expr a) {
  if (!is_exact_) return Glsl(spv::GlslStd450::Fract, a);
  a = Flushed(a);
  return Subtract(a, Floor(a));
}

Expr Arithmetic::Reciprocal(Expr a) {
  const Expr one = a.module->Literal(kFloat, 1);
  return Flushed(one / Flushed(a));
}

Expr Arithmetic::Multiply(Expr a, Expr b) {
  if (!is_exact_) return a * b;
  return a.module->Call(multiply_functions_[a.width()], a.type, {a, b}, [&](const Module::Parameters& in) {
    const Expr first = Abs(in[0]);
    const Expr smaller = Glsl(spv::GlslStd450::NMin, first, Abs(in[1]));
    const Expr is_zero = device_flushes_ ? Equal(smaller, 0) : smaller < kSmallestNormal;
    return Select(is_zero, 0, emulates_rounding_ ? ProductTowardZero(in[0], in[1]) : Unfused(in[0] * in[1]));
  });
}

Expr Arithmetic::Dot(Expr a, Expr b) {
  if (!is_exact_) return a.module->Compute(Op::OpDot, kFloat, a.id, b.id);
  return a.module->Call(dot_functions_[a.width()], kFloat, {a, b}, [&](const Module::Parameters& in) {
    const Expr products = Multiply(in[0], in[1]);
    Expr sum = products[0];
    for (uint32_t lane = 1; lane < products.width(); ++lane) sum = Add(sum, products[lane]);
    return sum;
  });
}

Expr Arithmetic::Saturate(Expr a) const {
  const Expr clamped = Clamp(a, 0, 1);
  return is_exact_ ? Select(a > 0, clamped, 0) : clamped;
}

}  // namespace spvs::xenos
