#include "api/graph_check.h"

#include <algorithm>

#include "base/message.h"

namespace spvs {
namespace {

// A look without branches, which nearly always spares the slower search for the block at fault.
bool IsSurelyInRange(const Graph& graph) {
  uint64_t edges = 0, successors_end = 0;
  uint32_t highest_successor = 0, declared_end = 0;
  for (const uint32_t successor : graph.successors)
    highest_successor = std::max(highest_successor, successor);
  for (const GraphBlock& block : graph.blocks) {
    edges += block.successor_count;
    successors_end = std::max(successors_end, uint64_t{block.first_successor} + block.successor_count);
    // kNone + 1 wraps to 0.
    declared_end = std::max(declared_end, std::max(block.merge + 1, block.continue_target + 1));
  }
  return edges <= kMaxGraphEdges && successors_end <= graph.successors.size() &&
         highest_successor < graph.blocks.size() && declared_end <= graph.blocks.size();
}

}  // namespace

Status CheckGraph(const Graph& graph) {
  const size_t size = graph.blocks.size();
  if (size == 0) return MakeError(ErrorCode::kMalformed, "the graph has no blocks");
  if (size > kMaxGraphBlocks) {
    return MakeError(ErrorCode::kLimitExceeded, "the graph has ", size, " blocks; the limit is ",
                     kMaxGraphBlocks);
  }
  if (IsSurelyInRange(graph)) return {};
  size_t edges = 0;
  for (size_t index = 0; index < size; ++index) {
    const GraphBlock& block = graph.blocks[index];
    const auto lacks = [&](uint32_t other) {
      return MakeError(ErrorCode::kMalformed, "block ", index, " names block ", other,
                       ", but the graph has only ", size);
    };
    if (uint64_t{block.first_successor} + block.successor_count > graph.successors.size()) {
      return MakeError(ErrorCode::kMalformed, "the successors of block ", index, " lie outside the list");
    }
    edges += block.successor_count;
    if (edges > kMaxGraphEdges) {
      return MakeError(ErrorCode::kLimitExceeded, "the graph has more than ", kMaxGraphEdges,
                       " edges, the limit");
    }
    for (uint32_t i = 0; i < block.successor_count; ++i) {
      if (graph.successors[block.first_successor + i] >= size)
        return lacks(graph.successors[block.first_successor + i]);
    }
    for (const uint32_t declared : {block.merge, block.continue_target}) {
      if (declared != kNone && declared >= size) return lacks(declared);
    }
  }
  return {};
}

}  // namespace spvs
