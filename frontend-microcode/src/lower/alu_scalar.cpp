#include <limits>

#include "lower/alu.h"

namespace spvs::xenos {
namespace {

using enum ScalarOp;

constexpr float kInfinity = std::numeric_limits<float>::infinity();

Expr CompareWithZero(ScalarOp op, Expr a) {
  switch (op) {
    case kSgts:
    case kSetpGt:
    case kKillsGt:
      return a > 0;
    case kSges:
    case kSetpGe:
    case kKillsGe:
      return a >= 0;
    case kSnes:
    case kSetpNe:
    case kKillsNe:
      return NotEqual(a, 0);
    default:
      return Equal(a, 0);
  }
}

// rcpc and rsqc turn an infinity into the largest float, and rcpf and rsqf into zero, keeping its sign.
Expr Reciprocal(ScalarOp op, Expr a) {
  const Expr result = op <= kRcp ? a.module->Literal(kFloat, 1) / a : Glsl(GLSLstd450InverseSqrt, a);
  if (op == kRcp || op == kRsq) return result;
  const Expr bits = BitsOf(result);
  const Expr replacement = FloatFromBits(op == kRcpc || op == kRsqc ? bits - 1 : bits & 0x80000000);
  return Select(Unary(Op::OpIsInf, result, Scalar::kBool), replacement, result);
}

}  // namespace

Expr AluLowering::ScalarResult(const Alu& alu, Expr& effect) {
  const OpInfo& info = Info(alu.scalar_op);
  const auto& [first, second] = alu.scalar_sources;
  Expr a;
  Expr b;
  if (info.source_count > 0) a = context_.Read(first, kLaneX);
  if (info.source_count > 1) b = first == second ? a : context_.Read(second, kLaneX);
  if (info.effect != Effect::kNone) return ScalarWithEffect(alu.scalar_op, a, b, effect);
  return info.reads_previous ? ScalarWithPrevious(alu.scalar_op, a, b) : PlainScalar(alu.scalar_op, a, b);
}

Expr AluLowering::PlainScalar(ScalarOp op, Expr a, Expr b) {
  switch (op) {
    case kAdds:
    case kAddsc:
      return math_.Add(a, b);
    case kSubs:
    case kSubsc:
      return math_.Subtract(a, b);
    case kMuls:
    case kMulsc:
      return math_.Multiply(a, b);
    case kMaxs:
      return a.id == b.id ? a : math_.Max(a, b);
    case kMins:
      return math_.Min(a, b);
    case kFrcs:
      return math_.Fraction(a);
    case kTruncs:
      return Trunc(a);
    case kFloors:
      return Floor(a);
    case kExp:
      return Glsl(GLSLstd450Exp2, a);
    case kLog:
      return Glsl(GLSLstd450Log2, a);
    case kLogc: {
      const Expr log = Glsl(GLSLstd450Log2, a);
      return Select(Equal(log, -kInfinity), -kLargestFloat, log);
    }
    case kSqrt:
      return Glsl(GLSLstd450Sqrt, a);
    case kSin:
      return Glsl(GLSLstd450Sin, a);
    case kCos:
      return Glsl(GLSLstd450Cos, a);
    case kSeqs:
    case kSgts:
    case kSges:
    case kSnes:
      return OneIf(CompareWithZero(op, a));
    default:
      return Reciprocal(op, a);
  }
}

Expr AluLowering::ScalarWithPrevious(ScalarOp op, Expr a, Expr b) {
  const Expr previous = context_.registers.Get(kPreviousScalar);
  switch (op) {
    case kAddsPrev:
      return math_.Add(a, previous);
    case kSubsPrev:
      return math_.Subtract(a, previous);
    case kMulsPrev:
      return math_.Multiply(a, previous);
    case kMulsPrev2: {
      const Expr is_lit = previous > -kLargestFloat && previous < kInfinity && b > 0 && b < kInfinity;
      return Select(is_lit, math_.Multiply(a, previous), -kLargestFloat);
    }
    default:
      return previous;
  }
}

Expr AluLowering::ScalarWithEffect(ScalarOp op, Expr a, Expr b, Expr& effect) {
  switch (op) {
    case kMaxas:
    case kMaxasf:
      effect = op == kMaxas ? math_.Add(a, 0.5) : a;
      return PlainScalar(kMaxs, a, b);
    case kSetpInv:
      effect = Equal(a, 1);
      return Select(effect, 0, Select(Equal(a, 0), 1, a));
    case kSetpPop: {
      const Expr shallower = math_.Subtract(a, 1);
      effect = shallower <= 0;
      return Select(effect, 0, shallower);
    }
    case kSetpClr:
      effect = context_.module.Zero(kBool);
      return context_.module.Literal(kFloat, kLargestFloat);
    case kSetpRstr:
      effect = Equal(a, 0);
      return Select(effect, 0, a);
    case kKillsOne:
      effect = Equal(a, 1);
      return OneIf(effect);
    default:
      effect = CompareWithZero(op, a);
      return Info(op).effect == Effect::kKill ? OneIf(effect) : Select(effect, kFloat, 0, 1);
  }
}

}  // namespace spvs::xenos
