// Describes a SPIR-V function to the planner, and returns its plan.
#pragma once

#include "base/dump.h"
#include "plan/tuning.h"
#include "rewrite/convergence.h"

namespace spvs::rewrite {

// Fails if a switch, or an unknown opcode at the end of a block, does not say where to go, or if the
// function's own constructs leave no room under SPIR-V's limit on nesting.
Result<Plan> PlanFunction(const spirv::Module& module, const spirv::Function& function,
                          const Convergence& convergence, const PlanTuning& tuning, Dump dump, Arena& arena);

}  // namespace spvs::rewrite
