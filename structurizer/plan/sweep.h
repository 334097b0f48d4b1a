// Turns a finished outline into nodes and edges, in one pass over its positions.
#pragma once

#include "plan/draft.h"
#include "plan/outline.h"

namespace spvs {

struct Sweep {
  Draft draft;
  std::span<uint32_t> first_nodes;  // For each item.
  Vector<uint32_t> far_goals;       // For each guard, the last position that an edge passes over it to reach.
  uint32_t switch_tests = 0;        // Tests that follow a switch, to break again.
  uint32_t depth = 0;               // Above kMaxNestingDepth, the sweep gave up.
};

Sweep SweepOutline(const Outline& outline, Arena& arena);

}  // namespace spvs
