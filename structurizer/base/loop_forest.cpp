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

class LoopFinder {
 public:
  LoopFinder(const Digraph& graph, LoopForest& forest, Arena& arena)
      : forest_(forest),
        visits_(arena, graph.size()),
        path_(arena, graph.size()),
        work_(arena, graph.size()),
        hidden_(arena, graph.size(), graph.size()),
        sources_(arena, graph.size(), graph.size()) {}

  void Enter(uint32_t node, uint32_t parent) {
    const BlockId block(node);
    visits_[block] = {.preorder = entered_++, .parent = BlockId(parent), .leader = block};
    path_.push_back(block);
  }

  void Revisit(uint32_t from, uint32_t to) {
    const Edge edge{BlockId(from), BlockId(to)};
    Visit& target = visits_[edge.to];
    if (!forest_.Reaches(edge.to)) {
      target.heads_loop = true;
      sources_.Add(edge.to, edge.from);
      return;
    }
    const auto preorder = [this](BlockId block) { return visits_[block].preorder; };
    const BlockId ancestor = *(std::ranges::upper_bound(path_, target.preorder, {}, preorder) - 1);
    target.earliest_entry = std::min(target.earliest_entry, preorder(ancestor));
    hidden_.Add(ancestor, edge);
  }

  void Leave(uint32_t node) {
    const BlockId block(node);
    path_.pop_back();
    forest_.postorder[block] = left_++;
    for (const Edge edge : hidden_[block]) sources_.Add(Leader(edge.to), edge.from);
    if (visits_[block].heads_loop) Collapse(block);
  }

  void Finish(Arena& arena) {
    forest_.loops = Table<LoopId, Loop>(forest_.loops.values().first(loop_count_));
    if (loop_count_ == 0) return;
    forest_.SetDepths();
    // A loop is irreducible if an edge from outside its header's subtree reaches any other of its blocks.
    Table<LoopId, uint32_t> earliest(arena, loop_count_, kNone);
    for (const BlockId block : visits_.ids()) {
      const LoopId entered = forest_.LoopAround(block);
      if (entered.valid()) earliest[entered] = std::min(earliest[entered], visits_[block].earliest_entry);
    }
    for (const LoopId id : forest_.loops.ids()) {
      Loop& loop = forest_.loops[id];
      loop.irreducible = earliest[id] < visits_[loop.header].preorder;
      if (loop.parent.valid()) earliest[loop.parent] = std::min(earliest[loop.parent], earliest[id]);
    }
  }

 private:
  struct Visit {
    uint32_t preorder = 0;
    BlockId parent;
    BlockId leader;  // Leads towards the header of the outermost loop found around it so far.
    uint32_t earliest_entry = kNone;  // The least preorder of the common ancestors of its hidden edges.
    bool heads_loop = false;
  };
  struct Edge {
    BlockId from, to;
  };

  BlockId Leader(BlockId block) {
    while (visits_[block].leader != block)
      block = visits_[block].leader = visits_[visits_[block].leader].leader;
    return block;
  }

  void Collapse(BlockId header) {
    const LoopId loop(loop_count_++);
    forest_.loops[loop] = {header};
    forest_.loop_of[header] = loop;
    const auto absorb = [&](BlockId source) {
      const BlockId block = Leader(source);
      if (block == header) return;
      visits_[block].leader = header;
      LoopId& innermost = forest_.loop_of[block];
      (visits_[block].heads_loop ? forest_.loops[innermost].parent : innermost) = loop;
      work_.push_back(block);
    };
    for (const BlockId source : sources_[header]) absorb(source);
    while (!work_.empty()) {
      const BlockId block = work_.back();
      work_.pop_back();
      absorb(visits_[block].parent);
      for (const BlockId source : sources_[block]) absorb(source);
    }
  }

  LoopForest& forest_;
  Table<BlockId, Visit> visits_;
  Vector<BlockId> path_;
  Vector<BlockId> work_;
  Buckets<BlockId, Edge> hidden_;      // They are filed under the common ancestor of their ends.
  Buckets<BlockId, BlockId> sources_;  // The sources of the back edges and revealed edges into each leader.
  uint32_t entered_ = 0;
  uint32_t left_ = 0;
  uint32_t loop_count_ = 0;
};

}  // namespace

LoopForest FindLoops(const Digraph& graph, Arena& arena) {
  LoopForest forest{.loops = Table<LoopId, Loop>({arena.Allocate<Loop>(graph.size()), graph.size()}),
                    .loop_of = {arena, graph.size()},
                    .postorder = {arena, graph.size(), kNone}};
  const Arena::Scope scratch(arena);
  LoopFinder finder(graph, forest, arena);
  WalkDepthFirst(graph, arena, finder);
  finder.Finish(arena);
  return forest;
}

}  // namespace spvs
