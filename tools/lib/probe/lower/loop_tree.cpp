#include "probe/lower/loop_tree.h"

#include <algorithm>
#include <optional>
#include <span>

namespace spvs::tools::probe::lower {

LoopTree::LoopTree(const Graph& graph) : predecessors_(Predecessors(graph)), nodes_(graph.size() + 1) {
  for (uint32_t block = 0; block < graph.size(); ++block) nodes_[block].blocks = {block};
  nodes_[root()].blocks = ReversePostorder(graph);
  for (const uint32_t block : nodes_[root()].blocks) nodes_[block].loop = root();
  for (uint32_t loop = root(); loop < nodes_.size(); ++loop) Divide(loop);  // This adds loops.
}

uint32_t LoopTree::NodeIn(uint32_t loop, uint32_t block) const {
  while (block != kNone && nodes_[block].loop != loop) block = nodes_[block].loop;
  return block;
}

// Kosaraju's algorithm, without the edges to the loop's header.
void LoopTree::Divide(uint32_t loop) {
  const std::vector<uint32_t> blocks = nodes_[loop].blocks;
  std::set<uint32_t> left(blocks.begin(), blocks.end());
  uint32_t rank = 0;
  for (const uint32_t block : blocks) {
    if (left.erase(block) == 0) continue;
    uint32_t node = block;
    const auto returns = [&](uint32_t from) { return from == block || left.contains(from); };
    if (block != blocks.front() && std::ranges::any_of(predecessors_[block], returns)) {
      node = CollectLoop(loop, block, left);
    }
    nodes_[node].rank = rank++;
    Attach(loop, node);
  }
}

uint32_t LoopTree::CollectLoop(uint32_t parent, uint32_t header, std::set<uint32_t>& left) {
  const auto loop = static_cast<uint32_t>(nodes_.size());
  nodes_.push_back({.loop = parent});
  for (std::vector<uint32_t> stack{header}; !stack.empty();) {
    const uint32_t block = stack.back();
    stack.pop_back();
    nodes_[block].loop = loop;
    for (const uint32_t from : predecessors_[block]) {
      if (left.erase(from) != 0) stack.push_back(from);
    }
  }
  for (const uint32_t block : nodes_[parent].blocks) {
    if (nodes_[block].loop == loop) nodes_[loop].blocks.push_back(block);
  }
  return loop;
}

// Counts the node's edges and hangs it under its dominator.
void LoopTree::Attach(uint32_t loop, uint32_t index) {
  Node& node = nodes_[index];
  std::optional<uint32_t> dominator;
  for (const uint32_t block : IsHeader(index) ? std::span<const uint32_t>{} : node.blocks) {
    for (const uint32_t from : predecessors_[block]) {
      const uint32_t source = NodeIn(loop, from);
      if (source == index || nodes_[from].loop == kNone) continue;
      ++node.edges_in;
      dominator = dominator ? CommonDominator(*dominator, source) : source;
    }
  }
  node.dominator = dominator.value_or(kNone);
  (node.dominator == kNone ? nodes_[loop].roots : nodes_[node.dominator].dominated).push_back(index);
}

uint32_t LoopTree::CommonDominator(uint32_t a, uint32_t b) const {
  while (a != b && a != kNone && b != kNone) {
    uint32_t& later = nodes_[a].rank > nodes_[b].rank ? a : b;
    later = nodes_[later].dominator;
  }
  return a == b ? a : kNone;
}

}  // namespace spvs::tools::probe::lower
