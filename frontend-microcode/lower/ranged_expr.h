// Floats together with what is known of them.
#pragma once

#include <array>
#include <cstdint>

#include "lower/expression.h"
#include "lower/lanes.h"
#include "lower/value_range.h"

namespace spvs::xenos {

struct RangedExpr : Expr {
  RangedExpr() = default;
  RangedExpr(Expr value, ValueRange range = {}) : Expr(value), ranges{range, range, range, range} {}
  // `range_of(i)` is the range of component i.
  template <typename RangeOf>
  static RangedExpr With(Expr value, const RangeOf& range_of) {
    RangedExpr result(value);
    for (uint32_t i = 0; i < value.width(); ++i) result.ranges[i] = range_of(i);
    return result;
  }

  RangedExpr Component(uint32_t i) const { return {(*this)[i], ranges[i]}; }
  // The range of all the components.
  ValueRange Range() const {
    ValueRange all = ranges[0];
    for (uint32_t i = 1; i < width(); ++i) all = Union(all, ranges[i]);
    return all;
  }

  std::array<ValueRange, 4> ranges;
};

// `value` with the ranges that `rule` gives for each component of the operands.
template <typename... Operands>
RangedExpr Derive(Expr value, auto rule, const Operands&... operands) {
  return RangedExpr::With(value, [&](uint32_t i) { return rule(operands.ranges[i]...); });
}

inline RangedExpr RangedLiteral(Module& module, float number) {
  return {module.Literal(kFloat, number), ValueRange::Of(number)};
}

inline RangedExpr RangedSelect(Expr condition, const RangedExpr& if_true, const RangedExpr& if_false) {
  return Derive(Select(condition, if_true, if_false), Union, if_true, if_false);
}

inline RangedExpr RangedOneIf(Expr condition) { return {OneIf(condition), ValueRange::ZeroOrOne()}; }

// These are Gather, Spread and Broadcast for values whose ranges are kept.
inline RangedExpr GatherRanged(Module& module, const Lanes& lanes, LaneMask mask) {
  RangedExpr value(Gather(module, lanes, mask));
  for (uint32_t lane = 0, component = 0; lane < 4; component += Has(mask, lane++))
    value.ranges[component] = lanes[lane].range();
  return value;
}

inline Lanes Spread(const RangedExpr& value, LaneMask mask = kAllLanes) {
  Lanes lanes;
  for (uint32_t lane = 0, component = 0; lane < 4; component += Has(mask, lane++))
    lanes[lane] = Lane(value, component).Within(value.ranges[component]);
  return Blend(mask, lanes);
}

inline Lanes Broadcast(const RangedExpr& scalar) { return Broadcast(Lane(scalar).Within(scalar.ranges[0])); }

}  // namespace spvs::xenos
