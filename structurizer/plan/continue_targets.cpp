// Chooses each loop's continue construct. The first choice is the one that the hints name or the planner
// wishes for, and the second is the latch if it is cheap. Failing both, the sweep adds an empty block.

#include <utility>

#include "plan/region_tree.h"

namespace spvs {
namespace {

class ContinueChooser {
 public:
  ContinueChooser(const RegionGraph& regions, const Wishes& wishes, const PlanTuning& tuning,
                  RegionTree& tree, Arena& arena)
      : regions_(regions),
        graph_(regions.graph()),
        nest_(regions.nest()),
        wishes_(wishes),
        tuning_(tuning),
        tree_(tree),
        seen_for_(arena, regions.hints().empty() && wishes.blocks.empty() ? 0 : graph_.size()),
        work_(arena) {}

  void Choose(LoopId loop) {
    const LoopEdges& edges = regions_.EdgesOf(loop);
    if (nest_.loops[loop].irreducible || edges.back_edges != 1 || !CanEndLoop(edges.latch, loop)) return;
    LoopEnd& end = tree_.loop_ends[loop];
    RegionId target = NamedTarget(loop);
    if (!target.valid() && IsCheap(edges.latch) && CanMove(regions_.Of(edges.latch))) {
      end.is_crowded = IsCrowded(edges.latch) && !wishes_.allow_crowded_latches;
      if (!end.is_crowded) target = regions_.Of(edges.latch);
    }
    if (!target.valid()) return;
    end.continue_target = target;
    tree_.places[target] = {.parent = regions_.Of(loop), .role = Role::kContinue};
  }

 private:
  bool IsCheap(BlockId latch) const {
    return graph_[latch].cost <= tuning_.max_continue_cost && !graph_[latch].convergent;
  }

  bool IsCrowded(BlockId latch) const {
    const bool is_empty = graph_[latch].cost == 0 && graph_[latch].successor_count == 1;
    return regions_[regions_.Of(latch)].entries > tuning_.max_continues && !is_empty;
  }

  // A merge has its place, and so has a case at either end of a fall-through.
  bool CanMove(RegionId region) const {
    const Place& place = tree_.places[region];
    return !regions_[region].is_merge && !place.falls_into.valid() &&
           (place.role != Role::kArm || regions_[region].entries == 1);
  }

  // The back-edge block may branch only to the header and to the loop's merge.
  bool CanEndLoop(BlockId latch, LoopId loop) const {
    if (nest_.loop_of[latch] != loop || (graph_.IsSwitch(latch) && graph_.SuccessorCount(latch) > 1))
      return false;
    const AncestorTree<RegionId>& dominators = regions_.dominators();
    bool leaves = true;
    regions_.ForEachEdge(latch, [&](const RegionEdge& edge) {
      if (edge.is_back_edge) return;
      const RegionId parent = tree_.places[edge.entered].parent;
      leaves &= regions_[edge.entered].loop != loop &&
                dominators.Depth(parent) <= dominators.Depth(regions_.Of(loop));
    });
    return leaves;
  }

  RegionId NamedTarget(LoopId loop) {
    const BlockId header = nest_.loops[loop].header, latch = regions_.EdgesOf(loop).latch;
    if (nest_.loop_of[header] != loop) return {};  // What its header names is for the loop inside.
    const BlockId hinted = regions_.hints()[header].continue_target;
    const BlockId target = hinted.valid() ? hinted : wishes_[header].continue_target;
    if (!target.valid() || !nest_.Reaches(target)) return {};
    if (target == header) return latch == header ? regions_.Of(header) : RegionId();
    const RegionId region = regions_.StartingAt(target);
    const bool can_be = regions_[region].loop == loop && CanMove(region) && LeadsStraightTo(region, latch) &&
                        IsClosed(target, loop, /*must_be_cheap=*/!hinted.valid());
    return can_be ? region : RegionId();
  }

  // Whether `latch` is in the subtree of `start`, and in no loop or right selection there.
  bool LeadsStraightTo(RegionId start, BlockId latch) const {
    if (!regions_.dominators().IsAncestor(start, regions_.Of(latch))) return false;
    for (RegionId step = regions_.Of(latch); step != start; step = tree_.places[step].parent) {
      const auto [parent, falls_into, role] = tree_.places[step];
      if (!parent.valid() || (regions_.IsLoop(parent) && role != Role::kAfterLoop)) return false;
      if (role == Role::kArm && (regions_[parent].is_declared || regions_[parent].merge.valid()))
        return false;
    }
    return true;
  }

  // Whether control would end in `block`, or in a merge block near it that nothing reaches. SPIR-V allows
  // neither in a continue construct.
  bool MayHaveDeadEnd(BlockId block) const {
    const BlockId merge = regions_.hints()[block].merge;
    if (graph_.SuccessorCount(block) == 0 || (merge.valid() && !nest_.Reaches(merge))) return true;
    for (LoopId loop = nest_.loop_of[block]; loop.valid() && nest_.loops[loop].header == block;
         loop = nest_.loops[loop].parent) {
      if (!regions_.EdgesOf(loop).has_exit || nest_.loops[loop].irreducible) return true;
    }
    return false;
  }

  // Whether every path from `start` comes to the latch.
  bool IsClosed(BlockId start, LoopId loop, bool must_be_cheap) {
    uint64_t cost = 0;
    seen_for_[start] = loop;
    work_.clear();
    work_.push_back(start);
    while (!work_.empty()) {
      const BlockId block = work_.back();
      work_.pop_back();
      if (!nest_.Holds(loop, nest_.loop_of[block]) || MayHaveDeadEnd(block)) return false;
      cost += graph_[block].cost;
      if (must_be_cheap && (cost > tuning_.max_continue_cost || graph_[block].convergent)) return false;
      if (block == regions_.EdgesOf(loop).latch) continue;
      for (const BlockId successor : graph_.Successors(block)) {
        if (std::exchange(seen_for_[successor], loop) != loop) work_.push_back(successor);
      }
    }
    return true;
  }

  const RegionGraph& regions_;
  const FlowGraph& graph_;
  const LoopNest& nest_;
  const Wishes& wishes_;
  const PlanTuning& tuning_;
  RegionTree& tree_;
  Table<BlockId, LoopId> seen_for_;
  Vector<BlockId> work_;
};

}  // namespace

void ChooseContinueTargets(const RegionGraph& regions, const Wishes& wishes, const PlanTuning& tuning,
                           RegionTree& tree, Arena& arena) {
  if (regions.nest().loops.empty()) return;
  const Arena::Scope scratch(arena);
  ContinueChooser chooser(regions, wishes, tuning, tree, arena);
  for (const LoopId loop : regions.nest().loops.ids()) chooser.Choose(loop);
}

}  // namespace spvs
