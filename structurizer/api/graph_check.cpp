#include "api/graph_check.h"

#include <algorithm>

#include "base/message.h"

namespace spvs {

Status CheckGraph(const Graph& graph) {
  const size_t size = graph.blocks.size();
  if (size == 0) return MakeError(ErrorCode::kMalformed, "the graph has no blocks");
  if (size > kMaxGraphBlocks) {
    return MakeError(ErrorCode::kLimitExceeded, "the graph has ", size, " blocks; the limit is ",
                     kMaxGraphBlocks);
  }
  // One quick look at the whole list nearly always spares a slower one at each block's part of it.
  uint32_t highest_successor = 0;
  for (const uint32_t successor : graph.successors)
    highest_successor = std::max(highest_successor, successor);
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
    for (uint32_t i = 0; highest_successor >= size && i < block.successor_count; ++i) {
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
