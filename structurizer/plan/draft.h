// A plan under construction: the nodes that exist, and the edges that wait for the node that they will lead
// to.
#pragma once

#include <algorithm>

#include "base/choose.h"
#include "plan/layout.h"

namespace spvs {

// What is known of the positions that some edges are headed for. It is a summary of constant size, so that
// the sweep never has to search a list of edges.
struct TargetRange {
  Position min;                  // This may be too low.
  Position second = kBeforeAll;  // The highest target below `max`, if there is one. This may be too high.
  Position max = kBeforeAll;

  static TargetRange Only(Position target) { return {target, kBeforeAll, target}; }
  bool empty() const { return max == kBeforeAll; }
  bool is_single() const { return second == kBeforeAll; }

  void Add(const TargetRange& other) {
    const uint32_t lower_max =
        Choose(max == other.max, kBeforeAll.value, std::min(max.value, other.max.value));
    second = Position(std::max(std::max(second.value, other.second.value), lower_max));
    min = Position(std::min(min.value, other.min.value));
    max = Position(std::max(max.value, other.max.value));
  }
  // The targets at `position` or after it.
  TargetRange From(Position position) const {
    return second < position ? Only(max) : TargetRange{std::max(min, position), second, max};
  }
};

// A list of edges that will all lead to the same node.
struct PendingEdges {
  EdgeId first;
  EdgeId last;
  TargetRange targets;
  NodeId merge_of;  // If a construct has just ended, this is its header, and that node will be its merge.

  static PendingEdges Of(EdgeId edge, TargetRange targets = {}) { return {edge, edge, targets}; }
  bool empty() const { return !first.valid(); }
};

class Draft {
 public:
  Draft(Arena& arena, size_t expected_nodes, size_t expected_edges);

  // Adds the node that `pending` leads to. Its own edges lead nowhere yet.
  [[gnu::always_inline]] NodeId AddNode(const PendingEdges& pending, NodeKind kind, uint32_t edge_count) {
    if (pending.first == pending.last && !pending.empty() && !pending.merge_of.valid()) {
      edges_[pending.first].target = nodes_.size();
    } else {
      Join(pending);
    }
    return NewNode(kind, edge_count);
  }
  // Adds an empty node and returns what leaves it.
  PendingEdges PassThrough(const PendingEdges& pending);
  // Makes `pending` free to lead anywhere, by adding an empty merge block if one is due.
  void Release(PendingEdges& pending) {
    if (pending.merge_of.valid()) pending = PassThrough(pending);
  }
  void Append(PendingEdges& to, const PendingEdges& from) {
    SPVS_ASSERT(!from.merge_of.valid(), "edges are released before they join others");
    if (from.empty()) return;
    if (to.empty()) {
      SPVS_ASSERT(to.targets.empty() && !to.merge_of.valid());
      to = from;
      return;
    }
    links_[to.last].next = from.first;
    to.last = from.last;
    to.targets.Add(from.targets);
  }

  // Adds a guard whose first edge takes the `wanted` targets. None of the `others` may lie among those.
  NodeId AddGuard(const PendingEdges& pending, const TargetRange& wanted, const TargetRange& others);

  // Renumbers the nodes and edges of a complete draft, so that each construct is listed whole before its
  // merge.
  void ListDetoursAfterTheirSources(Arena& arena);

  // Drops the selector values that no guard reads, and numbers the rest densely.
  void SettleSelectors(uint32_t position_count, Arena& arena);

  PlanNode& operator[](NodeId node) { return nodes_[node]; }
  PlanEdge& operator[](EdgeId edge) { return edges_[edge]; }
  EdgeId FirstEdge(NodeId node) const { return EdgeId(nodes_[node].first_edge); }
  std::span<PlanNode> nodes() { return nodes_.values(); }
  std::span<PlanEdge> edges() { return edges_.values(); }
  uint32_t guard_count() const { return guard_count_; }

 private:
  struct Link {
    NodeId source;
    EdgeId next;  // The next edge in its list of pending edges.
  };

  // An empty node on the second edge from `source` to one target.
  struct Detour {
    NodeId source;
    NodeId node;
  };

  [[gnu::always_inline]] NodeId NewNode(NodeKind kind, uint32_t edge_count) {
    const NodeId node = nodes_.Add({.kind = kind, .first_edge = edges_.size(), .edge_count = edge_count});
    last_list_.Add({});
    edges_.AddCopies(edge_count, {});
    links_.AddCopies(edge_count, {node});
    return node;
  }
  // Leads `pending` to the node that is made next.
  void Join(const PendingEdges& pending);
  void AddDetours(const PendingEdges& pending, NodeId target);

  List<NodeId, PlanNode> nodes_;
  List<EdgeId, PlanEdge> edges_;
  List<EdgeId, Link> links_;
  List<NodeId, EdgeId> last_list_;  // The first edge of the last list that held one of the node's edges.
  Vector<Detour> detours_;
  uint32_t guard_count_ = 0;
};

}  // namespace spvs
