// Reads from a finished plan what each edge is. The SPIR-V rewriter does not ask, so the planner does not
// record it.
#pragma once

#include "base/index.h"

namespace spvs {

// Takes linear time.
Table<EdgeId, EdgeRole> FindEdgeRoles(const Graph& graph, const Plan& plan, Arena& arena);

}  // namespace spvs
