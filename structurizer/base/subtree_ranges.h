// Answers in constant time whether one node of a finished tree is another's ancestor.
#pragma once

#include "base/ancestor_tree.h"

namespace spvs {

template <typename Id>
class SubtreeRanges {
 public:
  SubtreeRanges() = default;
  // Node 0 must be the root, and a parent's number must be below its children's.
  SubtreeRanges(const AncestorTree<Id>& tree, uint32_t size, Arena& arena) : ranges_(arena, size) {
    const IndexRange<Id> below_root{Id(1), Id(size)};
    for (const Id node : below_root.Reversed()) {
      SPVS_ASSERT(tree.Parent(node) < node);
      Range& parent = ranges_[tree.Parent(node)];
      ranges_[node].first = parent.size;
      parent.size += ranges_[node].size;
    }
    for (const Id node : below_root) ranges_[node].first += ranges_[tree.Parent(node)].first;
  }

  // A node is its own ancestor.
  bool IsAncestor(Id ancestor, Id node) const {
    return ranges_[node].first - ranges_[ancestor].first < ranges_[ancestor].size;
  }

 private:
  // The places that a node's subtree takes in a preorder.
  struct Range {
    uint32_t first = 0;
    uint32_t size = 1;
  };

  Table<Id, Range> ranges_;
};

}  // namespace spvs
