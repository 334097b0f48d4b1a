#include "plan/flow_graph.h"

namespace spvs {
namespace {

// Successors are sorted, so that an irreducible loop's header tends to be its first block in the input.
Digraph WithoutRepeatedEdges(const Graph& input, Arena& arena) {
  size_t capacity = 0;
  for (const GraphBlock& block : input.blocks) capacity += block.successor_count;
  auto* const offsets = arena.Allocate<uint32_t>(input.blocks.size() + 1);
  auto* const targets = arena.Allocate<uint32_t>(capacity);
  uint32_t* end = targets;
  for (uint32_t index = 0; index < input.blocks.size(); ++index) {
    const GraphBlock& block = input.blocks[index];
    const uint32_t* const successors = input.successors.data() + block.first_successor;
    offsets[index] = end - targets;
    if (block.successor_count == 1) {
      *end++ = successors[0];
    } else if (block.successor_count == 2) {
      end[0] = std::min(successors[0], successors[1]);
      end[1] = std::max(successors[0], successors[1]);
      end += successors[0] == successors[1] ? 1 : 2;
    } else if (block.successor_count > 2) {
      uint32_t* const begin = end;
      end = std::copy_n(successors, block.successor_count, begin);
      std::sort(begin, end);
      end = std::unique(begin, end);
    }
  }
  offsets[input.blocks.size()] = end - targets;
  return {{offsets, input.blocks.size() + 1}, {targets, end}};
}

}  // namespace

FlowGraph::FlowGraph(const Graph& input, Arena& arena)
    : blocks_({input.blocks.data(), input.blocks.size()}),
      digraph_(WithoutRepeatedEdges(input, arena)),
      cycles_(FindLoops(digraph_, arena)) {}

Buckets<BlockId, BlockId> FlowGraph::ListPredecessors(Arena& arena) const {
  Buckets<BlockId, BlockId> predecessors(arena, size(), arc_count());
  for (const BlockId block : blocks()) {
    if (!cycles_.Reaches(block)) continue;
    for (const BlockId successor : Successors(block)) predecessors.Add(successor, block);
  }
  return predecessors;
}

std::span<const BlockId> FlowGraph::ListInPostorder(Arena& arena) const {
  const std::span order = arena.Array<BlockId>(cycles_.postorder[BlockId(0)] + 1);
  for (const BlockId block : blocks()) {
    if (cycles_.Reaches(block)) order[cycles_.postorder[block]] = block;
  }
  return order;
}

}  // namespace spvs
