// Proves that a loop ends, whatever the inputs, by following the set of values that its counter may have.
#pragma once

#include <optional>

#include "probe/program/program.h"

namespace spvs::tools::probe::program {

inline constexpr uint32_t kMaxTrips = 40;  // Drivers unroll up to 32, so some loops must pass that.

// How often the loop's body may start. Nothing if that may be more than kMaxTrips.
std::optional<uint32_t> MostTrips(const Node& loop);

// Whether a step may take the counter past the end of the signed or the unsigned integers.
bool MayWrap(const Node& loop);

}  // namespace spvs::tools::probe::program
