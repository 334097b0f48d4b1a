#include "plan/draft.h"

#include <utility>

namespace spvs {

Draft::Draft(Arena& arena, size_t expected_nodes, size_t expected_edges)
    : nodes_(arena, expected_nodes),
      edges_(arena, expected_edges),
      links_(arena, expected_edges),
      last_flow_(arena, expected_nodes) {}

uint32_t Draft::NewNode(NodeKind kind, uint32_t edge_count) {
  const uint32_t index = nodes_.size();
  nodes_.push_back(
      {.kind = kind, .first_edge = static_cast<uint32_t>(edges_.size()), .edge_count = edge_count});
  last_flow_.push_back(kNone);
  for (uint32_t i = 0; i < edge_count; ++i) {
    edges_.push_back({});
    links_.push_back({index});
  }
  return index;
}

uint32_t Draft::AddNode(const Flow& flow, NodeKind kind, uint32_t edge_count) {
  // A phi tells edges apart by their source, so a second edge from one node gets an empty block of its own.
  const uint32_t first_detour = nodes_.size();
  if (flow.first_edge != flow.last_edge) {
    for (uint32_t edge = flow.first_edge; edge != kNone; edge = links_[edge].next) {
      if (std::exchange(last_flow_[links_[edge].source], flow.first_edge) != flow.first_edge) continue;
      const uint32_t detour = NewNode(NodeKind::kJump, 1);
      edges_[edge].target = detour;
    }
  }
  const uint32_t index = NewNode(kind, edge_count);
  for (uint32_t edge = flow.first_edge; edge != kNone; edge = links_[edge].next) {
    if (edges_[edge].target == kNone) edges_[edge].target = index;
  }
  for (uint32_t detour = first_detour; detour < index; ++detour)
    edges_[nodes_[detour].first_edge].target = index;
  if (flow.merge_of != kNone) nodes_[flow.merge_of].merge = index;
  return index;
}

Flow Draft::PassThrough(const Flow& flow) {
  if (flow.empty()) {
    AddNode(flow, NodeKind::kUnreachable, 0);
    return {};
  }
  return Flow::Of(nodes_[AddNode(flow, NodeKind::kJump, 1)].first_edge, flow.goals);
}

uint32_t Draft::AddTest(const Flow& flow, const Goals& wanted, const Goals& others) {
  const uint32_t index = AddNode(flow, NodeKind::kTest, 2);
  PlanNode& test = nodes_[index];
  test.low = others.min > wanted.max ? 0 : wanted.min;
  test.high = others.max < wanted.min ? kNone : wanted.max;
  // Where the test leaves one possibility, a constant ends the selector's life here.
  if (wanted.single()) edges_[test.first_edge].selector = wanted.max;
  if (others.single()) edges_[test.first_edge + 1].selector = others.max;
  ++tests_;
  return index;
}

void Draft::SettleSelectors(uint32_t position_count, Arena& arena) {
  const Arena::Scope scratch(arena);
  const std::span rank = arena.Array<uint32_t>(tests_ == 0 ? 0 : position_count + 1);
  // Only a dispatching header is met after its predecessor here, and it is marked already.
  for (size_t index = nodes_.size(); index-- > 0;) {
    PlanNode& node = nodes_[index];
    node.needs_selector |= node.kind == NodeKind::kTest;
    for (PlanEdge& edge : std::span(edges_).subspan(node.first_edge, node.edge_count)) {
      if (!nodes_[edge.target].needs_selector) {
        edge.selector = kNone;
      } else if (edge.selector == kNone) {
        node.needs_selector = true;
      } else {
        rank[edge.selector + 1] = 1;
      }
    }
  }
  if (tests_ == 0) return;

  // Afterwards rank[p] counts the values in use below p.
  for (uint32_t position = 1; position < rank.size(); ++position) rank[position] += rank[position - 1];
  for (PlanEdge& edge : edges_) {
    if (edge.selector != kNone) edge.selector = rank[edge.selector];
  }
  for (PlanNode& node : nodes_) {
    if (node.kind != NodeKind::kTest) continue;
    node.low = rank[node.low];
    if (node.high != kNone) node.high = rank[node.high + 1] - 1;
  }
}

}  // namespace spvs
