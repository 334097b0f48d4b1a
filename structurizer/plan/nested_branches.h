// A shortcut for the commonest function in real shaders, which has nothing but ifs and if-elses, listed as
// its source had them:
//
//     0: goto 1 or 4          0; if {
//     1: goto 2 or 3            1; if { 2 } else { 3 }
//     2: goto 4         =>      (an empty merge)
//     3: goto 4               }
//     4: return               4
//
// One pass with a stack plans that, where MakePlan takes seven. The two give the same plan.
#pragma once

#include <optional>

#include "base/arena.h"
#include "plan/tuning.h"
#include "spv_structurize/plan.h"

namespace spvs {

// Returns nothing for any other graph, and for one with hints. The indices in `graph` must be in range.
std::optional<Plan> PlanNestedBranches(const Graph& graph, const PlanTuning& tuning, Arena& arena);

}  // namespace spvs
