// Answers in constant time whether one node of a plan dominates another.
#pragma once

#include "base/index.h"

namespace spvs::rewrite {

class PlanIndex;

class PlanDominance {
 public:
  PlanDominance() = default;
  // This reads only the nodes and edges of `plan`.
  PlanDominance(const PlanIndex& plan, Arena& arena);

  // A node dominates itself.
  bool Dominates(NodeId dominator, NodeId node) const {
    return ranges_[node].first - ranges_[dominator].first < ranges_[dominator].size;
  }

 private:
  // The places that a node's subtree takes in a preorder of the dominator tree.
  struct Range {
    uint32_t first = 0;
    uint32_t size = 1;
  };

  Table<NodeId, Range> ranges_;
};

}  // namespace spvs::rewrite
