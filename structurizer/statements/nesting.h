// Reads from a finished plan which construct holds each node.
#pragma once

#include "base/index.h"

namespace spvs {

// What surrounds a node. A header and its merge have the same surroundings.
struct Surroundings {
  NodeId construct;  // These three are the headers of the innermost of each, if there is one.
  NodeId loop;
  NodeId loop_or_switch;
  NodeId case_start;  // If `construct` is a switch, the first node of the case.
};

struct Nesting {
  Table<NodeId, Surroundings> around;
  Table<EdgeId, EdgeRole> roles;
};

inline IndexRange<EdgeId> EdgesOf(const PlanNode& node) {
  return {EdgeId(node.first_edge), EdgeId(node.first_edge + node.edge_count)};
}

inline bool HeadsLoop(const PlanNode& node) { return node.continue_target != kNone; }

inline bool HeadsSwitch(const Graph& graph, const PlanNode& node) {
  return node.kind == NodeKind::kBlock && node.merge != kNone && !HeadsLoop(node) &&
         (graph.blocks[node.block].is_switch || node.edge_count > 2);
}

// Takes linear time.
Nesting FindNesting(const Graph& graph, const Plan& plan, Arena& arena);

}  // namespace spvs
