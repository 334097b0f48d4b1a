#pragma once

#include "spv_structurize/plan.h"
#include "support/arena.h"

namespace spvs {

// Plans a graph whose indices are in range. The plan lives in `arena`.
Plan MakePlan(const Graph& graph, Arena& arena);

}  // namespace spvs
