#include <limits>

#include "lower/alu.h"

namespace spvs::xenos {
namespace {

using enum ScalarOp;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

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
Expr ReplaceInfinity(ScalarOp op, Expr result) {
  if (op == kRcp || op == kRsq) return result;
  const Expr bits = BitsOf(result);
  const Expr replacement = FloatFromBits(op == kRcpc || op == kRsqc ? bits - 1 : bits & 0x80000000);
  return Select(Unary(Op::OpIsInf, result, Scalar::kBool), replacement, result);
}

}  // namespace

AluLowering::Outcome AluLowering::ScalarOutcome(const Alu& alu, const Demand& demand) {
  const ScalarOp op = alu.scalar_op;
  const OpInfo& info = Info(op);
  const auto& [first, second] = alu.scalar_sources;
  RangedExpr a;
  RangedExpr b;
  if (info.source_count > 0) a = context_.Read(first, kLaneX);
  if (info.source_count > 1) b = first == second ? a : context_.Read(second, kLaneX);

  const bool has_condition = info.effect == Effect::kPredicate || info.effect == Effect::kKill;
  const Expr effect = has_condition || demand.scalar_effect ? ScalarEffect(op, a) : Expr{};
  if (!demand.scalar_result) return {.effect = effect};
  if (has_condition) return {Broadcast(ResultOfCondition(op, a, effect)), effect};
  const Leeway leeway = LeewayUnless(demand.previous_sign);
  return {
      Broadcast(info.reads_previous ? ScalarWithPrevious(op, a, b, leeway) : PlainScalar(op, a, b, leeway)),
      effect};
}

RangedExpr AluLowering::PlainScalar(ScalarOp op, const RangedExpr& a, const RangedExpr& b, Leeway leeway) {
  switch (op) {
    case kAdds:
    case kAddsc:
      return math_.Add(a, b);
    case kSubs:
    case kSubsc:
      return math_.Subtract(a, b);
    case kMuls:
    case kMulsc:
      return math_.Multiply(a, b, leeway);
    case kMaxs:
    case kMaxas:
    case kMaxasf:
      return a.id == b.id ? a : math_.Max(a, b, leeway);
    case kMins:
      return math_.Min(a, b, leeway);
    case kFrcs:
      return math_.Fraction(a);
    case kTruncs:
      return Arithmetic::Truncate(a);
    case kFloors:
      return math_.RoundDown(a);
    case kExp:
      return {Glsl(spv::GlslStd450::Exp2, a), AbsoluteRange({})};
    case kLog:
      return Glsl(spv::GlslStd450::Log2, a);
    case kLogc: {
      const Expr log = Glsl(spv::GlslStd450::Log2, a);
      return Select(Equal(log, -kInfinity), -kLargestFloat, log);
    }
    case kSqrt:
      return Glsl(spv::GlslStd450::Sqrt, a);
    case kSin:
      return Glsl(spv::GlslStd450::Sin, a);
    case kCos:
      return Glsl(spv::GlslStd450::Cos, a);
    case kSeqs:
    case kSgts:
    case kSges:
    case kSnes:
      return RangedOneIf(CompareWithZero(op, a));
    default:
      return ReplaceInfinity(op, op <= kRcp ? math_.Reciprocal(a) : Glsl(spv::GlslStd450::InverseSqrt, a));
  }
}

RangedExpr AluLowering::ScalarWithPrevious(ScalarOp op, const RangedExpr& a, const RangedExpr& b,
                                           Leeway leeway) {
  const RangedExpr previous =
      GatherRanged(context_.module, context_.registers.Read(kPreviousScalar, kLaneX), kLaneX);
  switch (op) {
    case kAddsPrev:
      return math_.Add(a, previous);
    case kSubsPrev:
      return math_.Subtract(a, previous);
    case kMulsPrev:
      return math_.Multiply(a, previous, leeway);
    case kMulsPrev2: {
      const Expr is_lit = previous > -kLargestFloat && previous < kInfinity && b > 0 && b < kInfinity;
      return Select(is_lit, math_.Multiply(a, previous, leeway), -kLargestFloat);
    }
    default:
      return previous;
  }
}

Expr AluLowering::ScalarEffect(ScalarOp op, const RangedExpr& a) {
  switch (op) {
    case kMaxas:
      return math_.Add(a, Number(0.5F));
    case kMaxasf:
      return a;
    case kSetpInv:
    case kKillsOne:
      return Equal(a, 1);
    case kSetpPop:
      return a <= 1;
    case kSetpClr:
      return context_.module.Zero(kBool);
    default:
      return CompareWithZero(op, a);
  }
}

RangedExpr AluLowering::ResultOfCondition(ScalarOp op, const RangedExpr& a, Expr condition) {
  switch (op) {
    case kSetpInv:
      return Select(condition, 0, Select(Equal(a, 0), 1, a));
    case kSetpPop:
      return Select(condition, 0, math_.Subtract(a, Number(1)));
    case kSetpClr:
      return context_.module.Literal(kFloat, kLargestFloat);
    case kSetpRstr:
      return Select(condition, 0, a);
    default:
      return {Info(op).effect == Effect::kKill ? OneIf(condition) : Select(condition, kFloat, 0, 1),
              ValueRange::ZeroOrOne()};
  }
}

}  // namespace spvs::xenos
