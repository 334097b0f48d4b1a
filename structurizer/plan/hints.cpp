#include "plan/hints.h"

#include "base/dominators.h"
#include "plan/hint_judges.h"

namespace spvs {
namespace {

// A leaky selection may have claimed the merge of a right one around it, or made a right one inside it look
// leaky. So the selections are judged again without it. More than two rounds take wrong hints that hide each
// other.
constexpr uint32_t kMaxRounds = 12;

void Ban(const Evidence& evidence, const HintTable& hints, const Table<BlockId, bool>& leaks,
         bool outermost_only, Table<BlockId, bool>& is_banned, Arena& arena) {
  const Arena::Scope scratch(arena);
  Table<BlockId, bool> is_in_leaky(arena, hints.size());
  for (const BlockId block : evidence.postorder | std::views::reverse) {
    const BlockId around = hints[block].construct;
    is_in_leaky[block] = around.valid() && (leaks[around] || is_in_leaky[around]);
    is_banned[block] |= leaks[block] && !(outermost_only && is_in_leaky[block]);
  }
}

void DropHint(BlockId header, HintTable& hints) {
  Hint& hint = hints[header];
  hints[hint.merge].is_merge = false;
  if (hint.continue_target.valid()) hints[hint.continue_target].is_continue_target = false;
  hint.kind = Hint::Kind::kNothing;
  hint.merge = hint.continue_target = {};
}

AncestorTree<BlockId> FindStructuralDominators(const Evidence& evidence, const HintTable& hints,
                                               Arena& arena) {
  const FlowGraph& graph = evidence.graph;
  Vector<uint32_t> offsets(arena, graph.size() + 1), targets(arena, graph.arc_count() + 2 * graph.size());
  for (const BlockId block : graph.blocks()) {
    offsets.push_back(targets.size());
    targets.Append(graph.digraph().successors(block.value));
    for (const BlockId named : {hints[block].merge, hints[block].continue_target}) {
      if (named.valid() && evidence.Reaches(named)) targets.push_back(named.value);
    }
  }
  offsets.push_back(targets.size());
  return FindDominators({offsets, targets}, arena);
}

// Sets each block's `construct` and `loop`, and returns how many right constructs lie around it.
Table<BlockId, uint32_t> MarkConstructs(const Evidence& evidence, const AncestorTree<BlockId>& dominators,
                                        HintTable& hints, Arena& arena) {
  Table<BlockId, uint32_t> depths(arena, hints.size());
  for (const BlockId block : evidence.postorder | std::views::reverse | std::views::drop(1)) {
    const BlockId parent = dominators.Parent(block);
    const Hint& above = hints[parent];
    Hint& hint = hints[block];
    SPVS_ASSERT(!hint.is_merge || above.merge == block, "no right hint takes a merge from under another");
    const bool enters_loop = above.heads_loop() && block != above.merge;
    const bool enters = enters_loop || hint.is_arm;
    hint.construct = enters ? parent : above.construct;
    hint.loop = enters_loop ? parent : above.loop;
    depths[block] = depths[parent] + enters;
  }
  return depths;
}

bool DropDeepHints(const Evidence& evidence, const Table<BlockId, uint32_t>& depths, DepthLimit limit,
                   HintTable& hints) {
  // Each right construct may need a loop around it, and a guard around each of the two.
  const uint32_t max_kept = limit.max_depth / 5;
  const bool is_legal = std::ranges::max(depths.values()) <= limit.max_depth;
  bool dropped = false;
  for (const BlockId header : evidence.postorder) {
    const Hint& hint = hints[header];
    if (depths[header] < max_kept || !hint.merge.valid() || (hint.heads_loop() && is_legal)) continue;
    DropHint(header, hints);
    dropped = true;
  }
  return dropped;
}

// Reads what the hints say of the loops that have no right hint.
class LostLoops {
 public:
  LostLoops(const Evidence& evidence, const AncestorTree<BlockId>& dominators, HintTable& hints, Arena& arena)
      : evidence_(evidence), cycles_(evidence.cycles), dominators_(dominators), hints_(hints), pins_(arena) {}

  std::span<const Pin> Run() {
    for (const BlockId block : evidence_.postorder) {
      if (cycles_.IsHeader(block) && !hints_[block].heads_loop()) ReadOwnHint(block);
      const BlockId construct = hints_[block].heads_selection() ? block : hints_[block].construct;
      if (!construct.valid() || !hints_[construct].heads_selection()) continue;
      for (const BlockId target : evidence_.graph.Successors(block)) {
        if (!cycles_.IsBackEdge(block, target) && hints_[target].construct != construct)
          ReadExit(block, target);
      }
    }
    return pins_;
  }

 private:
  // A loop whose body also jumps elsewhere cannot keep its merge, but what leads there is still its body.
  void ReadOwnHint(BlockId header) {
    const GraphBlock& block = evidence_.graph[header];
    const BlockId merge(block.merge);
    if (!merge.valid() || block.continue_target == kNone || !evidence_.Reaches(merge)) return;
    const LoopId cycle = cycles_.loop_of[header];
    if (dominators_.IsAncestor(header, merge) && merge != header && !hints_[merge].is_merge &&
        cycles_.LoopAround(merge) == cycles_.loops[cycle].parent) {
      pins_.push_back({cycle, merge, Pin::Kind::kPredecessors});
    }
  }

  // An edge out of a right selection is a `break` or a `continue`, of the loop that dominates its target.
  void ReadExit(BlockId source, BlockId target) {
    const BlockId dominator = dominators_.Parent(target);
    const LoopId cycle = cycles_.loop_of[dominator];
    if (!cycle.valid() || hints_[target].is_merge) return;
    Hint& loop = hints_[cycles_.loops[cycle].header];
    if (loop.heads_loop()) return;
    if (cycles_.LoopAround(target) != cycle) {
      pins_.push_back({cycle, source});
      return;
    }
    // Of several such targets only the last can be the continue target. The others end switches.
    const bool is_later =
        !loop.continue_target.valid() || cycles_.postorder[target] < cycles_.postorder[loop.continue_target];
    const bool ends_switch = evidence_.graph.IsSwitch(dominator) && !hints_[dominator].heads_selection();
    if (is_later && !ends_switch) loop.continue_target = target;
  }

  const Evidence& evidence_;
  const LoopForest& cycles_;
  const AncestorTree<BlockId>& dominators_;
  HintTable& hints_;
  Vector<Pin> pins_;
};

}  // namespace

Evidence::Evidence(const FlowGraph& flow_graph, Arena& arena)
    : graph(flow_graph),
      cycles(graph.cycles()),
      dominators(FindDominators(graph.digraph(), arena)),
      predecessors(graph.ListPredecessors(arena)),
      postorder(graph.ListInPostorder(arena)),
      entries(arena, graph.size()) {
  for (const BlockId block : postorder) {
    for (const BlockId target : graph.Successors(block)) entries[target] += !cycles.IsBackEdge(block, target);
  }
}

bool Evidence::CanFollow(BlockId header, BlockId block) const {
  if (!StrictlyDominates(header, block) || HeadsIrreducibleLoop(block)) return false;
  const LoopId cycle = cycles.LoopAround(block);
  return !cycle.valid() || !StrictlyDominates(header, cycles.loops[cycle].header);
}

Hints JudgeHints(const FlowGraph& graph, DepthLimit limit, Arena& arena) {
  bool has_hints = false;
  for (const BlockId block : graph.blocks()) has_hints |= graph[block].merge != kNone;
  if (!has_hints) return {};

  const Evidence evidence(graph, arena);
  HintTable hints(arena, graph.size());
  KeepRightLoops(evidence, hints, arena);
  HintTable loops_alone(arena, graph.size());
  std::ranges::copy(hints.values(), loops_alone.values().begin());

  AncestorTree<BlockId> dominators;
  Table<BlockId, uint32_t> depths;
  const auto survey = [&] {
    dominators = FindStructuralDominators(evidence, hints, arena);
    MarkArms(evidence, dominators, hints);
    depths = MarkConstructs(evidence, dominators, hints, arena);
  };
  Table<BlockId, bool> is_banned(arena, graph.size());
  for (uint32_t round = 1;; ++round) {
    const Table<BlockId, BlockId> owners = KeepNestedSelections(evidence, is_banned, hints, arena);
    survey();
    const Table<BlockId, bool> leaks = FindLeakySelections(evidence, dominators, owners, hints, arena);
    if (!std::ranges::contains(leaks.values(), true)) break;
    if (round == kMaxRounds) {
      for (const BlockId header : evidence.postorder) {
        if (leaks[header]) DropHint(header, hints);
      }
      survey();
      break;
    }
    Ban(evidence, hints, leaks, /*outermost_only=*/round <= kMaxRounds / 2, is_banned, arena);
    std::ranges::copy(loops_alone.values(), hints.values().begin());
  }
  if (DropDeepHints(evidence, depths, limit, hints)) survey();
  const std::span<const Pin> pins = LostLoops(evidence, dominators, hints, arena).Run();
  return {hints, dominators, pins};
}

}  // namespace spvs
