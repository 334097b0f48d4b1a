// Four floats that need not be in one SPIR-V value. Swizzles, masks and moves only rearrange these
// references, and an instruction is spent when an operation needs some lanes side by side.
#pragma once

#include <array>
#include <cstdint>

#include "decode/program.h"
#include "lower/module.h"

namespace spvs::xenos {

struct Lane {
  static constexpr uint8_t kConstant = 0;

  Id id = 0;  // 0 if any value will do.
  uint8_t component = 0;
  uint8_t width = 1;  // Of `id`, or kConstant for a scalar constant.

  bool IsInVector() const { return width > 1; }
};

using Lanes = std::array<Lane, 4>;

inline bool Has(LaneMask mask, uint32_t lane) { return (mask >> lane & 1) != 0; }

inline Lane ConstantLane(Module& module, float number) {
  return {module.Literal(kFloat, number).id, 0, Lane::kConstant};
}

inline Lanes Broadcast(Expr scalar) {
  const Lane lane{scalar.id};
  return {lane, lane, lane, lane};
}

// Deals the components of `value` out to the lanes of `mask`.
inline Lanes Spread(Expr value, LaneMask mask = kAllLanes) {
  Lanes lanes;
  uint8_t component = 0;
  for (uint32_t lane = 0; lane < 4; ++lane) {
    if (Has(mask, lane)) lanes[lane] = {value.id, component++, value.type.width};
  }
  return lanes;
}

inline Lanes Swizzled(const Lanes& lanes, Swizzle swizzle) {
  return {lanes[swizzle[0]], lanes[swizzle[1]], lanes[swizzle[2]], lanes[swizzle[3]]};
}

// The lanes of `mask`, which is not empty, as one value: the inverse of Spread.
Expr Gather(Module& module, const Lanes& lanes, LaneMask mask = kAllLanes);

}  // namespace spvs::xenos
