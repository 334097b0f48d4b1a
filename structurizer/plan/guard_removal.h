// Looks for a way to do without guards. An edge that passes over a guard could sometimes be a break or a
// continue instead, had a switch, a loop or a continue construct ended elsewhere:
//
//     loop { if (a) { s = t; break; } if (b) { s = t; break; }  ...  { s = x; break; } }
//     if (s == t) { t }                         =>   t stays in the loop, and every break leads to x.
//     x
#pragma once

#include "plan/sweep.h"

namespace spvs {

// If every guard of the sweep has such an explanation, returns the wishes that would remove them.
std::optional<Wishes> WishAwayGuards(const Outline& outline, const Sweep& sweep, const PlanTuning& tuning,
                                     Arena& arena);

}  // namespace spvs
