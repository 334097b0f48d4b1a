// A recent spirv-val, for the rules and opcodes that the linked SPIRV-Tools lacks.
#pragma once

#include <string>

#include "support/module_edits.h"

namespace spvs::test {

// Returns what the program that SPVS_NEW_SPIRV_VAL names says of the module, for an environment such as
// "vulkan1.2". That is empty if the module is valid, or if the variable is not set.
std::string NewValidatorComplaint(const Words& module, const std::string& env);

}  // namespace spvs::test
