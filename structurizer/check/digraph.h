// The checker's own graph algorithms. They repeat the planner's on purpose: a fault in shared code would hide
// itself.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace spvs::check {

constexpr uint32_t kNone = UINT32_MAX;

struct Edge {
  uint32_t from;
  uint32_t to;
};

class Digraph {
 public:
  Digraph(uint32_t size, std::span<const Edge> edges);

  uint32_t size() const { return static_cast<uint32_t>(first_.size()) - 1; }
  // The nodes that `node` has an edge to.
  std::span<const uint32_t> operator[](uint32_t node) const {
    return std::span(ends_).subspan(first_[node], first_[node + 1] - first_[node]);
  }
  Digraph Reversed() const;

 private:
  std::vector<uint32_t> first_;
  std::vector<uint32_t> ends_;
};

class DepthFirstSearch {
 public:
  // Searches from node 0.
  explicit DepthFirstSearch(const Digraph& graph);

  // Adds a tree of the nodes that `root` reaches and earlier roots did not.
  void SearchFrom(const Digraph& graph, uint32_t root);

  bool Reached(uint32_t node) const { return nodes_[node].number != kNone; }
  // The position in preorder().
  uint32_t Number(uint32_t node) const { return nodes_[node].number; }
  uint32_t Parent(uint32_t node) const { return nodes_[node].parent; }
  // A node is its own ancestor. False unless both were reached.
  bool IsAncestor(uint32_t ancestor, uint32_t node) const {
    return Number(ancestor) <= Number(node) && Number(node) < nodes_[ancestor].subtree_end;
  }
  std::span<const uint32_t> preorder() const { return preorder_; }
  std::span<const uint32_t> postorder() const { return postorder_; }

 private:
  struct Node {
    uint32_t number = kNone;
    uint32_t subtree_end = 0;
    uint32_t parent = kNone;
  };

  std::vector<Node> nodes_;
  std::vector<uint32_t> preorder_;
  std::vector<uint32_t> postorder_;
};

// Dominance from node 0, in O(edges log nodes).
class Dominators {
 public:
  Dominators(const Digraph& successors, const Digraph& predecessors);

  bool Reachable(uint32_t node) const { return tree_.Reached(node); }
  // kNone for node 0 and unreachable nodes.
  uint32_t Immediate(uint32_t node) const { return tree_.Parent(node); }
  bool Dominates(uint32_t dominator, uint32_t node) const { return tree_.IsAncestor(dominator, node); }

 private:
  DepthFirstSearch tree_;
};

}  // namespace spvs::check
