// Judges statements and edge roles by what the public headers promise, with no help from the code that makes
// them. Each function throws std::runtime_error at the first fault.
#pragma once

#include "spv_structurize/statements.h"
#include "support/lanes.h"

namespace spvs::test {

// The list nests properly, holds each reachable block once, and has nothing that WGSL lacks.
void CheckForm(const Flow& flow, const StatementList& list);

// Runs the lanes of RunLanes through the list. They rejoin at the end of each construct and iteration. Every
// lane must follow the flow's own edges.
LaneTraces RunLanes(const Flow& flow, const StatementList& list, uint32_t seed);

// A host that goes by the roles alone meets each node once, and ends up at each edge's target.
void CheckRoles(const Flow& flow, const Plan& plan);

}  // namespace spvs::test
