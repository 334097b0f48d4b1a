#include "analyze/operands.h"
#include "lower/alu.h"

namespace spvs::xenos {
namespace {

using enum VectorOp;

Expr Relate(VectorOp op, Expr a, Operand b) {
  switch (op) {
    case kSeq:
    case kCndeq:
    case kSetpEqPush:
    case kKillEq:
      return Equal(a, b);
    case kSgt:
    case kCndgt:
    case kSetpGtPush:
    case kKillGt:
      return a > b;
    case kSge:
    case kCndge:
    case kSetpGePush:
    case kKillGe:
      return a >= b;
    default:
      return NotEqual(a, b);
  }
}

// The first lane that is at least as great as every later one.
Expr Max4(Expr a) {
  const std::array lanes{a[0], a[1], a[2], a[3]};
  Expr result = lanes[3];
  for (uint32_t lane = 3; lane-- > 0;) {
    Expr wins = lanes[lane] >= lanes[3];
    for (uint32_t later = lane + 1; later < 3; ++later) wins = wins && lanes[lane] >= lanes[later];
    result = Select(wins, lanes[lane], result);
  }
  return result;
}

// (T, S, twice the major axis, face).
Expr CubeCoordinates(Expr zxy) {
  const auto [z, x, y] = std::array{zxy[0], zxy[1], zxy[2]};
  const auto [minus_x, minus_y, minus_z] = std::array{-x, -y, -z};
  const auto [size_x, size_y, size_z] = std::array{Abs(x), Abs(y), Abs(z)};
  const auto [x_negative, y_negative, z_negative] = std::array{x < 0, y < 0, z < 0};
  const Expr on_x = Join({minus_y, Select(x_negative, z, minus_z), x + x, Select(x_negative, kFloat, 1, 0)});
  const Expr on_y = Join({Select(y_negative, minus_z, z), x, y + y, Select(y_negative, kFloat, 3, 2)});
  const Expr on_z = Join({minus_y, Select(z_negative, minus_x, x), z + z, Select(z_negative, kFloat, 5, 4)});
  const Expr on_x_or_y = Select(size_y >= size_x, on_y, on_x);
  return Select(size_z >= size_x && size_z >= size_y, on_z, on_x_or_y);
}

}  // namespace

AluLowering::Outcome AluLowering::VectorOutcome(const Alu& alu, const Demand& demand) {
  const VectorOp op = alu.vector_op;
  const LaneMask mask = demand.vector_lanes;
  const Leeway leeway =
      alu.vector_destination.saturate ? Leeway::kNanForZero : LeewayUnless(demand.vector_sign);
  if (op == kMax || op == kMaxa) return Maximum(alu, demand, leeway);
  if (op == kDst) return {Distance(alu, mask, leeway)};
  if (Info(op).effect == Effect::kPredicate) return PushPredicate(alu, demand);

  std::array<RangedExpr, 3> sources;
  for (uint32_t i = 0; i < Info(op).source_count; ++i) {
    const LaneMask lanes = SourceLanes(op, i, mask, demand.vector_effect);
    if (lanes == 0) continue;
    const bool is_repeated = i == 1 && alu.vector_sources[1] == alu.vector_sources[0];
    sources[i] = is_repeated ? sources[0] : context_.Read(alu.vector_sources[i], lanes);
  }
  const auto& [a, b, c] = sources;
  if (op < kDp4) return {Spread(PerLane(op, sources, leeway), mask)};
  switch (op) {
    case kDp4:
    case kDp3:
      return {Broadcast(math_.Dot(a, b, leeway))};
    case kDp2add:
      return {Broadcast(math_.DotAdd(a, b, c, leeway))};
    case kMax4:
      return {Broadcast(Max4(a))};
    case kCube:
      return {Spread(context_.module.Call(
          cube_function_, kVec4, {a}, [](const Module::Parameters& in) { return CubeCoordinates(in[0]); }))};
    default:
      const Expr kills = Any(Relate(op, a, b));
      return {mask != 0 ? Broadcast(RangedOneIf(kills)) : Lanes{}, kills};
  }
}

RangedExpr AluLowering::PerLane(VectorOp op, const std::array<RangedExpr, 3>& sources, Leeway leeway) {
  const auto& [a, b, c] = sources;
  switch (op) {
    case kAdd:
      return math_.Add(a, b);
    case kMul:
      return math_.Multiply(a, b, leeway);
    case kMad:
      return math_.MultiplyAdd(a, b, c, leeway);
    case kMin:
      return math_.Min(a, b, leeway);
    case kFrc:
      return math_.Fraction(a);
    case kTrunc:
      return Arithmetic::Truncate(a);
    case kFloor:
      return math_.RoundDown(a);
    case kCndeq:
    case kCndge:
    case kCndgt:
      return RangedSelect(Relate(op, a, 0), b, c);
    default:
      return RangedOneIf(Relate(op, a, b));
  }
}

// The instruction set has no move; it is the maximum of a source and itself.
AluLowering::Outcome AluLowering::Maximum(const Alu& alu, const Demand& demand, Leeway leeway) {
  const Source& first = alu.vector_sources[0];
  const Source& second = alu.vector_sources[1];
  const LaneMask mask = demand.vector_lanes;
  Outcome outcome;
  if (demand.vector_effect) {
    const RangedExpr half = Number(0.5F);
    outcome.effect = math_.Add(context_.Read(first, kLaneW), half);
  }
  if (mask == 0) return outcome;
  if (first == second && !first.absolute && !first.negate) {
    outcome.lanes = context_.ReadLanes(first, mask);
  } else {
    const RangedExpr a = context_.Read(first, mask);
    outcome.lanes = Spread(first == second ? a : math_.Max(a, context_.Read(second, mask), leeway), mask);
  }
  return outcome;
}

AluLowering::Outcome AluLowering::PushPredicate(const Alu& alu, const Demand& demand) {
  const auto passes = [&](Expr counter, LaneMask lane) {
    return Equal(counter, 0) && Relate(alu.vector_op, context_.Read(alu.vector_sources[1], lane), 0);
  };
  Outcome outcome;
  if (demand.vector_effect) outcome.effect = passes(context_.Read(alu.vector_sources[0], kLaneW), kLaneW);
  if (demand.vector_lanes != 0) {
    const Expr counter = context_.Read(alu.vector_sources[0], kLaneX);
    const Expr deeper = math_.Add(counter, Number(1));
    outcome.lanes = Broadcast(Select(passes(counter, kLaneX), 0, deeper));
  }
  return outcome;
}

Lanes AluLowering::Distance(const Alu& alu, LaneMask mask, Leeway leeway) {
  const auto read = [&](uint32_t source, LaneMask lane) {
    return context_.Read(alu.vector_sources[source], lane);
  };
  Lanes lanes{ConstantLane(context_.module, 1)};
  if (Has(mask, 1)) {
    const RangedExpr a = read(0, kLaneY);
    lanes[1] = Lane(math_.Multiply(a, read(1, kLaneY), leeway));
  }
  if (Has(mask, 2)) lanes[2] = Lane(read(0, kLaneZ));
  if (Has(mask, 3)) lanes[3] = Lane(read(1, kLaneW));
  return lanes;
}

}  // namespace spvs::xenos
