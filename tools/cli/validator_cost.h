// Where SPIRV-Tools would take far longer than the size of a module warrants.
#pragma once

#include <optional>
#include <string>

#include "spirv/module.h"
#include "spv_structurize/check.h"

namespace spvs::cli {

// Each gives the cause, as in "at 9000 blocks and depth 3", or nothing if SPIRV-Tools would be quick.
std::optional<std::string> SlowShape(const ModuleShape& shape);
std::optional<std::string> SlowCallGraph(const spirv::Module& module);

}  // namespace spvs::cli
