// Turns a numbered region tree into nodes and edges, in one pass over its positions.
#pragma once

#include "plan/draft.h"

namespace spvs {

// The results of the passes before the sweep.
struct Outline {
  RegionGraph regions;
  RegionTree tree;
  Layout layout;
};

struct SweepOptions {
  bool flattens = false;  // Ends the planner's own branches early to stay within PlanTuning::max_depth.
  uint32_t give_up_past_depth;
};

struct Sweep {
  Draft draft;
  // For each guard that lets edges pass over a region, the last position that they are headed for. The other
  // guards follow a loop or a switch, and break or continue again.
  Vector<Position> far_targets;
  uint32_t depth = 0;
};

// Returns nothing if it gives up.
std::optional<Sweep> SweepOutline(const Outline& outline, const SweepOptions& options,
                                  const PlanTuning& tuning, Arena& arena);

}  // namespace spvs
