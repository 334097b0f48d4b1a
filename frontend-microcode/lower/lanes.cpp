#include "lower/lanes.h"

#include <bit>

#include "analyze/operands.h"

namespace spvs::xenos {
namespace {

using LaneList = std::span<const Lane>;

Id ScalarOf(Module& module, Lane lane) {
  if (lane.id() == 0) return module.Zero(kFloat).id;
  return lane.IsInVector() ? module.Compute(Op::OpCompositeExtract, kFloat, lane.id(), lane.component()).id
                           : lane.id();
}

// Whether the list begins with the whole of a vector, in order.
bool StartsWithVector(LaneList lanes) {
  if (!lanes[0].IsInVector() || lanes[0].width() > lanes.size()) return false;
  for (uint32_t i = 0; i < lanes[0].width(); ++i) {
    if (lanes[i].id() != lanes[0].id() || lanes[i].component() != i) return false;
  }
  return true;
}

Expr Construct(Module& module, LaneList lanes) {
  std::array<Id, 4> parts{};
  uint32_t count = 0;
  bool is_constant = true;
  for (size_t i = 0; i < lanes.size();) {
    const bool is_whole = StartsWithVector(lanes.subspan(i));
    is_constant &= lanes[i].width() == 0;
    parts[count++] = is_whole ? lanes[i].id() : ScalarOf(module, lanes[i]);
    i += is_whole ? lanes[i].width() : 1;
  }
  const Shape type = Floats(static_cast<uint32_t>(lanes.size()));
  if (!is_constant) return module.ComputeWithFirst(Op::OpCompositeConstruct, type, parts, count);
  return {&module,
          module.Constant(Op::OpConstantComposite, module.TypeId(type), std::span(parts).first(count)), type};
}

Expr Shuffle(Module& module, Lane first, Lane second, const std::array<uint32_t, 4>& components,
             uint32_t count) {
  return module.ComputeWithFirst(
      Op::OpVectorShuffle, Floats(count),
      std::array{first.id(), second.id(), components[0], components[1], components[2], components[3]},
      2 + count);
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
    const Lane lane = lanes[i];
    if (!lane.IsInVector()) {
      plan.scalar_lanes += lane.id() != 0;
      continue;
    }
    if (plan.vector_lanes++ == 0) plan.first = plan.second = lane;
    if (plan.second.id() == plan.first.id()) plan.second = lane;
    plan.needs_third_vector |= lane.id() != plan.first.id() && lane.id() != plan.second.id();
    plan.components[i] = lane.component() + (lane.id() == plan.first.id() ? 0 : plan.first.width());
    plan.is_in_place &= plan.components[i] == i && lane.width() == lanes.size();
  }
  return plan;
}

Expr GatherFromSeveral(Module& module, LaneList lanes) {
  const Arrangement plan = Arrange(lanes);
  if (plan.vector_lanes == 0 || plan.needs_third_vector ||
      plan.scalar_lanes + !plan.is_in_place > plan.vector_lanes ||
      (plan.scalar_lanes > 0 && StartsWithVector(lanes))) {
    return Construct(module, lanes);
  }
  const auto count = static_cast<uint32_t>(lanes.size());
  Expr result = plan.is_in_place ? Expr{&module, plan.first.id(), Floats(count)}
                                 : Shuffle(module, plan.first, plan.second, plan.components, count);
  for (uint32_t i = 0; i < count && plan.scalar_lanes > 0; ++i) {
    if (lanes[i].IsInVector() || lanes[i].id() == 0) continue;
    result = module.Compute(Op::OpCompositeInsert, result.type, lanes[i].id(), result.id, i);
  }
  return result;
}

// For each mask, the swizzle that moves its lanes to the front and repeats the first of them in the rest.
constexpr std::array<Swizzle, 16> kPackings = [] {
  std::array<Swizzle, 16> packings{};
  for (uint32_t mask = 1; mask < packings.size(); ++mask) {
    uint32_t bits = Swizzle::All(std::countr_zero(mask)).bits;
    for (uint32_t lane = 4; lane-- > 0;) {
      if ((mask >> lane & 1) != 0) bits = bits << 2 | lane;
    }
    packings[mask].bits = static_cast<uint8_t>(bits);
  }
  return packings;
}();

}  // namespace

Expr Gather(Module& module, const Lanes& lanes, LaneMask mask) {
  const Lanes packed = Swizzled(lanes, kPackings[mask]);
  const uint32_t count = (mask & 1) + (mask >> 1 & 1) + (mask >> 2 & 1) + (mask >> 3);
  const Lane first = packed[0];
  if (count == 1) return {&module, ScalarOf(module, first), kFloat};

  Id others = 0;
  uint32_t swizzle = 0;
  std::array<uint32_t, 4> components{};
  for (uint32_t i = 0; i < 4; ++i) {
    others |= packed[i].id() ^ first.id();
    components[i] = packed[i].component();
    swizzle |= components[i] << 2 * i;
  }
  if (others != 0 || !first.IsInVector()) return GatherFromSeveral(module, std::span(packed).first(count));
  if (first.width() == count && swizzle == kPackings[FirstLanes(count)].bits)
    return {&module, first.id(), Floats(count)};
  return Shuffle(module, first, first, components, count);
}

}  // namespace spvs::xenos
