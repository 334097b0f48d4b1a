#pragma once

#include "base/dump.h"
#include "plan/hints.h"
#include "plan/tuning.h"

namespace spvs {

// Plans `graph`, in `arena`. `pins` are the blocks that the caller knows to belong inside a loop that they
// have left; a right hint overrules them. It fails only if the input's own constructs nest nearly as deep as
// SPIR-V allows, and leave no room for what has to be added.
Result<Plan> MakePlan(const FlowGraph& graph, const Pins& pins, const PlanTuning& tuning, Dump dump,
                      Arena& arena);

}  // namespace spvs
