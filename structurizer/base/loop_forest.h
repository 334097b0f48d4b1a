// The cycles of a graph as a forest of nested loops.
//
// A loop is a strongly connected set of blocks. Its header is the first of them that a depth-first walk
// meets, and the loops inside it are those of the set without its header. In a reducible graph these are the
// natural loops.
#pragma once

#include <cstdint>

#include "base/digraph.h"
#include "base/index.h"

namespace spvs {

using LoopId = Index<struct LoopTag>;

struct Loop {
  BlockId header;
  LoopId parent;
  uint32_t depth = 0;        // An outermost loop has depth 1.
  bool irreducible = false;  // Some edge enters or restarts it elsewhere than at the header.
  // Only the planner sets these two: see plan/loop_nest.h.
  bool declared = false;
  bool is_scalarizing = false;
};

// An invalid LoopId stands for the whole graph.
struct LoopForest {
  Table<LoopId, Loop> loops;       // They are in the postorder of their headers, so inner ones come first.
  Table<BlockId, LoopId> loop_of;  // The innermost loop that holds each block.
  Table<BlockId, uint32_t> postorder;  // This is kNone for a block that the entry does not reach.

  bool Reaches(BlockId block) const { return postorder[block] != kNone; }
  // Without its back edges the graph is acyclic.
  bool IsBackEdge(BlockId from, BlockId to) const { return postorder[to] >= postorder[from]; }
  bool IsHeader(BlockId block) const {
    return loop_of[block].valid() && loops[loop_of[block]].header == block;
  }
  uint32_t DepthOf(LoopId loop) const { return loop.valid() ? loops[loop].depth : 0; }

  // The innermost loop that holds `block` and does not start there.
  LoopId LoopAround(BlockId block) const {
    LoopId loop = loop_of[block];
    while (loop.valid() && loops[loop].header == block) loop = loops[loop].parent;
    return loop;
  }

  // This takes time in proportion to the difference in depth.
  bool Holds(LoopId outer, LoopId inner) const {
    while (DepthOf(inner) > DepthOf(outer)) inner = loops[inner].parent;
    return inner == outer;
  }

  // Derives each loop's depth from the parents.
  void SetDepths() {
    for (const LoopId loop : loops.ids().Reversed()) loops[loop].depth = DepthOf(loops[loop].parent) + 1;
  }
};

// This takes O(E log N) time at any depth of nesting.
LoopForest FindLoops(const Digraph& graph, Arena& arena);

}  // namespace spvs
