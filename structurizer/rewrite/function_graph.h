// Describes SPIR-V functions to the planner.
#pragma once

#include <vector>

#include "base/arena.h"
#include "spirv/module.h"
#include "spv_structurize/plan.h"

namespace spvs::rewrite {

// For each block of the module, whether it may run a barrier, derivative or subgroup operation, itself or
// through calls.
void FindConvergentBlocks(const spirv::Module& module, Arena& arena, std::vector<uint8_t>& convergent);

// Fails if a switch, or an unknown opcode at the end of a block, does not say where to go.
Result<Graph> DescribeFunction(const spirv::Module& module, const spirv::Function& function,
                               std::span<const uint8_t> convergent_blocks, Arena& arena);

}  // namespace spvs::rewrite
