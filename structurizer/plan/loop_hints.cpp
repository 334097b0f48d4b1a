// Judges loop hints. A loop's body is what its header dominates and its merge does not. The hint is right if
// some block branches back to the header, no edge leaves the body except to the merge, and no edge enters it
// except at the header.
//
// Searching each body would be quadratic. Instead, note that the last two rules hold exactly when the same
// edges leave the header's subtree of the dominator tree as leave the merge's. An edge that leaves only the
// merge's subtree ends deeper in the tree than any that leaves only the header's. So the two sets are equal
// if they have the same size and the same sum of depths, and both numbers add up from the leaves in linear
// time.

#include "plan/hint_judges.h"

namespace spvs {
namespace {

struct EdgeSum {
  int64_t count = 0;
  int64_t depths = 0;

  void Add(int64_t edges, uint32_t depth) { *this += {edges, edges * depth}; }
  void operator+=(const EdgeSum& other) {
    count += other.count;
    depths += other.depths;
  }
  bool operator==(const EdgeSum&) const = default;
};

// For each block, the edges that leave its subtree. An edge's depth is that of the least subtree that holds
// both of its ends.
Table<BlockId, EdgeSum> SumLeavingEdges(const Evidence& evidence, Arena& arena) {
  const AncestorTree<BlockId>& dominators = evidence.dominators;
  Table<BlockId, EdgeSum> sums(arena, evidence.graph.size());
  for (const BlockId block : evidence.postorder) {
    for (const BlockId target : evidence.graph.Successors(block)) {
      const bool goes_up = evidence.cycles.IsBackEdge(block, target) && dominators.IsAncestor(target, block);
      const BlockId top = goes_up ? target : dominators.Parent(target);
      sums[block].Add(1, dominators.Depth(top));
      sums[top].Add(-1, dominators.Depth(top));
    }
    if (dominators.Parent(block).valid()) sums[dominators.Parent(block)] += sums[block];
  }
  return sums;
}

class LoopJudge {
 public:
  LoopJudge(const Evidence& evidence, HintTable& hints, Arena& arena)
      : evidence_(evidence),
        graph_(evidence.graph),
        hints_(hints),
        leaving_(SumLeavingEdges(evidence, arena)),
        has_dead_predecessor_(arena, graph_.size()),
        children_(arena, graph_.size(), graph_.size()),
        work_(arena, graph_.size()) {
    for (const BlockId block : graph_.blocks()) {
      if (!evidence.Reaches(block)) {
        for (const BlockId target : graph_.Successors(block)) has_dead_predecessor_[target] = true;
      } else if (block != BlockId(0)) {
        children_.Add(evidence.dominators.Parent(block), block);
      }
    }
  }

  // Inner loops are judged first. Where two hints contradict each other, the inner one therefore wins.
  void Judge(BlockId header) {
    const BlockId merge(graph_[header].merge), continue_target(graph_[header].continue_target);
    if (!merge.valid() || !continue_target.valid() || graph_.SuccessorCount(header) == 0) return;
    if (hints_[merge].is_merge || hints_[merge].loop.valid()) return;
    if (evidence_.Reaches(merge) && !evidence_.StrictlyDominates(header, merge)) return;
    if (!IsClosedLoop(header, merge)) return;
    hints_[header].kind = Hint::Kind::kLoop;
    hints_[header].merge = merge;
    hints_[merge].is_merge = true;
    MarkBody(header, merge);
  }

 private:
  bool IsClosedLoop(BlockId header, BlockId merge) const {
    const AncestorTree<BlockId>& dominators = evidence_.dominators;
    EdgeSum from_merge = leaving_[merge];
    // A loop that always breaks has its back edge in a block that nothing reaches.
    bool has_back_edge = has_dead_predecessor_[header];
    for (const BlockId source : evidence_.predecessors[header]) {
      if (evidence_.Reaches(merge) && dominators.IsAncestor(merge, source)) {
        from_merge.Add(-1, dominators.Depth(header));  // This starts the loop afresh, which is legal.
      } else if (dominators.IsAncestor(header, source)) {
        has_back_edge = true;
      }
    }
    return has_back_edge && from_merge == leaving_[header];
  }

  // The body of an inner loop is marked already, so each block is met once.
  void MarkBody(BlockId header, BlockId merge) {
    for (const BlockId child : children_[header]) work_.push_back(child);
    while (!work_.empty()) {
      const BlockId block = work_.back();
      work_.pop_back();
      if (block == merge) continue;
      Hint& hint = hints_[block];
      hint.loop = header;
      if (!hint.heads_loop()) {
        for (const BlockId child : children_[block]) work_.push_back(child);
      } else if (evidence_.Reaches(hint.merge)) {
        work_.push_back(hint.merge);
      }
    }
  }

  const Evidence& evidence_;
  const FlowGraph& graph_;
  HintTable& hints_;
  Table<BlockId, EdgeSum> leaving_;
  Table<BlockId, bool> has_dead_predecessor_;
  Buckets<BlockId, BlockId> children_;  // In the dominator tree.
  Vector<BlockId> work_;
};

}  // namespace

void KeepRightLoops(const Evidence& evidence, HintTable& hints, Arena& arena) {
  const Arena::Scope scratch(arena);
  LoopJudge judge(evidence, hints, arena);
  for (const BlockId header : evidence.postorder) judge.Judge(header);
}

}  // namespace spvs
