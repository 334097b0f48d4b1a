#include "lower/alu.h"

#include <utility>

namespace spvs::xenos {

void AluLowering::Lower(const Alu& alu, const Demand& demand) {
  Outcome vector;
  if (demand.vector_lanes != 0 || demand.vector_effect) vector = VectorOutcome(alu, demand);
  if (demand.vector_lanes != 0 && alu.vector_destination.saturate) {
    vector.lanes = SaturateLanes(vector.lanes, demand.vector_lanes, demand.vector_sign);
  }

  Outcome scalar;
  if (demand.scalar_result || demand.scalar_effect) scalar = ScalarOutcome(alu, demand);
  if (demand.scalar_result) context_.registers.Write(kPreviousScalar, kLaneX, scalar.lanes);
  if (demand.scalar_lanes != 0 && alu.scalar_destination.saturate) {
    scalar.lanes = SaturateLanes(scalar.lanes, demand.scalar_lanes, demand.scalar_sign);
  }

  if (demand.vector_effect) Apply(Info(alu.vector_op).effect, vector.effect);
  if (demand.scalar_effect) Apply(Info(alu.scalar_op).effect, scalar.effect);
  if (alu.is_export) return Export(alu, demand, vector.lanes, scalar.lanes);
  context_.Write(alu.vector_destination, demand.vector_lanes, vector.lanes);
  context_.Write(alu.scalar_destination, demand.scalar_lanes, scalar.lanes);
}

Lanes AluLowering::SaturateLanes(const Lanes& lanes, LaneMask mask, bool needs_sign) {
  const auto saturate = [&](LaneMask some) {
    return math_.Saturate(GatherRanged(context_.module, lanes, some), LeewayUnless(needs_sign));
  };
  // A dot product and its like put one scalar in every lane.
  if (lanes == Broadcast(lanes[0])) return Broadcast(saturate(kLaneX));
  return Spread(saturate(mask), mask);
}

void AluLowering::Apply(Effect kind, Expr effect) {
  if (kind == Effect::kPredicate) {
    context_.registers.Set(kP0, effect);
  } else if (kind == Effect::kAddress) {
    context_.registers.Set(kA0, ToSigned(Clamp(math_.RoundDown(effect), -256, 255)));
  } else {
    context_.KillIf(effect);
  }
}

void AluLowering::Export(const Alu& alu, const Demand& demand, const Lanes& vector, const Lanes& scalar) {
  RegisterFile& registers = context_.registers;
  const uint32_t reg = ExportRegister(alu.vector_destination.index);
  registers.Write(reg, demand.vector_lanes, vector);
  registers.Write(reg, demand.scalar_lanes, scalar);
  for (const auto& [mask, number] : {std::pair{alu.zero_mask, 0.0F}, {alu.one_mask, 1.0F}}) {
    if (mask != 0) registers.Write(reg, mask, Broadcast(ConstantLane(context_.module, number)));
  }
  if (const uint32_t color = ColorWrittenBy(alu) & context_.analysis.color_writes.tracked; color != 0) {
    registers.Set(kWrittenColors, registers.Get(kWrittenColors) | color);
  }
  if (IsMemoryValue(reg) && alu.ExportedLanes() != 0) {
    registers.Set(kMemoryPendingFlags + reg - kMemoryValues, context_.module.Literal(kBool, 1));
  }
}

}  // namespace spvs::xenos
