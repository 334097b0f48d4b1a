// The cycles of a graph as a forest of nested loops.
//
// A loop is a strongly connected set of nodes. Its header is the first of them that a depth-first walk meets,
// and the loops inside it are those of the set without its header. In a reducible graph these are the natural
// loops.
#pragma once

#include <cstdint>
#include <span>

#include "base/digraph.h"

namespace spvs {

struct Loop {
  uint32_t header;
  uint32_t parent = kNone;
  uint32_t depth = 0;        // 1 for an outermost loop.
  bool irreducible = false;  // Entered, or after Dissolve restarted, elsewhere than at the header.
};

struct LoopForest {
  std::span<Loop> loops;          // A loop comes before the one around it.
  std::span<uint32_t> loop_of;    // For each node, the innermost loop that holds it, or kNone.
  std::span<uint32_t> postorder;  // For each node; kNone if the entry does not reach it.

  bool Reaches(uint32_t node) const { return postorder[node] != kNone; }
  // A back edge restarts the loop loop_of[to]. Without them the graph is acyclic.
  bool IsBackEdge(uint32_t from, uint32_t to) const { return postorder[to] >= postorder[from]; }
  bool IsHeader(uint32_t node) const { return loop_of[node] != kNone && loops[loop_of[node]].header == node; }
  uint32_t DepthOf(uint32_t loop) const { return loop == kNone ? 0 : loops[loop].depth; }

  // kNone, the whole graph, holds every loop. Takes time in proportion to the difference in depth.
  bool Holds(uint32_t outer, uint32_t inner) const {
    while (DepthOf(inner) > DepthOf(outer)) inner = loops[inner].parent;
    return inner == outer;
  }

  // Makes each marked loop a part of the one around it, and renumbers the rest. No outermost loop is marked.
  void Dissolve(std::span<const bool> marked, Arena& arena);
};

// O(E log N) at any depth of nesting.
LoopForest FindLoops(const Digraph& graph, Arena& arena);

}  // namespace spvs
