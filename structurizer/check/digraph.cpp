#include "check/digraph.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

namespace spvs::check {

Digraph::Digraph(uint32_t size, std::span<const Edge> edges) : first_(size + 1), ends_(edges.size()) {
  for (const Edge edge : edges) ++first_[edge.from];
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  for (const Edge edge : std::views::reverse(edges)) ends_[--first_[edge.from]] = edge.to;
}

Digraph Digraph::Reversed() const {
  std::vector<Edge> edges;
  edges.reserve(ends_.size());
  for (uint32_t node = 0; node < size(); ++node) {
    for (const uint32_t end : (*this)[node]) edges.push_back({end, node});
  }
  return {size(), edges};
}

DepthFirstSearch::DepthFirstSearch(const Digraph& graph) : nodes_(graph.size()) {
  preorder_.reserve(graph.size());
  postorder_.reserve(graph.size());
  SearchFrom(graph, 0);
}

void DepthFirstSearch::SearchFrom(const Digraph& graph, uint32_t root) {
  struct Frame {
    uint32_t node;
    uint32_t next_edge;
  };
  std::vector<Frame> stack;
  const auto enter = [&](uint32_t node, uint32_t parent) {
    if (Reached(node)) return;
    nodes_[node] = {.number = static_cast<uint32_t>(preorder_.size()), .parent = parent};
    preorder_.push_back(node);
    stack.push_back({node, 0});
  };
  enter(root, kNone);
  while (!stack.empty()) {
    const uint32_t node = stack.back().node;
    if (const uint32_t edge = stack.back().next_edge++; edge < graph[node].size()) {
      enter(graph[node][edge], node);
    } else {
      nodes_[node].subtree_end = preorder_.size();
      postorder_.push_back(node);
      stack.pop_back();
    }
  }
}

namespace {

// Lengauer and Tarjan's simple algorithm ("A fast algorithm for finding dominators in a flowgraph", 1979).
// Its arrays hold preorder numbers and are indexed by them.
class LengauerTarjan {
 public:
  explicit LengauerTarjan(const Digraph& successors)
      : search_(successors), count_(search_.preorder().size()), nodes_(count_) {
    for (uint32_t node = 0; node < count_; ++node) nodes_[node].semi = nodes_[node].best = node;
  }

  Digraph Tree(const Digraph& predecessors) {
    const std::span<const uint32_t> original = search_.preorder();
    for (uint32_t node = count_ - 1; node > 0; --node) {
      for (const uint32_t predecessor : predecessors[original[node]]) {
        if (!search_.Reached(predecessor)) continue;
        nodes_[node].semi = std::min(nodes_[node].semi, nodes_[Evaluate(search_.Number(predecessor))].semi);
      }
      nodes_[node].next_in_bucket = std::exchange(nodes_[nodes_[node].semi].bucket, node);
      nodes_[node].ancestor = search_.Number(search_.Parent(original[node]));
      EmptyBucket(nodes_[node].ancestor);
    }
    std::vector<Edge> edges;
    edges.reserve(count_);
    for (uint32_t node = 1; node < count_; ++node) {
      uint32_t& dominator = nodes_[node].dominator;
      if (dominator != nodes_[node].semi) dominator = nodes_[dominator].dominator;
      edges.push_back({original[dominator], original[node]});
    }
    return {predecessors.size(), edges};
  }

 private:
  struct Node {
    uint32_t semi;
    uint32_t best;  // The node with the least semidominator on the compressed path to `ancestor`.
    uint32_t ancestor = kNone;
    uint32_t dominator = kNone;
    uint32_t bucket = kNone;  // The first of the nodes that this one semidominates.
    uint32_t next_in_bucket = kNone;
  };

  void EmptyBucket(uint32_t owner) {
    for (uint32_t node = std::exchange(nodes_[owner].bucket, kNone); node != kNone;
         node = nodes_[node].next_in_bucket) {
      const uint32_t best = Evaluate(node);
      nodes_[node].dominator = nodes_[best].semi < nodes_[node].semi ? best : owner;
    }
  }

  uint32_t Evaluate(uint32_t start) {
    if (nodes_[start].ancestor == kNone) return start;
    for (uint32_t node = start; nodes_[nodes_[node].ancestor].ancestor != kNone;
         node = nodes_[node].ancestor) {
      path_.push_back(node);
    }
    for (; !path_.empty(); path_.pop_back()) {
      Node& node = nodes_[path_.back()];
      const Node& above = nodes_[node.ancestor];
      if (nodes_[above.best].semi < nodes_[node.best].semi) node.best = above.best;
      node.ancestor = above.ancestor;
    }
    return nodes_[start].best;
  }

  DepthFirstSearch search_;
  uint32_t count_;
  std::vector<Node> nodes_;
  std::vector<uint32_t> path_;
};

}  // namespace

Dominators::Dominators(const Digraph& successors, const Digraph& predecessors)
    : tree_(LengauerTarjan(successors).Tree(predecessors)) {}

}  // namespace spvs::check
