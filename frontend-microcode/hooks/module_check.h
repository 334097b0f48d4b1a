// Finds the mistakes that a host's code can bring into a module. The library has no validator, so this knows
// the rules that hooks are likely to break, and not all of SPIR-V's.
#pragma once

#include <string>

#include "lower/module.h"
#include "spirv/module.h"

namespace spvs::xenos {

bool HasShape(const spirv::Module& module, Id type, Shape shape);
// For messages, such as "vec4".
std::string GlslNameOf(Shape type);

// Every id is defined, and the operands of the common instructions have the types that they must.
Status CheckOperands(const spirv::Module& module);

// The inputs suit the stage, no two inputs or outputs overlap or are the same built-in, and there is one
// block of push constants at most.
Status CheckVariables(const spirv::Module& module);

// The module makes one promise about its depth at most.
Status CheckExecutionModes(const spirv::Module& module);

}  // namespace spvs::xenos
