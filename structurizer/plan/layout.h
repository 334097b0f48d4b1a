// Numbers the region tree in preorder. Each subtree is then a range of positions, and the selector's values
// are positions too, so one comparison tells whether an edge is headed into a subtree or past it.
#pragma once

#include <optional>

#include "plan/region_tree.h"

namespace spvs {

using Position = Index<struct PositionTag>;

// Positions start at 1, which leaves this to sort before all of them.
inline constexpr Position kBeforeAll(0);

struct Extent {
  Position begin;
  Position inner_end;  // This is after its arms, or after its loop.
  Position end;        // This is after its whole subtree.
  // The deepest nest of loops and right selections in its subtree. Flattening cannot make that shallower.
  uint32_t rigid_height = 0;
};

struct LoopExtent {
  Position body_end;  // The continue construct starts here.
  Position last_dispatched = kBeforeAll;
};

struct Layout {
  Table<RegionId, Extent> extents;
  Table<LoopId, LoopExtent> loops;
  Table<Position, RegionId> region_at;  // Each loop ends with a spare position, for an added continue target.
};

// Returns nothing if the tree nests loops deeper than `max_loop_depth`.
std::optional<Layout> NumberInPreorder(const RegionGraph& regions, const RegionTree& tree,
                                       uint32_t max_loop_depth, Arena& arena);

}  // namespace spvs
