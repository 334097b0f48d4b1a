// Four floats that need not be in one SPIR-V value. Swizzles, masks and moves only rearrange these
// references, and an instruction is spent when an operation needs some lanes side by side.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "decode/program.h"
#include "lower/module.h"
#include "lower/value_range.h"

namespace spvs::xenos {

// A component of a value, and its range. It is one integer, so that it is cheap to move and to choose.
class Lane {
 public:
  Lane() = default;  // Any value will do.
  explicit Lane(Expr value, uint32_t component = 0)
      : bits_(value.id << kIdShift | value.width() << kWidthShift | component) {}
  // A constant float.
  static Lane Constant(Id id) { return Lane({nullptr, id, Floats(0)}); }
  // The same lane, with the promise that every value it can hold is in `range`.
  Lane Within(ValueRange range) const {
    Lane lane;
    lane.bits_ = place() | uint64_t{std::bit_cast<uint32_t>(range) ^ kUnknownRange} << kRangeShift;
    return lane;
  }
  // Masks vary too much for a branch to be predicted.
  static Lane Pick(bool condition, Lane if_true, Lane if_false) {
    if_false.bits_ ^= (if_true.bits_ ^ if_false.bits_) & (uint64_t{0} - condition);
    return if_false;
  }

  Id id() const { return place() >> kIdShift; }  // 0 if any value will do.
  uint32_t component() const { return place() & 3; }
  uint32_t width() const { return place() >> kWidthShift & 7; }  // Of the value; 0 unless it is computed.
  ValueRange range() const {
    return std::bit_cast<ValueRange>(static_cast<uint32_t>(bits_ >> kRangeShift) ^ kUnknownRange);
  }
  bool IsInVector() const { return width() > 1; }
  bool operator==(const Lane&) const = default;

 private:
  // An id that does not fit is far past SPIR-V's limit, for which the shader is refused.
  static constexpr uint32_t kWidthShift = 2, kIdShift = 5, kRangeShift = 32;
  static constexpr auto kUnknownRange = std::bit_cast<uint32_t>(ValueRange{});  // Is stored as 0.

  uint32_t place() const { return static_cast<uint32_t>(bits_); }

  uint64_t bits_ = 0;
};

using Lanes = std::array<Lane, 4>;

inline bool Has(LaneMask mask, uint32_t lane) { return (mask >> lane & 1) != 0; }

inline Lane ConstantLane(Module& module, float number) {
  return Lane::Constant(module.Literal(kFloat, number).id).Within(ValueRange::Of(number));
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
Expr Gather(Module& module, const Lanes& lanes, LaneMask mask = kAllLanes);

}  // namespace spvs::xenos
