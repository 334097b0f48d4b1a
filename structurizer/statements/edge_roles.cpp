// A plan's edges leave only the innermost construct of each sort, and no node is the merge or the continue
// target of two. So a forward edge's kind depends on its target alone, and the header that names the target
// comes before all such edges.

#include "statements/edge_roles.h"

#include <cstdint>

#include "statements/nesting.h"

namespace spvs {
namespace {

class RoleFinder {
 public:
  RoleFinder(const Graph& graph, const Plan& plan, Table<EdgeId, EdgeRole> roles, Arena& arena)
      : graph_(graph),
        plan_(plan),
        roles_(roles),
        kind_into_(arena, plan.nodes.size(), EdgeKind::kNext),
        first_index_(arena, graph.blocks.size()) {}

  void Run() {
    for (const NodeId id : kind_into_.ids()) {
      const PlanNode& node = plan_.nodes[id.value];
      // Only a loop's header has edges still to come.
      kind_into_[id] = EdgeKind::kBackEdge;
      if (node.edge_count == 0) continue;
      if (HeadsLoop(node)) {
        kind_into_[NodeId(node.merge)] = EdgeKind::kBreakLoop;
        if (node.continue_target != id.value) kind_into_[NodeId(node.continue_target)] = EdgeKind::kContinue;
      } else if (HeadsSwitch(graph_, node)) {
        VisitSwitch(node);
        continue;
      } else if (node.merge != kNone) {
        kind_into_[NodeId(node.merge)] = EdgeKind::kToMerge;
      }
      VisitBranch(node);
    }
  }

 private:
  NodeId Target(EdgeId edge) const { return NodeId(plan_.edges[edge.value].target); }
  BlockId Destination(EdgeId edge) const { return BlockId(plan_.edges[edge.value].destination); }

  void VisitBranch(const PlanNode& node) {
    const EdgeId first(node.first_edge), last(node.first_edge + node.edge_count - 1);
    if (node.kind != NodeKind::kBlock) {
      roles_[first] = {kind_into_[Target(first)]};
      roles_[last] = {kind_into_[Target(last)]};
      return;
    }
    const GraphBlock& block = graph_.blocks[node.block];
    const BlockId first_successor(graph_.successors[block.first_successor]);
    roles_[first] = {kind_into_[Target(first)], Destination(first) != first_successor};
    roles_[last] = {kind_into_[Target(last)], Destination(last) != first_successor};
    if (block.successor_count > 2) NumberSuccessors(node);
  }

  void VisitSwitch(const PlanNode& node) {
    kind_into_[NodeId(node.merge)] = EdgeKind::kBreakSwitch;
    for (const EdgeId edge : EdgesOf(node)) {
      EdgeKind& kind = kind_into_[Target(edge)];
      roles_[edge].kind = kind;
      // Any other edge into a case comes from the case before it.
      if (kind == EdgeKind::kNext) kind = EdgeKind::kFallThrough;
    }
    NumberSuccessors(node);
  }

  void NumberSuccessors(const PlanNode& node) {
    const GraphBlock& block = graph_.blocks[node.block];
    for (uint32_t index = block.successor_count; index-- > 0;)
      first_index_[BlockId(graph_.successors[block.first_successor + index])] = index;
    for (const EdgeId edge : EdgesOf(node)) roles_[edge].successor = first_index_[Destination(edge)];
  }

  const Graph graph_;
  const Plan plan_;
  Table<EdgeId, EdgeRole> roles_;
  Table<NodeId, EdgeKind> kind_into_;
  Table<BlockId, uint32_t> first_index_;  // Where each successor of the current block first appears.
};

}  // namespace

Table<EdgeId, EdgeRole> FindEdgeRoles(const Graph& graph, const Plan& plan, Arena& arena) {
  const Table<EdgeId, EdgeRole> roles({arena.Allocate<EdgeRole>(plan.edges.size()), plan.edges.size()});
  const Arena::Scope scratch(arena);
  RoleFinder(graph, plan, roles, arena).Run();
  return roles;
}

}  // namespace spvs
