// A directed graph in two flat arrays, and the one depth-first walk that the analyses share.
#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"
#include "spv_structurize/plan.h"

namespace spvs {

// Node 0 is the entry. Edges are numbered by their place in `targets`.
struct Digraph {
  std::span<const uint32_t> offsets;  // The first edge of each node, then the end of the last one's.
  std::span<const uint32_t> targets;

  uint32_t size() const { return offsets.size() - 1; }
  std::span<const uint32_t> successors(uint32_t node) const {
    return targets.subspan(offsets[node], offsets[node + 1] - offsets[node]);
  }
};

// Calls visitor.Enter(node, parent) and visitor.Leave(node) around each node that the entry reaches, and
// visitor.Revisit(from, to) for each edge to a node that was entered before. The entry's parent is kNone.
template <typename Visitor>
void WalkDepthFirst(const Digraph& graph, Arena& arena, Visitor& visitor) {
  const std::span next_edge = arena.Array<uint32_t>(graph.size(), kNone);
  const std::span path = arena.Array<uint32_t>(graph.size());
  uint32_t depth = 1;
  next_edge[0] = graph.offsets[0];
  visitor.Enter(0, kNone);
  while (depth != 0) {
    const uint32_t node = path[depth - 1];
    if (next_edge[node] == graph.offsets[node + 1]) {
      visitor.Leave(node);
      --depth;
    } else if (const uint32_t target = graph.targets[next_edge[node]++]; next_edge[target] != kNone) {
      visitor.Revisit(node, target);
    } else {
      next_edge[target] = graph.offsets[target];
      path[depth++] = target;
      visitor.Enter(target, node);
    }
  }
}

}  // namespace spvs
