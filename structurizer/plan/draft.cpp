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

// Gives an empty block to each edge that has no target, and leads all to `target`, which follows those
// blocks.
void Draft::AddDetours(const PendingEdges& pending, NodeId target) {
  for (EdgeId edge = pending.first; edge.valid(); edge = links_[edge].next) {
    if (std::exchange(edges_[edge].target, target.value) != kNone) continue;
    const NodeId detour = NewNode(NodeKind::kJump, 1);
    edges_[edge].target = detour.value;
    edges_[FirstEdge(detour)].target = target.value;
    // A detour to its source's own merge is inside that construct as it is.
    if (links_[edge].source != pending.merge_of) detours_.push_back({links_[edge].source, detour});
  }
  SPVS_ASSERT(target.value == nodes_.size());
}

void Draft::Join(const PendingEdges& pending) {
  // A phi tells edges apart by their source, so a second edge from one node is left for a detour.
  uint32_t repeats = 0;
  for (EdgeId edge = pending.first; edge.valid(); edge = links_[edge].next) {
    const bool is_repeat = std::exchange(last_list_[links_[edge].source], pending.first) == pending.first;
    edges_[edge].target = is_repeat ? kNone : nodes_.size();
    repeats += is_repeat;
  }
  if (repeats != 0) AddDetours(pending, NodeId(nodes_.size() + repeats));
  if (pending.merge_of.valid()) nodes_[pending.merge_of].merge = nodes_.size();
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
  guard.needs_selector = true;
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
  // The table of new numbers starts one entry early, where kNone + 1 finds kNone without a branch.
  const std::span shifted = arena.Array<uint32_t>(nodes_.size() + 1, kNone);
  const auto renumbered = [&](uint32_t node) { return shifted[node + 1]; };
  Table<NodeId, uint32_t> places(shifted.subspan(1));
  std::exclusive_scan(widths.values().begin(), widths.values().end(), places.values().begin(), 0u);
  for (const auto [source, node] : detours_ | std::views::reverse)
    places[node] = places[source] + --widths[source];

  Vector<PlanNode> old_nodes(arena, nodes_.size());
  Vector<PlanEdge> old_edges(arena, edges_.size());
  Vector<Link> old_links(arena, links_.size());
  old_nodes.Append(nodes());
  old_edges.Append(edges());
  old_links.Append(links_.values());
  for (const NodeId node : nodes_.ids()) nodes()[places[node]] = old_nodes[node.value];
  uint32_t next_edge = 0;
  for (PlanNode& node : nodes()) {
    node.merge = renumbered(node.merge);
    node.continue_target = renumbered(node.continue_target);
    node.first_edge = std::exchange(next_edge, next_edge + node.edge_count);
  }
  for (const EdgeId old_id : edges_.ids()) {
    const NodeId old_source = old_links[old_id.value].source, source(places[old_source]);
    const EdgeId id = FirstEdge(source) + (old_id.value - old_nodes[old_source.value].first_edge);
    const PlanEdge& edge = old_edges[old_id.value];
    edges_[id] = {renumbered(edge.target), edge.destination, edge.selector, renumbered(edge.restarts)};
    links_[id] = {source};
  }
}

void Draft::SettleSelectors(uint32_t position_count, Arena& arena) {
  if (guard_count_ == 0) {
    SPVS_ASSERT(std::ranges::none_of(nodes(), &PlanNode::needs_selector),
                "a loop that dispatches has a guard");
    for (PlanEdge& edge : edges()) edge.selector = kNone;
    return;
  }
  const Arena::Scope scratch(arena);
  // No processor predicts which edges set the selector, so these loops have no branches: kNone + 1 wraps to a
  // spare entry at 0.
  const std::span shifted = arena.Array<uint32_t>(position_count + 2);
  // Only a loop's header is met before its predecessor here, and one that dispatches is marked already.
  for (const EdgeId id : edges_.ids().Reversed()) {
    PlanEdge& edge = edges_[id];
    const bool is_read = nodes_[NodeId(edge.target)].needs_selector;
    const bool passes_it_on = Choose(is_read, edge.selector, 0) == kNone;
    nodes_[links_[id].source].needs_selector |= passes_it_on;
    edge.selector = Choose(is_read, edge.selector, kNone);
    shifted[edge.selector + 1] = 1;
  }

  // Afterwards rank[p] counts the values in use below p.
  const std::span rank = shifted.subspan(1);
  std::exclusive_scan(rank.begin(), rank.end(), rank.begin(), 0u);
  shifted[0] = kNone;
  for (PlanEdge& edge : edges()) edge.selector = shifted[edge.selector + 1];
  for (PlanNode& node : nodes()) {
    if (node.kind != NodeKind::kTest) continue;
    node.low = rank[node.low];
    if (node.high != kNone) node.high = rank[node.high + 1] - 1;
  }
}

}  // namespace spvs
