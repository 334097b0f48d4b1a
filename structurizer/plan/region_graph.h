// The input as an acyclic graph of regions. A region is a block or a loop. An edge into a loop is taken to
// lead to the loop's region and on from there to the block, and back edges are left out:
//
//     a -> h <-> b -> x        =>        a -> L -> h -> b -> x
//
// A loop with several entries thus has one, which dispatches to the blocks that its edges are meant for.
#pragma once

#include "plan/loop_nest.h"
#include "plan/wishes.h"

namespace spvs {

using RegionId = Index<struct RegionTag>;

struct Region {
  LoopId loop;           // The innermost loop that must hold it. For a loop, that is the one around it.
  uint32_t entries = 0;  // The edges that lead to it from blocks.
  RegionId merge;        // The region that a hint or a wish names as its merge, if control can get there.
  bool is_dispatched = false;  // The top of its loop leads to it.
  bool is_merge = false;
  bool is_named = false;     // It is a merge or a declared continue target, so it is no arm of a branch.
  bool is_declared = false;  // It heads a right construct.
  bool leaves_loop = false;  // It is a block with an edge out of its loop.
};

struct LoopEdges {
  uint32_t back_edges = 0;
  BlockId latch;  // The source of one of the back edges.
  bool has_exit = false;
};

// An edge of the input. `entered` is the outermost region that it enters, or the loop that it restarts.
struct RegionEdge {
  BlockId successor;
  RegionId entered;
  bool is_back_edge;
};

class RegionGraph {
 public:
  // This takes time in proportion to the edges times the depth of the nest.
  RegionGraph(const FlowGraph& graph, const LoopNest& nest, const Hints& hints, const Wishes& wishes,
              Arena& arena);

  const FlowGraph& graph() const { return graph_; }
  const LoopNest& nest() const { return nest_; }
  const Hints& hints() const { return *hints_; }
  uint32_t size() const { return regions_.size(); }
  const Region& operator[](RegionId region) const { return regions_[region]; }
  const LoopEdges& EdgesOf(LoopId loop) const { return loop_edges_[loop]; }

  // The reachable regions in topological order, which follows the input's order where it can.
  std::span<const RegionId> order() const { return order_; }
  RegionId root() const { return order_.front(); }
  // These count an edge from each region to the ones that it names.
  const AncestorTree<RegionId>& dominators() const { return dominators_; }

  bool IsLoop(RegionId region) const { return region.value >= block_count_; }
  RegionId Of(BlockId block) const { return RegionId(block.value); }
  RegionId Of(LoopId loop) const { return RegionId(block_count_ + loop.value); }
  BlockId AsBlock(RegionId region) const {
    SPVS_ASSERT(!IsLoop(region));
    return BlockId(region.value);
  }
  LoopId AsLoop(RegionId region) const {
    SPVS_ASSERT(IsLoop(region));
    return LoopId(region.value - block_count_);
  }
  BlockId FirstBlockOf(RegionId region) const {
    return IsLoop(region) ? nest_.loops[AsLoop(region)].header : AsBlock(region);
  }
  // The outermost loop that `block` heads, or else the block itself.
  RegionId StartingAt(BlockId block) const { return starting_at_[block]; }

  std::span<const RegionEdge> EdgesOf(BlockId block) const {
    return edges_.values().subspan((*graph_.ArcsOf(block)).value, graph_.SuccessorCount(block));
  }
  template <typename Visit>
  void ForEachEdge(BlockId block, Visit&& visit) const {
    for (const RegionEdge& edge : EdgesOf(block)) visit(edge);
  }

 private:
  class Sorter;

  RegionId Enter(BlockId from, BlockId to);
  void FindStarts();
  void NameRegions(const Wishes& wishes);

  FlowGraph graph_;
  const Hints* hints_;
  LoopNest nest_;
  uint32_t block_count_;
  Table<RegionId, Region> regions_;
  Table<LoopId, LoopEdges> loop_edges_;
  Table<ArcId, RegionEdge> edges_;
  Table<BlockId, RegionId> starting_at_;
  std::span<RegionId> order_;
  AncestorTree<RegionId> dominators_;
};

}  // namespace spvs
