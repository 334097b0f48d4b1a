#pragma once

#include <set>

#include "probe/graph.h"

namespace spvs::tools::probe::lower {

// The loops of a graph, and the order of the nodes in each. The first nodes are the blocks; then comes the
// function as a whole, then the loops. It is apart from the structurizer's analyses so that a fault in those
// cannot show in every form at once.
class LoopTree {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Node {
    std::vector<uint32_t> blocks;  // In reverse postorder, so a loop's header is first.
    uint32_t loop = kNone;         // The innermost one around it.
    uint32_t edges_in = 0;         // From other nodes; 0 for a header.
    uint32_t dominator = kNone;    // Within `loop`.
    uint32_t rank = 0;             // Above that of its dominator.
    std::vector<uint32_t> dominated;
    std::vector<uint32_t>
        roots;  // Of a loop: its nodes that have no dominator. Several if it is irreducible.
  };

  explicit LoopTree(const Graph& graph);

  uint32_t root() const { return static_cast<uint32_t>(predecessors_.size()); }
  size_t size() const { return nodes_.size(); }
  const Node& operator[](uint32_t node) const { return nodes_[node]; }
  bool IsHeader(uint32_t node) const { return nodes_[nodes_[node].loop].blocks.front() == node; }
  // The node directly in `loop` that holds `block`, or kNone.
  uint32_t NodeIn(uint32_t loop, uint32_t block) const;

 private:
  void Divide(uint32_t loop);
  uint32_t CollectLoop(uint32_t parent, uint32_t header, std::set<uint32_t>& left);
  void Attach(uint32_t loop, uint32_t index);
  uint32_t CommonDominator(uint32_t a, uint32_t b) const;

  Graph predecessors_;
  std::vector<Node> nodes_;
};

}  // namespace spvs::tools::probe::lower
