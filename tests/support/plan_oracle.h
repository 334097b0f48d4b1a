// Plans graphs for tests, and judges the plans without the planner's help.
#pragma once

#include <functional>
#include <string>

#include "base/arena.h"
#include "plan/tuning.h"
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

// Limits so low that a graph of five blocks reaches every fallback.
inline constexpr PlanTuning kTightTuning{.max_depth = 4,
                                         .flattened_depth = 1,
                                         .max_else_depth = 1,
                                         .kept_outer_loops = 1,
                                         .kept_inner_loops = 0,
                                         .max_continue_cost = 0,
                                         .max_continues = 1,
                                         .max_exit_regions_in_loop = 1,
                                         .max_regions_moved = 2};
// Limits in between, which the random graphs of a few dozen blocks pass.
inline constexpr PlanTuning kLowTuning{.max_depth = 8,
                                       .flattened_depth = 3,
                                       .max_else_depth = 2,
                                       .kept_outer_loops = 2,
                                       .kept_inner_loops = 1,
                                       .max_cases_with_breaks = 0,
                                       .max_waiting_loops = 2,
                                       .kept_waiting_loops = 1,
                                       .max_continues = 1};

// Plans with other limits than Planner's. A plan lasts until the next one is made.
class TunedPlanner {
 public:
  Result<Plan> Run(const Graph& graph, const PlanTuning& tuning, std::string* dump = nullptr);

 private:
  Arena arena_;
};

// Every graph of `size` blocks with at most two successors each and all blocks reachable, numbered in the
// order in which a breadth-first walk finds them.
void ForEachSmallGraph(uint32_t size, const std::function<void(const Flow&)>& visit);

}  // namespace spvs::test
