// The test that a host's graph must pass before a planner may trust its indices.
#pragma once

#include "spv_structurize/plan.h"

namespace spvs {

Status CheckGraph(const Graph& graph);

}  // namespace spvs
