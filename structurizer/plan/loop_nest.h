// Decides which blocks each loop of the plan must hold. This is what settles which invocations run a block
// together, since those that leave a loop in different iterations rejoin only after it.
//
// The nest starts as the graph's cycles, and grows in three ways:
//
//   - A right loop holds its whole body, even if it has no cycle. If a block after its merge branches to its
//     header again, that makes a second loop around it, with the same header.
//   - A loop that holds the header of a right construct holds its merge and the first block of each arm.
//   - A loop holds the blocks that are pinned to it, and all that leads to them.
#pragma once

#include "plan/hints.h"
#include "plan/tuning.h"

namespace spvs {

struct LoopNest : LoopForest {
  uint32_t guesses = 0;  // The blocks that moved into a loop though the input left their place open.
};

// Each pin's loop must dominate its block, by Hints::dominators() if there are hints.
LoopNest NestLoops(const FlowGraph& graph, const Hints& hints, const Pins& pins, Arena& arena);

// Says for each loop whether it, or a loop inside it, holds a convergent block.
Table<LoopId, bool> FindConvergentLoops(const LoopNest& nest, const FlowGraph& graph, Arena& arena);

// Makes the loops in the middle of a deep nest part of the one around them, which then dispatches to their
// headers. No loop dissolves across the border of a right construct or of a scalarizing loop.
LoopNest DissolveDeepLoops(const LoopNest& nest, const Hints& hints, const PlanTuning& tuning, Arena& arena);

// Does the same to all but the outermost and the innermost few loops of a nest that is deeper than
// PlanTuning::max_waiting_loops and has no convergent block. Lanes then need not wait at each level.
LoopNest DissolveWaitingLoops(const LoopNest& nest, const FlowGraph& graph, const Hints& hints,
                              const PlanTuning& tuning, Arena& arena);

}  // namespace spvs
