// A plan under construction: nodes that exist, and edges that wait for the node that they will lead to.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/vector.h"
#include "spv_structurize/plan.h"

namespace spvs {

// What is known of a set of selector values, which are the positions that edges are headed for.
struct Goals {
  uint32_t min = kNone;  // May be too low.
  uint32_t second = 0;   // The highest below `max`, or 0 if there is none. May be too high.
  uint32_t max = 0;

  static Goals Only(uint32_t goal) { return {goal, 0, goal}; }
  bool empty() const { return max == 0; }
  bool single() const { return second == 0; }

  void Add(const Goals& other) {
    second = std::max({second, other.second, max == other.max ? 0 : std::min(max, other.max)});
    min = std::min(min, other.min);
    max = std::max(max, other.max);
  }
  Goals From(uint32_t position) const {
    return second < position ? Only(max) : Goals{std::max(min, position), second, max};
  }
};

// Edges that will all lead to the same node.
struct Flow {
  uint32_t first_edge = kNone;
  uint32_t last_edge = kNone;
  Goals goals;
  uint32_t merge_of = kNone;  // The header whose construct has just ended, so that the node is its merge.

  static Flow Of(uint32_t edge, Goals goals = {}) { return {edge, edge, goals}; }
  bool empty() const { return first_edge == kNone; }
};

class Draft {
 public:
  Draft(Arena& arena, size_t expected_nodes, size_t expected_edges);

  // Adds the node that `flow` leads to. Its edges lead nowhere yet.
  uint32_t AddNode(const Flow& flow, NodeKind kind, uint32_t edge_count);
  // Adds an empty node and returns what leaves it.
  Flow PassThrough(const Flow& flow);
  // Makes `flow` free to lead anywhere, by adding an empty merge block if one is due.
  Flow Released(const Flow& flow) { return flow.merge_of == kNone ? flow : PassThrough(flow); }
  // `from` must be released.
  void Append(Flow& to, const Flow& from) {
    if (from.empty()) return;
    (to.empty() ? to.first_edge : links_[to.last_edge].next) = from.first_edge;
    to.last_edge = from.last_edge;
    to.goals.Add(from.goals);
  }

  // Adds a test that tells the `wanted` goals from the `others`, none of which lies among them.
  uint32_t AddTest(const Flow& flow, const Goals& wanted, const Goals& others);

  // Drops the selector values that no test reads, and numbers the rest densely.
  void SettleSelectors(uint32_t position_count, Arena& arena);

  PlanNode& node(uint32_t index) { return nodes_[index]; }
  PlanEdge& edge(uint32_t index) { return edges_[index]; }
  std::span<PlanNode> nodes() { return nodes_; }
  std::span<PlanEdge> edges() { return edges_; }
  uint32_t tests() const { return tests_; }

 private:
  struct Link {
    uint32_t source;
    uint32_t next = kNone;  // In its flow.
  };

  uint32_t NewNode(NodeKind kind, uint32_t edge_count);

  Vector<PlanNode> nodes_;
  Vector<PlanEdge> edges_;
  Vector<Link> links_;  // For each edge.
  Vector<uint32_t>
      last_flow_;  // For each node, the first edge of the last flow that one of its edges was in.
  uint32_t tests_ = 0;
};

}  // namespace spvs
