#include "lower/alu.h"

#include <algorithm>
#include <utility>

namespace spvs::xenos {

void AluLowering::Lower(const Alu& alu, const Demand& demand) {
  Outcome vector;
  if (demand.vector_lanes != 0 || demand.vector_effect) vector = VectorOutcome(alu, demand);
  if (demand.vector_lanes != 0 && alu.vector_destination.saturate) {
    vector.lanes = SaturateLanes(vector.lanes, demand.vector_lanes);
  }

  Outcome scalar;
  if (demand.scalar_operation) {
    const Expr result = ScalarResult(alu, scalar.effect);
    context_.registers.Set(kPreviousScalar, result);
    const bool saturates = alu.scalar_destination.saturate && demand.scalar_lanes != 0;
    scalar.lanes = Broadcast(saturates ? math_.Saturate(result) : result);
  }

  if (demand.vector_effect) Apply(Info(alu.vector_op).effect, vector.effect);
  if (scalar.effect.id != 0) Apply(Info(alu.scalar_op).effect, scalar.effect);
  if (alu.is_export) return Export(alu, demand, vector.lanes, scalar.lanes);
  context_.Write(alu.vector_destination, demand.vector_lanes, vector.lanes);
  context_.Write(alu.scalar_destination, demand.scalar_lanes, scalar.lanes);
}

Lanes AluLowering::SaturateLanes(const Lanes& lanes, LaneMask mask) {
  // A dot product and its like put one scalar in every lane.
  const bool is_broadcast =
      !lanes[0].IsInVector() && lanes[0].id != 0 &&
      std::ranges::all_of(lanes, [&](const Lane& lane) { return lane.id == lanes[0].id; });
  if (is_broadcast) return Broadcast(math_.Saturate(Gather(context_.module, lanes, kLaneX)));
  return Spread(math_.Saturate(Gather(context_.module, lanes, mask)), mask);
}

void AluLowering::Apply(Effect kind, Expr effect) {
  if (kind == Effect::kPredicate) {
    context_.registers.Set(kP0, effect);
  } else if (kind == Effect::kAddress) {
    context_.registers.Set(kA0, ToSigned(Clamp(Floor(effect), -256, 255)));
  } else if (context_.IsPixelShader()) {
    context_.KillIf(effect);
  }
}

void AluLowering::Export(const Alu& alu, const Demand& demand, const Lanes& vector, const Lanes& scalar) {
  RegisterFile& registers = context_.registers;
  const uint32_t reg = ExportRegister(alu.vector_destination.index);
  registers.Write(reg, demand.vector_lanes, vector);
  registers.Write(reg, demand.scalar_lanes, scalar);
  for (const auto& [mask, number] : {std::pair{alu.zero_mask, 0.0F}, {alu.one_mask, 1.0F}}) {
    if (mask == 0) continue;
    const Lane lane = ConstantLane(context_.module, number);
    registers.Write(reg, mask, {lane, lane, lane, lane});
  }
  if (IsMemoryValue(reg) && alu.ExportedLanes() != 0) {
    registers.Set(kMemoryPendingFlags + reg - kMemoryValues, context_.module.Literal(kBool, 1));
  }
}

}  // namespace spvs::xenos
