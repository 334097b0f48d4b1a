// The input graph as the planner reads it: each block has its distinct successors, lowest first.
#pragma once

#include <algorithm>
#include <ranges>

#include "base/buckets.h"
#include "base/digraph.h"
#include "base/loop_forest.h"

namespace spvs {

using ArcId = Index<struct ArcTag>;  // An edge of the input, as opposed to an edge of a plan.

class FlowGraph {
 public:
  // The indices in `input` must be in range, and its memory must outlive this.
  FlowGraph(const Graph& input, Arena& arena);

  uint32_t size() const { return blocks_.size(); }
  uint32_t arc_count() const { return digraph_.targets.size(); }
  IndexRange<BlockId> blocks() const { return blocks_.ids(); }
  const GraphBlock& operator[](BlockId block) const { return blocks_[block]; }
  const Digraph& digraph() const { return digraph_; }
  // The graph's own cycles, whatever it declares.
  const LoopForest& cycles() const { return cycles_; }

  IndexRange<ArcId> ArcsOf(BlockId block) const {
    return {ArcId(digraph_.offsets[block.value]), ArcId(digraph_.offsets[block.value + 1])};
  }
  BlockId Target(ArcId arc) const { return BlockId(digraph_.targets[arc.value]); }
  auto Successors(BlockId block) const {
    return digraph_.successors(block.value) | std::views::transform([](uint32_t to) { return BlockId(to); });
  }
  uint32_t SuccessorCount(BlockId block) const { return digraph_.successors(block.value).size(); }
  bool HasEdge(BlockId from, BlockId to) const {
    return std::ranges::binary_search(digraph_.successors(from.value), to.value);
  }
  bool IsSwitch(BlockId block) const { return blocks_[block].is_switch || SuccessorCount(block) > 2; }

  // Most graphs need neither of these, so they are made on request. Both leave out unreachable blocks.
  Buckets<BlockId, BlockId> ListPredecessors(Arena& arena) const;
  std::span<const BlockId> ListInPostorder(Arena& arena) const;

 private:
  Table<BlockId, const GraphBlock> blocks_;
  Digraph digraph_;
  LoopForest cycles_;
};

}  // namespace spvs
