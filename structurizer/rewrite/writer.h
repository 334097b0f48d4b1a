// Writes a rewritten function.
#pragma once

#include "rewrite/edits.h"
#include "rewrite/forwarding.h"

namespace spvs::rewrite {

// Appends the function, and returns the number of phis that it gained.
uint32_t WriteFunction(const Context& context, const PhiTable& phis, const Edits& edits,
                       const BooleanGuards& boolean_guards, const GuardOperands& guard_operands,
                       spirv::WordBuffer& output);

}  // namespace spvs::rewrite
