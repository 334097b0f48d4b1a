// Judges selection hints, once the right loops are known.
//
// A selection nests properly if its header dominates its merge, both lie in the same right loop, and its arms
// do not meet before the merge. It then owns the blocks on the paths from the header to the merge. No outer
// hint may name an owned block, so a merge that has strayed into another construct loses to that construct's
// own.
//
// An arm may also leave by `break` or `continue`. Where the loop or switch around it has lost its own hint,
// nobody can tell what those would lead to, so there any exit will do.

#include "plan/hint_judges.h"

namespace spvs {
namespace {

class NestingJudge {
 public:
  NestingJudge(const Evidence& evidence, HintTable& hints, Table<BlockId, BlockId>& owners, Arena& arena)
      : evidence_(evidence),
        graph_(evidence.graph),
        cycles_(evidence.cycles),
        hints_(hints),
        owners_(owners),
        outermost_(arena, graph_.size()),
        work_(arena, graph_.size()) {}

  // Headers must come in postorder, so that inner constructs have claimed their blocks.
  void Judge(BlockId header) {
    const GraphBlock& block = graph_[header];
    if (hints_[header].heads_loop()) {
      JudgeContinueTarget(header, BlockId(block.continue_target));
    } else if (block.merge != kNone && block.continue_target == kNone) {
      JudgeSelection(header, BlockId(block.merge));
    }
  }

 private:
  bool IsFree(BlockId block) const {
    return !hints_[block].is_merge && !hints_[block].is_continue_target && !owners_[block].valid();
  }

  // Whether the blocks from `target` on can form a continue construct is settled with the rest of the loop's
  // shape. Invocations rejoin there either way.
  void JudgeContinueTarget(BlockId header, BlockId target) {
    if (target != header && !IsFree(target)) return;
    const auto is_in_body = [&](BlockId block) {
      const BlockId merge = hints_[header].merge;
      return evidence_.dominators.IsAncestor(header, block) &&
             !(evidence_.Reaches(merge) && evidence_.dominators.IsAncestor(merge, block));
    };
    const bool is_live = evidence_.Reaches(target);
    if (is_live && target != header &&
        (hints_[target].loop != header || !evidence_.CanFollow(header, target)))
      return;
    for (const BlockId latch : evidence_.predecessors[header]) {
      if (is_in_body(latch) && !(is_live && evidence_.dominators.IsAncestor(target, latch))) return;
    }
    hints_[header].continue_target = target;
    hints_[target].is_continue_target |= target != header;
  }

  void JudgeSelection(BlockId header, BlockId merge) {
    if (!IsFree(merge) || !CanHeadSelection(header)) return;
    if (evidence_.Reaches(merge)) {
      if (!evidence_.CanFollow(header, merge) || hints_[merge].loop != hints_[header].loop) return;
      if (ArmsMeetBefore(header, merge)) return;
    }
    // A selection hint on a loop's header that names the loop's exit is a loop hint gone wrong.
    const bool stays_in_cycle =
        evidence_.Reaches(merge) && cycles_.LoopAround(merge) == cycles_.loop_of[header];
    if (cycles_.IsHeader(header) && !stays_in_cycle) return;

    hints_[header].kind = Hint::Kind::kSelection;
    hints_[header].merge = merge;
    hints_[merge].is_merge = true;
    if (evidence_.Reaches(merge)) OwnPaths(header, merge);
  }

  // A block that ends a loop's body needs no selection.
  bool CanHeadSelection(BlockId header) const {
    for (const BlockId target : graph_.Successors(header)) {
      if (cycles_.IsBackEdge(header, target) && evidence_.dominators.IsAncestor(target, header)) return false;
    }
    return graph_.SuccessorCount(header) >= (graph_.IsSwitch(header) ? 1 : 2);
  }

  // Cases may also meet by falling through. MarkArms sees whether they do so legally.
  bool ArmsMeetBefore(BlockId header, BlockId merge) const {
    const AncestorTree<BlockId>& dominators = evidence_.dominators;
    const auto is_past_a_join = [&](BlockId block) {
      const BlockId arm = dominators.AncestorAt(block, dominators.Depth(header) + 1);
      return !graph_.HasEdge(header, arm) || !(graph_.IsSwitch(header) || evidence_.HasOneEntry(arm));
    };
    if (dominators.Parent(merge) != header) return is_past_a_join(merge);
    for (const BlockId source : evidence_.predecessors[merge]) {
      if (source != header && !cycles_.IsBackEdge(source, merge) && is_past_a_join(source)) return true;
    }
    return false;
  }

  // Searches backwards from the merge, stepping over what inner selections own.
  void OwnPaths(BlockId header, BlockId merge) {
    owners_[merge] = outermost_[merge] = header;
    for (const BlockId source : evidence_.predecessors[merge]) {
      if (!cycles_.IsBackEdge(source, merge)) work_.push_back(source);
    }
    while (!work_.empty()) {
      const BlockId block = OutermostOwner(work_.back());
      work_.pop_back();
      if (block == header) continue;
      owners_[block] = outermost_[block] = header;
      for (const BlockId source : evidence_.predecessors[block]) work_.push_back(source);
    }
  }

  // Returns `block` itself if nothing owns it.
  BlockId OutermostOwner(BlockId block) {
    while (outermost_[block].valid()) {
      const BlockId owner = outermost_[block];
      if (outermost_[owner].valid()) outermost_[block] = outermost_[owner];
      block = owner;
    }
    return block;
  }

  const Evidence& evidence_;
  const FlowGraph& graph_;
  const LoopForest& cycles_;
  HintTable& hints_;
  Table<BlockId, BlockId>& owners_;
  Table<BlockId, BlockId> outermost_;  // A shortcut up the chain of owners.
  Vector<BlockId> work_;
};

bool IsNamed(const Hint& hint) { return hint.is_merge || hint.is_continue_target; }

// The case whose blocks are the only others to branch to the case `block`, if there is one.
BlockId CaseFallingInto(BlockId block, const Evidence& evidence, const AncestorTree<BlockId>& dominators) {
  if (evidence.HeadsIrreducibleLoop(block)) return {};
  BlockId previous;
  for (const BlockId source : evidence.predecessors[block]) {
    if (source == dominators.Parent(block) || evidence.cycles.IsBackEdge(source, block)) continue;
    const BlockId its_case = dominators.AncestorAt(source, dominators.Depth(block));
    if (previous.valid() && previous != its_case) return {};
    previous = its_case;
  }
  return previous;
}

// For each block, whether a loop or a switch with no right hint may be open around it.
Table<BlockId, bool> FindLostScopes(const Evidence& evidence, const AncestorTree<BlockId>& dominators,
                                    const HintTable& hints, Arena& arena) {
  const LoopForest& cycles = evidence.cycles;
  Table<BlockId, bool> lost(arena, hints.size());
  for (const BlockId block : evidence.postorder | std::views::reverse) {
    const LoopId cycle = hints[block].heads_loop() ? cycles.LoopAround(block) : cycles.loop_of[block];
    // The cycle counts only if it begins inside the same right loop. That loop's own cycle begins outside.
    lost[block] = cycle.valid() && hints[cycles.loops[cycle].header].loop == hints[block].loop;
    const BlockId parent = dominators.Parent(block), real_parent = evidence.dominators.Parent(block);
    if (!parent.valid() || hints[block].loop == parent) continue;
    // A hint that is yet to be found wrong may have lifted the block from under the loop.
    lost[block] |= lost[real_parent] && hints[real_parent].loop == hints[block].loop;
    const bool is_case = evidence.graph.IsSwitch(parent) && evidence.graph.HasEdge(parent, block);
    lost[block] |= lost[parent] || (is_case && !hints[parent].heads_selection());
  }
  return lost;
}

}  // namespace

Table<BlockId, BlockId> KeepNestedSelections(const Evidence& evidence, const Table<BlockId, bool>& is_banned,
                                             HintTable& hints, Arena& arena) {
  Table<BlockId, BlockId> owners(arena, hints.size());
  const Arena::Scope scratch(arena);
  NestingJudge judge(evidence, hints, owners, arena);
  for (const BlockId header : evidence.postorder) {
    if (!is_banned[header]) judge.Judge(header);
  }
  return owners;
}

void MarkArms(const Evidence& evidence, const AncestorTree<BlockId>& dominators, HintTable& hints) {
  for (const BlockId block : evidence.postorder | std::views::reverse) {
    Hint& hint = hints[block];
    hint.is_arm = false;
    hint.falls_into = {};
    const BlockId header = dominators.Parent(block);
    if (!header.valid() || !hints[header].heads_selection() || IsNamed(hint)) continue;
    if (!evidence.graph.HasEdge(header, block)) continue;
    hint.is_arm = evidence.HasOneEntry(block);
    if (hint.is_arm || !evidence.graph.IsSwitch(header)) continue;
    const BlockId previous = CaseFallingInto(block, evidence, dominators);
    if (!previous.valid() || !hints[previous].is_arm || hints[previous].falls_into.valid()) continue;
    hints[previous].falls_into = block;
    hint.is_arm = true;
  }
}

// In `if (a) { if (b) goto x; } m: ...; x:` the block x is dominated by neither arm of the outer `if`. So an
// arm leaks exactly when some edge in its subtree leads to a block whose immediate dominator is above that
// arm.
Table<BlockId, bool> FindLeakySelections(const Evidence& evidence, const AncestorTree<BlockId>& dominators,
                                         const Table<BlockId, BlockId>& owners, const HintTable& hints,
                                         Arena& arena) {
  Table<BlockId, bool> leaks(arena, hints.size());
  const Arena::Scope scratch(arena);
  const Table<BlockId, bool> in_lost_scope = FindLostScopes(evidence, dominators, hints, arena);
  // For each subtree, the depth of the highest such immediate dominator. Declared targets do not count.
  Table<BlockId, uint32_t> highest(arena, hints.size(), kNone);
  const auto note_leak = [&](BlockId header) {
    leaks[header] |= hints[header].heads_selection() && !in_lost_scope[header];
  };
  for (const BlockId block : evidence.postorder) {
    for (const BlockId target : evidence.graph.Successors(block)) {
      if (evidence.cycles.IsBackEdge(block, target) || IsNamed(hints[target]) || hints[target].is_arm)
        continue;
      highest[block] = std::min(highest[block], dominators.Depth(target) - 1);
      note_leak(block);  // If it is a header, its own edge is neither an arm nor an exit.
    }
    const BlockId parent = dominators.Parent(block);
    if (!parent.valid()) continue;
    highest[parent] = std::min(highest[parent], highest[block]);
    if (hints[block].is_arm) {
      if (highest[block] < dominators.Depth(block)) note_leak(parent);
    } else if (block != hints[parent].merge && owners[block] == parent) {
      leaks[parent] = true;  // Cases meet here before the merge, which no scope excuses.
    }
  }
  return leaks;
}

}  // namespace spvs
