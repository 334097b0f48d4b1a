// A selector that only one guard reads may as well be that guard's outcome, which saves the comparison.
#pragma once

#include "rewrite/plan_index.h"

namespace spvs::rewrite {

// For each node, the guard whose outcome stands for the selector there. It is invalid where the selector is
// an integer, or does not matter.
using BooleanGuards = Table<NodeId, NodeId>;

BooleanGuards FindBooleanGuards(const PlanIndex& plan, Arena& arena);

}  // namespace spvs::rewrite
