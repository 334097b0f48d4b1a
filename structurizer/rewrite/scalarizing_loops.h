// Finds the blocks that a scalarizing loop must keep inside.
//
//     loop { first = BroadcastFirst(index); if (first == index) { use(textures[first]); break; } }
//
// Each iteration serves the invocations that share one value. In the graph the `use` has left the loop, but
// only inside it is `first` the same in all lanes. So where a loop's exit test depends on a subgroup
// operation in that loop, the exit's first block stays inside, and so do the blocks that use the operation's
// result.
#pragma once

#include "plan/flow_graph.h"
#include "plan/pins.h"
#include "rewrite/convergence.h"

namespace spvs::rewrite {

// The function's blocks are the first ones of `graph`.
Pins PinScalarizedBlocks(const spirv::Module& module, const spirv::Function& function,
                         const Convergence& convergence, const FlowGraph& graph, Arena& arena);

}  // namespace spvs::rewrite
