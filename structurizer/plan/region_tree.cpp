#include "plan/region_tree.h"

namespace spvs {

RegionTree::RegionTree(const RegionGraph& regions, Arena& arena)
    : places(arena, regions.size()), loop_ends(arena, regions.nest().loops.size()) {
  const Hints& hints = regions.hints();
  for (const RegionId id : regions.order()) {
    const Region& region = regions[id];
    places[id].parent = regions.dominators().Parent(id);
    // An arm has one entry, and is neither dispatched nor named. The sum asks all that without a branch.
    const bool is_arm = region.entries + 2 * (region.is_dispatched + region.is_named) == 1;
    places[id].role = is_arm ? Role::kArm : Role::kJoin;
  }
  if (hints.empty()) return;

  // The planner makes no fall-through of its own: NVIDIA has miscompiled it, and invocations need not rejoin
  // there. A right switch keeps the fall-through that it has.
  for (const RegionId id : regions.order()) {
    if (regions[id].is_dispatched) continue;
    const BlockId next = hints[regions.FirstBlockOf(id)].falls_into;
    if (!next.valid()) continue;
    places[id].falls_into = regions.StartingAt(next);
    places[places[id].falls_into].role = Role::kArm;
  }
}

}  // namespace spvs
