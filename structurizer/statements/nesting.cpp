// Every edge but a back edge leads to a later node. So one pass in order can hand each node's surroundings on
// to the nodes that it leads to, and a header's to its merge.

#include "statements/nesting.h"

namespace spvs {
namespace {

class Nester {
 public:
  Nester(const Graph& graph, const Plan& plan, Nesting& nesting, Arena& arena)
      : graph_(graph),
        plan_(plan),
        around_(nesting.around),
        roles_(nesting.roles),
        first_index_(arena, graph.blocks.size()) {}

  void Visit(NodeId id) {
    const PlanNode& node = Node(id);
    const bool heads_switch = HeadsSwitch(graph_, node);
    Surroundings inside = around_[id];
    if (node.merge != kNone) {
      around_[NodeId(node.merge)] = inside;
      inside.construct = id;
      inside.case_start = {};
      if (HeadsLoop(node)) inside.loop = id;
      if (HeadsLoop(node) || heads_switch) inside.loop_or_switch = id;
      if (HeadsLoop(node) && node.continue_target != id.value) around_[NodeId(node.continue_target)] = inside;
    }
    for (const EdgeId edge : EdgesOf(node)) {
      const NodeId target(plan_.edges[edge.value].target);
      roles_[edge].kind = Classify(inside, target);
      if (roles_[edge].kind != EdgeKind::kNext) continue;
      SPVS_ASSERT(target > id && !around_[target].construct.valid(), "only one plain edge leads to a node");
      around_[target] = inside;
      if (heads_switch) around_[target].case_start = target;
    }
    if (node.kind == NodeKind::kBlock) NumberSuccessors(node);
  }

 private:
  const PlanNode& Node(NodeId id) const { return plan_.nodes[id.value]; }

  EdgeKind Classify(const Surroundings& inside, NodeId target) const {
    if (!inside.construct.valid()) return EdgeKind::kNext;
    const bool is_merge = target.value == Node(inside.construct).merge;
    if (!inside.loop_or_switch.valid()) return is_merge ? EdgeKind::kToMerge : EdgeKind::kNext;
    if (target == inside.loop) return EdgeKind::kBackEdge;
    if (inside.loop.valid() && target.value == Node(inside.loop).continue_target) return EdgeKind::kContinue;
    if (target.value == Node(inside.loop_or_switch).merge)
      return inside.loop_or_switch == inside.loop ? EdgeKind::kBreakLoop : EdgeKind::kBreakSwitch;
    if (is_merge) return EdgeKind::kToMerge;
    if (around_[target].case_start != target) return EdgeKind::kNext;
    SPVS_ASSERT(around_[target].construct == inside.construct, "a case falls through only at its end");
    return EdgeKind::kFallThrough;
  }

  void NumberSuccessors(const PlanNode& node) {
    const GraphBlock& block = graph_.blocks[node.block];
    if (block.successor_count <= 2) {
      for (const EdgeId edge : EdgesOf(node))
        roles_[edge].successor =
            plan_.edges[edge.value].destination != graph_.successors[block.first_successor];
      return;
    }
    for (uint32_t index = block.successor_count; index-- > 0;)
      first_index_[BlockId(graph_.successors[block.first_successor + index])] = index;
    for (const EdgeId edge : EdgesOf(node))
      roles_[edge].successor = first_index_[BlockId(plan_.edges[edge.value].destination)];
  }

  const Graph graph_;
  const Plan plan_;
  Table<NodeId, Surroundings> around_;
  Table<EdgeId, EdgeRole> roles_;
  Table<BlockId, uint32_t> first_index_;  // Where each successor of the current block first appears.
};

}  // namespace

Nesting FindNesting(const Graph& graph, const Plan& plan, Arena& arena) {
  Nesting nesting{.around = {arena, plan.nodes.size()}, .roles = {arena, plan.edges.size()}};
  const Arena::Scope scratch(arena);
  Nester nester(graph, plan, nesting, arena);
  for (const NodeId node : nesting.around.ids()) nester.Visit(node);
  return nesting;
}

}  // namespace spvs
