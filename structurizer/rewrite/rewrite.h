// Applies a plan to one SPIR-V function.
//
// Every block keeps its label and its instructions. What changes is how values get from block to block:
//
//   1. Each phi becomes a list of values, one for each edge of the input that arrives at its block.
//   2. A definition that no longer dominates a use gets such phis too, or is computed again. So does one that
//      would stay alive beside a newer version of itself.
//   3. Each edge's values are forwarded through the added nodes that now lie on it.
#pragma once

#include "base/arena.h"
#include "base/dump.h"
#include "rewrite/globals.h"
#include "rewrite/tuning.h"
#include "spv_structurize/plan.h"

namespace spvs::rewrite {

// Appends the new function to `output`, and returns the number of phis that it gained. `globals` must have
// surveyed the module.
Result<uint32_t> RewriteFunction(const spirv::Module& module, const spirv::Function& function,
                                 const Plan& plan, const RewriteTuning& tuning, const Dump& dump,
                                 Globals& globals, Arena& arena, spirv::WordBuffer& output);

// Replaces `output` with the whole module. `functions` is all that follows its declarations.
Status FinishModule(const spirv::Module& module, spirv::Words functions, Globals& globals,
                    std::vector<uint32_t>& output);

}  // namespace spvs::rewrite
