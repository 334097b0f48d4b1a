#include "plan/draft.h"

#include <numeric>
#include <ranges>
#include <utility>

namespace spvs {

Draft::Draft(Arena& arena, size_t expected_nodes, size_t expected_edges)
    : nodes_(arena, expected_nodes),
      edges_(arena, expected_edges),
      links_(arena, expected_edges),
      last_list_(arena, expected_nodes),
      detours_(arena) {}

NodeId Draft::NewNode(NodeKind kind, uint32_t edge_count) {
  const NodeId node = nodes_.Add({.kind = kind, .first_edge = edges_.size(), .edge_count = edge_count});
  last_list_.Add({});
  for (uint32_t i = 0; i < edge_count; ++i) {
    edges_.Add({});
    links_.Add({node});
  }
  return node;
}

NodeId Draft::AddNode(const PendingEdges& pending, NodeKind kind, uint32_t edge_count) {
  // A phi tells edges apart by their source, so a second edge from one node gets an empty block of its own.
  const NodeId first_detour(nodes_.size());
  if (pending.first != pending.last) {
    for (EdgeId edge = pending.first; edge.valid(); edge = links_[edge].next) {
      if (std::exchange(last_list_[links_[edge].source], pending.first) != pending.first) continue;
      const NodeId detour = NewNode(NodeKind::kJump, 1);
      edges_[edge].target = detour.value;
      // A detour to its source's own merge is inside that construct as it is.
      if (links_[edge].source != pending.merge_of) detours_.push_back({links_[edge].source, detour});
    }
  }
  const NodeId node = NewNode(kind, edge_count);
  for (EdgeId edge = pending.first; edge.valid(); edge = links_[edge].next) {
    if (edges_[edge].target == kNone) edges_[edge].target = node.value;
  }
  for (const NodeId detour : IndexRange(first_detour, node)) edges_[FirstEdge(detour)].target = node.value;
  if (pending.merge_of.valid()) nodes_[pending.merge_of].merge = node.value;
  return node;
}

PendingEdges Draft::PassThrough(const PendingEdges& pending) {
  if (pending.empty()) {
    AddNode(pending, NodeKind::kUnreachable, 0);
    return {};
  }
  return PendingEdges::Of(FirstEdge(AddNode(pending, NodeKind::kJump, 1)), pending.targets);
}

NodeId Draft::AddGuard(const PendingEdges& pending, const TargetRange& wanted, const TargetRange& others) {
  SPVS_ASSERT(!pending.empty() && !wanted.empty() && !others.empty());
  const NodeId node = AddNode(pending, NodeKind::kTest, 2);
  PlanNode& guard = nodes_[node];
  // One comparison is enough if all the others lie on one side.
  guard.low = others.min > wanted.max ? 0 : wanted.min.value;
  guard.high = others.max < wanted.min ? kNone : wanted.max.value;
  // Where the guard leaves one possibility, a constant ends the selector's life here.
  if (wanted.is_single()) edges_[FirstEdge(node)].selector = wanted.max.value;
  if (others.is_single()) edges_[FirstEdge(node) + 1].selector = others.max.value;
  ++guard_count_;
  return node;
}

// A detour is made only when its target is, and by then the construct that holds it may have ended. naga 27
// misreads a block that is listed after the merge of its construct.
void Draft::ListDetoursAfterTheirSources(Arena& arena) {
  if (detours_.empty()) return;
  const Arena::Scope scratch(arena);
  Table<NodeId, uint32_t> widths(arena, nodes_.size(), 1);  // Each counts a node and its detours.
  for (const auto [source, node] : detours_) {
    ++widths[source];
    widths[node] = 0;
  }
  Table<NodeId, uint32_t> places(arena, nodes_.size());
  std::exclusive_scan(widths.values().begin(), widths.values().end(), places.values().begin(), 0u);
  for (const auto [source, node] : detours_ | std::views::reverse)
    places[node] = places[source] + --widths[source];
  const auto renumber = [&](uint32_t& node) {
    if (node != kNone) node = places[NodeId(node)];
  };

  Vector<PlanNode> old_nodes(arena, nodes_.size());
  Vector<PlanEdge> old_edges(arena, edges_.size());
  old_nodes.Append(nodes());
  old_edges.Append(edges());
  for (const NodeId node : nodes_.ids()) nodes()[places[node]] = old_nodes[node.value];
  uint32_t next_edge = 0;
  for (PlanNode& node : nodes()) {
    renumber(node.merge);
    renumber(node.continue_target);
    std::copy_n(old_edges.begin() + node.first_edge, node.edge_count, edges().begin() + next_edge);
    node.first_edge = std::exchange(next_edge, next_edge + node.edge_count);
  }
  for (PlanEdge& edge : edges()) {
    renumber(edge.target);
    renumber(edge.restarts);
  }
}

void Draft::SettleSelectors(uint32_t position_count, Arena& arena) {
  const Arena::Scope scratch(arena);
  const std::span rank = arena.Array<uint32_t>(guard_count_ == 0 ? 0 : position_count + 1);
  // Only a loop's header is met before its predecessor here, and one that dispatches is marked already.
  for (PlanNode& node : nodes() | std::views::reverse) {
    node.needs_selector |= node.kind == NodeKind::kTest;
    for (PlanEdge& edge : edges().subspan(node.first_edge, node.edge_count)) {
      if (!nodes_[NodeId(edge.target)].needs_selector) {
        edge.selector = kNone;
      } else if (edge.selector == kNone) {
        node.needs_selector = true;
      } else {
        SPVS_ASSERT(guard_count_ != 0, "a loop that dispatches has a guard");
        rank[edge.selector + 1] = 1;
      }
    }
  }
  if (guard_count_ == 0) return;

  // Afterwards rank[p] counts the values in use below p.
  for (uint32_t position = 1; position < rank.size(); ++position) rank[position] += rank[position - 1];
  for (PlanEdge& edge : edges()) {
    if (edge.selector != kNone) edge.selector = rank[edge.selector];
  }
  for (PlanNode& node : nodes()) {
    if (node.kind != NodeKind::kTest) continue;
    node.low = rank[node.low];
    if (node.high != kNone) node.high = rank[node.high + 1] - 1;
  }
}

}  // namespace spvs
