// Semi-NCA (Georgiadis, 2005): find semidominators as Lengauer and Tarjan do; a node's immediate dominator is
// then the common ancestor of its semidominator and its depth-first parent in the tree so far.

#include "base/dominators.h"

#include "base/buckets.h"

namespace spvs {
namespace {

// This class works on preorder numbers throughout.
class Semidominators {
 public:
  struct Entry {
    uint32_t node;
    uint32_t parent;
    uint32_t semi;
    uint32_t ancestor;  // A shortcut up the depth-first tree,
    uint32_t lowest;    // and the lowest semidominator that it passes.
  };

  Semidominators(const Digraph& graph, Arena& arena)
      : number_(arena.Array<uint32_t>(graph.size())),
        entries_(arena, graph.size()),
        other_predecessors_(arena, graph.size(), graph.size()),
        path_(arena, graph.size()) {
    WalkDepthFirst(graph, arena, *this);
    for (uint32_t current = entries_.size() - 1; current > 0; --current) {
      Entry& entry = entries_[current];
      for (const uint32_t predecessor : other_predecessors_[current]) {
        entry.semi =
            std::min(entry.semi, predecessor <= current ? predecessor : Lowest(predecessor, current));
      }
      entry.lowest = entry.semi;
    }
  }

  std::span<const Entry> entries() const { return entries_; }

  void Enter(uint32_t node, uint32_t parent) {
    const uint32_t above = parent == kNone ? 0 : number_[parent];
    number_[node] = entries_.size();
    entries_.push_back({node, above, above, above, above});
  }
  void Revisit(uint32_t from, uint32_t to) { other_predecessors_.Add(number_[to], number_[from]); }
  void Leave(uint32_t /*node*/) {}

 private:
  // The lowest semidominator among `start` and its ancestors that are numbered above `current`.
  uint32_t Lowest(uint32_t start, uint32_t current) {
    for (uint32_t step = start; entries_[step].ancestor > current; step = entries_[step].ancestor) {
      path_.push_back(step);
    }
    for (; !path_.empty(); path_.pop_back()) {
      Entry& entry = entries_[path_.back()];
      entry.lowest = std::min(entry.lowest, entries_[entry.ancestor].lowest);
      entry.ancestor = entries_[entry.ancestor].ancestor;
    }
    return entries_[start].lowest;
  }

  std::span<uint32_t> number_;
  Vector<Entry> entries_;
  Buckets<uint32_t, uint32_t> other_predecessors_;
  Vector<uint32_t> path_;
};

}  // namespace

AncestorTree<BlockId> FindDominators(const Digraph& graph, Arena& arena) {
  AncestorTree<BlockId> tree(arena, graph.size());
  const Arena::Scope scratch(arena);
  const Semidominators semidominators(graph, arena);
  const std::span entries = semidominators.entries();
  tree.Attach(BlockId(0), BlockId());
  for (const Semidominators::Entry& entry : entries.subspan(1)) {
    const BlockId semidominator(entries[entry.semi].node), parent(entries[entry.parent].node);
    tree.Attach(BlockId(entry.node), tree.CommonAncestor(semidominator, parent));
  }
  return tree;
}

}  // namespace spvs
