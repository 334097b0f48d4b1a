// Describes SPIR-V functions to the planner.
#pragma once

#include <vector>

#include "spirv/module.h"
#include "spv_structurize/plan.h"
#include "support/arena.h"

namespace spvs::rewrite {

// For each function, whether it may run a barrier, derivative or subgroup operation, itself or through calls.
void FindConvergentFunctions(const spirv::Module& module, Arena& arena, std::vector<bool>& convergent);

// Fails if a switch does not say where to go.
Result<Graph> DescribeFunction(const spirv::Module& module, const spirv::Function& function,
                               const std::vector<bool>& convergent_functions, Arena& arena);

}  // namespace spvs::rewrite
