#include "rewrite/boolean_guards.h"

#include <ranges>

namespace spvs::rewrite {

BooleanGuards FindBooleanGuards(const PlanIndex& plan, Arena& arena) {
  BooleanGuards reader(arena, plan.node_count());
  if (!plan.has_guards()) return reader;
  for (const NodeId node : plan.added_nodes() | std::views::reverse) {
    if (!plan[node].needs_selector) continue;
    if (plan[node].kind == NodeKind::kJump && !plan.IsLoopHeader(node)) {
      reader[node] = reader[plan.Target(plan.FirstEdge(node))];
      continue;
    }
    bool is_last_reader = plan.IsGuard(node);
    for (const EdgeId edge : plan.Outgoing(node)) {
      if (!plan.PassesSelectorOn(edge)) continue;
      is_last_reader = false;
      // This node needs the integer, so the later guard gets it too.
      if (const NodeId later = reader[plan.Target(edge)]; later.valid()) reader[later] = {};
    }
    if (is_last_reader) reader[node] = node;
  }
  // The jumps in front of a guard that turned out to get the integer still name it.
  for (const NodeId node : plan.added_nodes()) {
    if (reader[node].valid()) reader[node] = reader[reader[node]];
  }
  return reader;
}

}  // namespace spvs::rewrite
