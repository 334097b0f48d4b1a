// Havlak's algorithm, with the repair in Ramalingam, "Identifying loops in almost linear time" (1999).
//
// When the walk leaves the target of a back edge, it searches backwards from the edge's source and collapses
// all that it finds into the header. A forward or cross edge may lead into loops that are collapsed already,
// which makes them irreducible. It then counts as an edge to the outermost of them, since looking at it again
// for every loop that it enters would be quadratic.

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
        work_(arena, graph.size()),
        sources_(arena, graph.size(), graph.size()) {}

  void Enter(uint32_t node, uint32_t parent) {
    Visit& visit = visits_[BlockId(node)];
    visit.parent = BlockId(parent);
    visit.leader = BlockId(node);
  }

  void Revisit(uint32_t from, uint32_t to) {
    const BlockId target(to), leader = Leader(target);
    visits_[target].heads_loop |= !forest_.Reaches(target);
    visits_[target].loops_before_entry = loop_count_;
    has_side_entry_ |= leader != target;
    sources_.Add(leader, BlockId(from));
  }

  void Leave(uint32_t node) {
    const BlockId block(node);
    forest_.postorder[block] = left_++;
    if (visits_[block].heads_loop) Collapse(block);
  }

  void Finish(Arena& arena) {
    forest_.loops = Table<LoopId, Loop>(forest_.loops.values().first(loop_count_));
    forest_.SetDepths();
    if (!has_side_entry_) return;
    // A loop is irreducible if an edge reached a block other than its header after it was collapsed.
    Table<LoopId, uint32_t> latest(arena, loop_count_);
    for (const BlockId block : visits_.ids()) {
      const LoopId entered = forest_.LoopAround(block);
      if (entered.valid()) latest[entered] = std::max(latest[entered], visits_[block].loops_before_entry);
    }
    for (const LoopId id : forest_.loops.ids()) {
      Loop& loop = forest_.loops[id];
      loop.irreducible = id.value < latest[id];
      if (loop.parent.valid()) latest[loop.parent] = std::max(latest[loop.parent], latest[id]);
    }
  }

 private:
  struct Visit {
    BlockId parent;
    BlockId leader;  // Leads towards the header of the outermost loop found around it so far.
    uint32_t loops_before_entry = 0;  // So many loops had been collapsed when the last edge reached it.
    bool heads_loop = false;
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
  Vector<BlockId> work_;
  Buckets<BlockId, BlockId> sources_;  // The sources of the edges into each leader, other than the tree's.
  uint32_t left_ = 0;
  uint32_t loop_count_ = 0;
  bool has_side_entry_ = false;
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
