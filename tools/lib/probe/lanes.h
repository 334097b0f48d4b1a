// Sets of the invocations of one workgroup.
#pragma once

#include <bit>
#include <cstdint>

namespace spvs::tools::probe {

using Lanes = uint64_t;

// `count` is from 1 to 64.
constexpr Lanes FirstLanes(uint32_t count) { return ~Lanes{0} >> (64 - count); }

template <typename Visit>
void ForEachLane(Lanes lanes, const Visit& visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<uint32_t>(std::countr_zero(lanes)));
}

}  // namespace spvs::tools::probe
