// Answers in constant time whether one node of a finished tree is another's ancestor.
#pragma once

#include "base/untyped_tree.h"

namespace spvs {

class SubtreeRanges {
 public:
  SubtreeRanges() = default;
  // Node 0 is the root, and a parent's number is below its children's.
  SubtreeRanges(const UntypedTree& tree, uint32_t size, Arena& arena) : ranges_(arena.Array<Range>(size)) {
    for (uint32_t node = size - 1; node > 0; --node) {
      Range& parent = ranges_[tree.Parent(node)];
      ranges_[node].first = parent.size;
      parent.size += ranges_[node].size;
    }
    for (uint32_t node = 1; node < size; ++node) ranges_[node].first += ranges_[tree.Parent(node)].first;
  }

  // A node is its own ancestor.
  bool IsAncestor(uint32_t ancestor, uint32_t node) const {
    return ranges_[node].first - ranges_[ancestor].first < ranges_[ancestor].size;
  }

 private:
  // In a preorder.
  struct Range {
    uint32_t first = 0;
    uint32_t size = 1;
  };

  std::span<Range> ranges_;
};

}  // namespace spvs
