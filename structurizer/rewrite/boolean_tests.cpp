// A selector that only one test reads may as well be that test's outcome, which saves the comparison.

#include "rewrite/rewrite.h"

namespace spvs::rewrite {

void FindBooleanTests(Rewrite& rewrite) {
  if (rewrite.plan.tests == 0) return;
  const std::span<const PlanNode> nodes = rewrite.plan.nodes;
  const std::span reader = rewrite.boolean_test_of;
  for (size_t index = nodes.size(); index-- > 0;) {
    const PlanNode& node = nodes[index];
    if (!node.needs_selector) continue;
    if (node.kind == NodeKind::kJump && node.continue_target == kNone) {
      reader[index] = reader[rewrite.EdgesOf(index)[0].target];
      continue;
    }
    bool is_last_reader = node.kind == NodeKind::kTest;
    for (const PlanEdge& edge : rewrite.EdgesOf(index)) {
      if (!rewrite.PassesSelectorOn(edge)) continue;
      is_last_reader = false;
      // That test gets the integer which this node needs.
      if (reader[edge.target] != kNone) reader[reader[edge.target]] = kNone;
    }
    if (is_last_reader) reader[index] = index;
  }
}

}  // namespace spvs::rewrite
