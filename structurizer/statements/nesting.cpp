// Every edge but a back edge leads to a later node. So one pass in order can hand each node's surroundings on
// to the nodes that it leads to, and a header's to its merge.

#include "statements/nesting.h"

#include "statements/edge_roles.h"

namespace spvs {

Nesting FindNesting(const Graph& graph, const Plan& plan, Arena& arena) {
  Nesting nesting{.around = {arena, plan.nodes.size()}, .roles = FindEdgeRoles(graph, plan, arena)};
  Table<NodeId, Surroundings>& around = nesting.around;
  for (const NodeId id : around.ids()) {
    const PlanNode& node = plan.nodes[id.value];
    const bool heads_switch = HeadsSwitch(graph, node);
    Surroundings inside = around[id];
    if (node.merge != kNone) {
      around[NodeId(node.merge)] = inside;
      inside.construct = id;
      inside.case_start = {};
      if (HeadsLoop(node)) inside.loop = id;
      if (HeadsLoop(node) || heads_switch) inside.loop_or_switch = id;
      if (HeadsLoop(node) && node.continue_target != id.value) around[NodeId(node.continue_target)] = inside;
    }
    for (const EdgeId edge : EdgesOf(node)) {
      if (nesting.roles[edge].kind != EdgeKind::kNext) continue;
      const NodeId target(plan.edges[edge.value].target);
      SPVS_ASSERT(target > id && !around[target].construct.valid(), "only one plain edge leads to a node");
      around[target] = inside;
      if (heads_switch) around[target].case_start = target;
    }
  }
  return nesting;
}

}  // namespace spvs
