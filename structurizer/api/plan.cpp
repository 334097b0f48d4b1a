#include "spv_structurize/plan.h"

#include "api/graph_check.h"
#include "plan/plan_graph.h"
#include "statements/edge_roles.h"

namespace spvs {

struct Planner::State {
  Arena arena;
};

Planner::Planner() : state_(std::make_unique<State>()) {}
Planner::Planner(Planner&&) noexcept = default;
Planner& Planner::operator=(Planner&&) noexcept = default;
Planner::~Planner() = default;

Result<Plan> Planner::Run(const Graph& graph) {
  if (const Status status = CheckGraph(graph); !status) return status.error();
  state_->arena.Reset();
  Result<Plan> plan = PlanGraph(graph, state_->arena);
  if (plan) plan->roles = FindEdgeRoles(graph, *plan, state_->arena).values();
  return plan;
}

}  // namespace spvs
