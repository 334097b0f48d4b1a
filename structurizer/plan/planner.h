#pragma once

#include "base/arena.h"
#include "spv_structurize/plan.h"

namespace spvs {

// Plans a graph whose indices are in range. The plan lives in `arena`.
Plan MakePlan(const Graph& graph, Arena& arena);

}  // namespace spvs
