#include "plan/guard_removal.h"

namespace spvs {
namespace {

class Wisher {
 public:
  Wisher(const Outline& outline, const PlanTuning& tuning, Arena& arena)
      : regions_(outline.regions),
        nest_(regions_.nest()),
        tree_(outline.tree),
        layout_(outline.layout),
        extents_(layout_.extents),
        tuning_(tuning),
        arena_(arena),
        pins_(arena),
        steps_left_(8 * regions_.size()) {}

  Wishes Finish() {
    wishes_.allow_crowded_latches = true;
    wishes_.pins = pins_;
    return wishes_;
  }

  // Returns whether some construct can be made to end at `target`.
  bool Explain(Position target) {
    const RegionId region = layout_.region_at[target];
    if (!region.valid()) return false;
    const BlockId block = regions_.FirstBlockOf(region);
    if (IsCrowdedLatch(block)) return true;
    RegionId step = regions_.StartingAt(block);
    if (regions_[step].is_named) return false;
    if (tree_.places[step].role == Role::kAfterLoop)
      return TryLoopMerge(tree_.places[step].parent, block, kNone);

    // Looks for the nearest constructs that end before the target, as far up as its own loop.
    RegionId loop_before, switch_before;
    for (; tree_.places[step].parent.valid(); step = tree_.places[step].parent) {
      const auto [parent, falls_into, role] = tree_.places[step];
      if (!Spend(1)) return false;
      if (role == Role::kArm && regions_[parent].is_declared) break;
      if (regions_.IsLoop(parent)) {
        if (role != Role::kAfterLoop) break;
        if (!loop_before.valid()) loop_before = parent;
      } else if (!switch_before.valid() && CanEndSwitch(regions_.AsBlock(parent), block)) {
        switch_before = parent;
        if (!regions_[parent].loop.valid()) break;
      }
    }
    if (TryContinueTarget(tree_.places[step].parent, block)) return true;
    if (!switch_before.valid()) return TryLoopMerge(loop_before, block, tuning_.max_regions_moved);
    WishOf(regions_.AsBlock(switch_before)).switch_merge = block;
    return true;
  }

 private:
  bool Spend(size_t steps) {
    steps_left_ -= std::min(steps, steps_left_);
    return steps_left_ != 0;
  }

  Wishes::OfBlock& WishOf(BlockId header) {
    if (wishes_.blocks.empty()) wishes_.blocks = {arena_, regions_.graph().size()};
    return wishes_.blocks[header];
  }

  static bool Agrees(BlockId wished, BlockId block) { return !wished.valid() || wished == block; }

  bool IsCrowdedLatch(BlockId block) const {
    const LoopId loop = nest_.loop_of[block];
    return loop.valid() && tree_.loop_ends[loop].is_crowded && regions_.EdgesOf(loop).latch == block;
  }

  bool CanEndSwitch(BlockId header, BlockId block) const {
    const RegionId region = regions_.Of(header);
    return regions_.graph().IsSwitch(header) && !regions_[region].is_declared &&
           extents_[region].inner_end == extents_[region].end &&
           Agrees(wishes_[header].switch_merge, block) &&
           regions_[region].loop == regions_[regions_.StartingAt(block)].loop;
  }

  // A convergent block never moves, since that would change which invocations run it together.
  bool CanMove(Position begin, Position end, uint32_t most_regions) {
    if (end - begin > most_regions || !Spend(end - begin)) return false;
    for (const Position position : IndexRange(begin, end)) {
      const RegionId region = layout_.region_at[position];
      if (region.valid() && regions_.graph()[regions_.FirstBlockOf(region)].convergent) return false;
    }
    return true;
  }

  bool IsUndeclaredLoop(RegionId region) const {
    return region.valid() && regions_.IsLoop(region) && !regions_[region].is_declared;
  }

  bool TryContinueTarget(RegionId loop_region, BlockId block) {
    if (!IsUndeclaredLoop(loop_region)) return false;
    const LoopId loop = regions_.AsLoop(loop_region);
    const BlockId header = nest_.loops[loop].header;
    const LoopEnd& end = tree_.loop_ends[loop];
    const RegionId region = regions_.StartingAt(block);
    const Extent& extent = extents_[region];
    if ((!end.continue_target.valid() && !end.is_crowded) || extent.end != layout_.loops[loop].body_end ||
        !Agrees(wishes_[header].continue_target, block) ||
        !regions_.dominators().IsAncestor(region, regions_.Of(regions_.EdgesOf(loop).latch)) ||
        !CanMove(extent.begin, extents_[loop_region].inner_end, tuning_.max_regions_moved)) {
      return false;
    }
    for (const Position position : IndexRange(extent.begin, extent.end)) {
      const RegionId inner = layout_.region_at[position];
      if (inner.valid() && !nest_.Holds(loop, regions_[inner].loop)) return false;
    }
    WishOf(header).continue_target = block;
    return true;
  }

  bool TryLoopMerge(RegionId loop_region, BlockId block, uint32_t most_regions) {
    if (!IsUndeclaredLoop(loop_region)) return false;
    const BlockId header = regions_.FirstBlockOf(loop_region);
    if (wishes_[header].loop_merge.valid()) return wishes_[header].loop_merge == block;
    const RegionId merge = regions_.StartingAt(block);
    if (!regions_.dominators().IsAncestor(loop_region, merge) ||
        !CanMove(extents_[loop_region].inner_end, extents_[merge].begin, most_regions)) {
      return false;
    }
    WishOf(header).loop_merge = block;
    pins_.push_back({regions_.graph().cycles().loop_of[header], block, Pin::Kind::kPredecessors});
    return true;
  }

  const RegionGraph& regions_;
  const LoopNest& nest_;
  const RegionTree& tree_;
  const Layout& layout_;
  const Table<RegionId, Extent>& extents_;
  const PlanTuning& tuning_;
  Arena& arena_;
  Wishes wishes_;
  Vector<Pin> pins_;
  size_t steps_left_;  // This keeps the walks up the tree linear in total.
};

}  // namespace

std::optional<Wishes> WishAwayGuards(const Outline& outline, const Sweep& sweep, const PlanTuning& tuning,
                                     Arena& arena) {
  // No wish helps an edge that breaks twice, or a loop that dispatches.
  if (sweep.draft.guard_count() != sweep.far_targets.size() ||
      std::ranges::any_of(outline.regions.nest().loops.values(), &Loop::irreducible)) {
    return std::nullopt;
  }
  Wisher wisher(outline, tuning, arena);
  Position previous;
  for (const Position target : sweep.far_targets) {
    if (target != previous && !wisher.Explain(target)) return std::nullopt;
    previous = target;
  }
  return wisher.Finish();
}

}  // namespace spvs
