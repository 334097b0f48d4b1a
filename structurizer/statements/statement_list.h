// Turns a finished plan into the statements of spv_structurize/statements.h.
#pragma once

#include "base/arena.h"
#include "spv_structurize/statements.h"

namespace spvs {

// The same graph, marked so that its plan suits statements: no latch is cheap enough to become a continue
// construct, and each branch that is not a switch has only two successors.
Graph PrepareForStatements(const Graph& graph, Arena& arena);

// `graph` comes from PrepareForStatements, and `plan` is its plan. The same lanes run each block together as
// in the plan. Takes linear time.
StatementList ListStatements(const Graph& graph, const Plan& plan, Arena& arena);

}  // namespace spvs
