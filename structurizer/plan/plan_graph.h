// The planner as hosts with their own IR get it: with the default tuning, and with no pins.
#pragma once

#include <optional>

#include "plan/nested_branches.h"
#include "plan/planner.h"

namespace spvs {

inline Result<Plan> PlanGraph(const Graph& graph, Arena& arena) {
  if (const std::optional<Plan> plan = PlanNestedBranches(graph, {}, arena)) return *plan;
  return MakePlan(FlowGraph(graph, arena), {}, {}, Dump(), arena);
}

}  // namespace spvs
