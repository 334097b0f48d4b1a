// A model of maximal reconvergence (SPV_KHR_maximal_reconvergence), which says which lanes run each block
// together. It knows nothing of the planner: it follows the merges that it is given.
#pragma once

#include <utility>
#include <vector>

#include "spv_structurize/plan.h"
#include "support/random_shader.h"

namespace spvs::test {

// For each lane, the blocks that it ran, each with the mask of the lanes that ran it together.
using LaneTraces = std::vector<std::vector<std::pair<uint32_t, uint32_t>>>;

// Runs a structured flow. A lane's choices depend on the seed and its own past alone, and it stops after a
// fixed number of blocks.
LaneTraces RunLanes(const Flow& flow, uint32_t seed);

// Runs a plan of `flow`. Blocks from `traced_blocks` on leave no trace, and take their first target.
LaneTraces RunLanes(const Flow& flow, const Plan& plan, uint32_t traced_blocks, uint32_t seed);

}  // namespace spvs::test
