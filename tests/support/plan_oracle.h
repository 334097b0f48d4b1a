// Plans graphs for tests, and judges the plans without the planner's help.
#pragma once

#include <functional>
#include <string>

#include "spv_structurize/plan.h"
#include "support/random_shader.h"

namespace spvs::test {

// A Flow in the planner's terms. Tests may set costs and convergence in `blocks`.
struct PlannerInput {
  explicit PlannerInput(const Flow& flow);
  operator Graph() const { return {blocks, successors}; }

  std::vector<GraphBlock> blocks;
  std::vector<uint32_t> successors;
};

Flow FlowOf(const std::vector<std::vector<uint32_t>>& successors);

// One line for each block, for failure messages.
std::string Format(const Flow& flow);

// Empty if the plan holds each reachable block once, every edge gets to its destination through added nodes
// alone, and the plan, written as SPIR-V, passes the checker within the depth that it states.
std::string FindFault(const Graph& graph, const Plan& plan);

// Every graph of `size` blocks with at most two successors each and all blocks reachable, numbered in the
// order in which a breadth-first walk finds them.
void ForEachSmallGraph(uint32_t size, const std::function<void(const Flow&)>& visit);

}  // namespace spvs::test
