#include "lower/lanes.h"

namespace spvs::xenos {
namespace {

using LaneList = std::span<const Lane>;

Id ScalarOf(Module& module, const Lane& lane) {
  if (lane.id == 0) return module.Zero(kFloat).id;
  return lane.IsInVector() ? module.Compute(Op::OpCompositeExtract, kFloat, lane.id, lane.component).id
                           : lane.id;
}

// Whether the list begins with the whole of a vector, in order.
bool StartsWithVector(LaneList lanes) {
  if (!lanes[0].IsInVector() || lanes[0].width > lanes.size()) return false;
  for (uint32_t i = 0; i < lanes[0].width; ++i) {
    if (lanes[i].id != lanes[0].id || lanes[i].component != i) return false;
  }
  return true;
}

Expr Construct(Module& module, LaneList lanes) {
  std::array<Id, 4> parts{};
  size_t count = 0;
  bool is_constant = true;
  for (size_t i = 0; i < lanes.size();) {
    const bool is_whole = StartsWithVector(lanes.subspan(i));
    is_constant &= lanes[i].width == Lane::kConstant || lanes[i].id == 0;
    parts[count++] = is_whole ? lanes[i].id : ScalarOf(module, lanes[i]);
    i += is_whole ? lanes[i].width : 1;
  }
  const Shape type = Floats(static_cast<uint32_t>(lanes.size()));
  const spirv::Words operands = std::span(parts).first(count);
  if (!is_constant) return module.Compute(Op::OpCompositeConstruct, type, operands);
  return {&module, module.Constant(Op::OpConstantComposite, module.TypeId(type), operands), type};
}

// The lanes as a shuffle of two vectors, with scalars inserted afterwards.
struct Arrangement {
  Lane first;
  Lane second;
  std::array<uint32_t, 4> components{};
  uint32_t vector_lanes = 0;
  uint32_t scalar_lanes = 0;
  bool is_in_place = true;
  bool needs_third_vector = false;
};

Arrangement Arrange(LaneList lanes) {
  Arrangement plan;
  for (uint32_t i = 0; i < lanes.size(); ++i) {
    const Lane& lane = lanes[i];
    if (!lane.IsInVector()) {
      plan.scalar_lanes += lane.id != 0;
      continue;
    }
    ++plan.vector_lanes;
    if (plan.first.id == 0) plan.first = lane;
    if (plan.second.id == 0 && lane.id != plan.first.id) plan.second = lane;
    plan.needs_third_vector |= lane.id != plan.first.id && lane.id != plan.second.id;
    plan.components[i] = lane.component + (lane.id == plan.first.id ? 0 : plan.first.width);
    plan.is_in_place &= plan.components[i] == i && lane.width == lanes.size();
  }
  return plan;
}

}  // namespace

Expr Gather(Module& module, const Lanes& lanes, LaneMask mask) {
  Lanes packed;
  uint32_t count = 0;
  for (uint32_t lane = 0; lane < 4; ++lane) {
    packed[count] = lanes[lane];
    count += Has(mask, lane);
  }
  if (count == 1) return {&module, ScalarOf(module, packed[0]), kFloat};

  const LaneList list = std::span(packed).first(count);
  const Arrangement plan = Arrange(list);
  if (plan.vector_lanes == 0 || plan.needs_third_vector ||
      plan.scalar_lanes + !plan.is_in_place > plan.vector_lanes ||
      (plan.scalar_lanes > 0 && StartsWithVector(list))) {
    return Construct(module, list);
  }
  Expr result{&module, plan.first.id, Floats(count)};
  if (!plan.is_in_place) {
    result = module.Compute(Op::OpVectorShuffle, result.type, plan.first.id,
                            plan.second.id != 0 ? plan.second.id : plan.first.id,
                            spirv::Words(plan.components).first(count));
  }
  for (uint32_t i = 0; i < count && plan.scalar_lanes > 0; ++i) {
    if (list[i].IsInVector() || list[i].id == 0) continue;
    result = module.Compute(Op::OpCompositeInsert, result.type, list[i].id, result.id, i);
  }
  return result;
}

}  // namespace spvs::xenos
