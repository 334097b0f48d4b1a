#include "spv_structurize/statements.h"

#include "api/graph_check.h"
#include "plan/plan_graph.h"
#include "statements/statement_list.h"

namespace spvs {

struct StatementPlanner::State {
  Arena arena;
};

StatementPlanner::StatementPlanner() : state_(std::make_unique<State>()) {}
StatementPlanner::StatementPlanner(StatementPlanner&&) noexcept = default;
StatementPlanner& StatementPlanner::operator=(StatementPlanner&&) noexcept = default;
StatementPlanner::~StatementPlanner() = default;

Result<StatementList> StatementPlanner::Run(const Graph& graph) {
  if (const Status status = CheckGraph(graph); !status) return status.error();
  Arena& arena = state_->arena;
  arena.Reset();
  const Graph prepared = PrepareForStatements(graph, arena);
  const Result<Plan> plan = PlanGraph(prepared, arena);
  if (!plan) return plan.error();
  return ListStatements(prepared, *plan, arena);
}

}  // namespace spvs
