#include "plan/region_tree.h"

namespace spvs {

RegionTree::RegionTree(const RegionGraph& regions, Arena& arena)
    : places(arena, regions.size()), loop_ends(arena, regions.nest().loops.size()) {
  const Hints& hints = regions.hints();
  for (const RegionId id : regions.order()) {
    const Region& region = regions[id];
    places[id].parent = regions.dominators().Parent(id);
    if (region.entries == 1 && !region.is_dispatched && !region.is_named) places[id].role = Role::kArm;

    // The planner makes no fall-through of its own: NVIDIA has miscompiled it, and invocations need not
    // rejoin there. A right switch keeps the fall-through that it has.
    if (hints.empty() || region.is_dispatched) continue;
    const BlockId next = hints[regions.FirstBlockOf(id)].falls_into;
    if (!next.valid()) continue;
    places[id].falls_into = regions.StartingAt(next);
    places[places[id].falls_into].role = Role::kArm;
  }
}

}  // namespace spvs
