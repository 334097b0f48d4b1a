// Four floats that need not be in one SPIR-V value. Swizzles, masks and moves only rearrange these
// references, and an instruction is spent when an operation needs some lanes side by side.
#pragma once

#include <array>
#include <cstdint>

#include "decode/program.h"
#include "lower/module.h"

namespace spvs::xenos {

// A component of a value. It is one word, so that four of them travel in registers.
class Lane {
 public:
  Lane() = default;  // Any value will do.
  explicit Lane(Expr value, uint32_t component = 0)
      : bits_(value.id << kIdShift | value.width() << kWidthShift | component) {}
  // A constant float.
  static Lane Constant(Id id) { return Lane({nullptr, id, Floats(0)}); }
  // Masks vary too much for a branch to be predicted.
  static Lane Pick(bool condition, Lane if_true, Lane if_false) {
    if_false.bits_ ^= (if_true.bits_ ^ if_false.bits_) & (0U - condition);
    return if_false;
  }

  Id id() const { return bits_ >> kIdShift; }  // 0 if any value will do.
  uint32_t component() const { return bits_ & 3; }
  uint32_t width() const { return bits_ >> kWidthShift & 7; }  // Of the value; 0 unless it is computed.
  bool IsInVector() const { return width() > 1; }
  bool operator==(const Lane&) const = default;

 private:
  // An id that does not fit is far past SPIR-V's limit, for which the shader is refused.
  static constexpr uint32_t kWidthShift = 2, kIdShift = 5;

  uint32_t bits_ = 0;
};

using Lanes = std::array<Lane, 4>;

inline bool Has(LaneMask mask, uint32_t lane) { return (mask >> lane & 1) != 0; }

inline Lane ConstantLane(Module& module, float number) {
  return Lane::Constant(module.Literal(kFloat, number).id);
}

inline Lanes Broadcast(Lane lane) { return {lane, lane, lane, lane}; }
inline Lanes Broadcast(Expr scalar) { return Broadcast(Lane(scalar)); }

// The lanes of `mask` from `chosen`, and the others from `rest`.
inline Lanes Blend(LaneMask mask, const Lanes& chosen, const Lanes& rest = {}) {
  Lanes lanes;
  for (uint32_t lane = 0; lane < 4; ++lane)
    lanes[lane] = Lane::Pick(Has(mask, lane), chosen[lane], rest[lane]);
  return lanes;
}

// Deals the components of `value` out to the lanes of `mask`.
inline Lanes Spread(Expr value, LaneMask mask = kAllLanes) {
  Lanes lanes;
  for (uint32_t lane = 0, component = 0; lane < 4; component += Has(mask, lane++)) {
    lanes[lane] = Lane(value, component);
  }
  return Blend(mask, lanes);
}

inline Lanes Swizzled(const Lanes& lanes, Swizzle swizzle) {
  return {lanes[swizzle[0]], lanes[swizzle[1]], lanes[swizzle[2]], lanes[swizzle[3]]};
}

// The lanes of `mask`, which is not empty, as one value: the inverse of Spread.
Expr Gather(Module& module, Lanes lanes, LaneMask mask = kAllLanes);

}  // namespace spvs::xenos
