// Havlak's algorithm, with the repair in Ramalingam, "Identifying loops in almost linear time" (1999).
//
// When the walk leaves the target of a back edge, it searches backwards from the edge's source and collapses
// all that it finds into the header. A forward or cross edge is hidden from these searches until the walk
// leaves the common ancestor of its ends: before that it comes from outside the header's subtree, and looking
// at it again for every loop that it enters would be quadratic.

#include "base/loop_forest.h"

#include <algorithm>

#include "base/buckets.h"

namespace spvs {
namespace {

void SetDepths(LoopForest& forest) {
  for (size_t loop = forest.loops.size(); loop-- > 0;) {
    forest.loops[loop].depth = forest.DepthOf(forest.loops[loop].parent) + 1;
  }
}

class LoopFinder {
 public:
  LoopFinder(const Digraph& graph, LoopForest& forest, Arena& arena)
      : forest_(forest),
        nodes_(arena.Array<Node>(graph.size())),
        path_(arena, graph.size()),
        work_(arena, graph.size()),
        hidden_(arena, graph.size(), graph.size()),
        sources_(arena, graph.size(), graph.size()) {}

  void Enter(uint32_t node, uint32_t parent) {
    nodes_[node] = {.preorder = entered_++, .parent = parent, .leader = node};
    path_.push_back(node);
  }

  void Revisit(uint32_t from, uint32_t to) {
    Node& target = nodes_[to];
    if (!forest_.Reaches(to)) {
      target.heads_loop = true;
      sources_.Add(to, from);
      return;
    }
    const auto preorder = [this](uint32_t node) { return nodes_[node].preorder; };
    const uint32_t ancestor = *(std::ranges::upper_bound(path_, target.preorder, {}, preorder) - 1);
    target.earliest_entry = std::min(target.earliest_entry, preorder(ancestor));
    hidden_.Add(ancestor, {from, to});
  }

  void Leave(uint32_t node) {
    path_.pop_back();
    forest_.postorder[node] = left_++;
    for (const Edge edge : hidden_[node]) sources_.Add(Leader(edge.to), edge.from);
    if (nodes_[node].heads_loop) Collapse(node);
  }

  void Finish(Arena& arena) {
    forest_.loops = forest_.loops.first(loop_count_);
    if (loop_count_ == 0) return;
    SetDepths(forest_);
    // A loop is irreducible if an edge from outside its header's subtree reaches any other of its nodes.
    const std::span earliest = arena.Array<uint32_t>(loop_count_, kNone);
    for (uint32_t node = 0; node < nodes_.size(); ++node) {
      const uint32_t loop = forest_.loop_of[node];
      const uint32_t entered = forest_.IsHeader(node) ? forest_.loops[loop].parent : loop;
      if (entered != kNone) earliest[entered] = std::min(earliest[entered], nodes_[node].earliest_entry);
    }
    for (uint32_t index = 0; index < loop_count_; ++index) {
      Loop& loop = forest_.loops[index];
      loop.irreducible = earliest[index] < nodes_[loop.header].preorder;
      if (loop.parent != kNone) earliest[loop.parent] = std::min(earliest[loop.parent], earliest[index]);
    }
  }

 private:
  struct Node {
    uint32_t preorder = 0;
    uint32_t parent = kNone;
    uint32_t leader = kNone;          // Towards the header of the outermost loop found around it so far.
    uint32_t earliest_entry = kNone;  // The least preorder of the common ancestors of its hidden edges.
    bool heads_loop = false;
  };
  struct Edge {
    uint32_t from, to;
  };

  uint32_t Leader(uint32_t node) {
    while (nodes_[node].leader != node) node = nodes_[node].leader = nodes_[nodes_[node].leader].leader;
    return node;
  }

  void Collapse(uint32_t header) {
    const uint32_t loop = loop_count_++;
    forest_.loops[loop] = {header};
    forest_.loop_of[header] = loop;
    const auto absorb = [&](uint32_t source) {
      const uint32_t node = Leader(source);
      if (node == header) return;
      nodes_[node].leader = header;
      (nodes_[node].heads_loop ? forest_.loops[forest_.loop_of[node]].parent : forest_.loop_of[node]) = loop;
      work_.push_back(node);
    };
    for (const uint32_t source : sources_[header]) absorb(source);
    while (!work_.empty()) {
      const uint32_t node = work_.back();
      work_.pop_back();
      absorb(nodes_[node].parent);
      for (const uint32_t source : sources_[node]) absorb(source);
    }
  }

  LoopForest& forest_;
  std::span<Node> nodes_;
  Vector<uint32_t> path_;
  Vector<uint32_t> work_;
  Buckets<uint32_t, Edge> hidden_;       // By the common ancestor of the ends.
  Buckets<uint32_t, uint32_t> sources_;  // Of the back edges and revealed edges into each leader.
  uint32_t entered_ = 0;
  uint32_t left_ = 0;
  uint32_t loop_count_ = 0;
};

}  // namespace

LoopForest FindLoops(const Digraph& graph, Arena& arena) {
  LoopForest forest{.loops = {arena.Allocate<Loop>(graph.size()), graph.size()},
                    .loop_of = arena.Array<uint32_t>(graph.size(), kNone),
                    .postorder = arena.Array<uint32_t>(graph.size(), kNone)};
  const Arena::Scope scratch(arena);
  LoopFinder finder(graph, forest, arena);
  WalkDepthFirst(graph, arena, finder);
  finder.Finish(arena);
  return forest;
}

void LoopForest::Dissolve(std::span<const bool> marked, Arena& arena) {
  const Arena::Scope scratch(arena);
  const std::span renumbered = arena.Array<uint32_t>(loops.size());
  uint32_t kept = 0;
  for (uint32_t loop = 0; loop < loops.size(); ++loop) {
    if (marked[loop]) {
      loops[loops[loop].parent].irreducible = true;
    } else {
      renumbered[loop] = kept++;
    }
  }
  for (size_t loop = loops.size(); loop-- > 0;) {
    if (loops[loop].parent != kNone) loops[loop].parent = renumbered[loops[loop].parent];
    if (marked[loop]) renumbered[loop] = loops[loop].parent;
  }
  for (uint32_t loop = 0; loop < loops.size(); ++loop) {
    if (!marked[loop]) loops[renumbered[loop]] = loops[loop];
  }
  loops = loops.first(kept);
  for (uint32_t& loop : loop_of) {
    if (loop != kNone) loop = renumbered[loop];
  }
  SetDepths(*this);
}

}  // namespace spvs
