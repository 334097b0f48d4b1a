// Which SPIR-V version and environment a module is meant for.
#pragma once

#include <spirv-tools/libspirv.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "spirv/module.h"

namespace spvs::cli {

// Assembly need not state its version. It gets the one in its "; Version:" comment, or else that of
// `requested`, or else the oldest from 1.3 on in which its instructions are valid. Throws Failure.
std::vector<uint32_t> AssembleForTarget(const std::string& assembly, std::optional<spv_target_env> requested);

// `requested`, or else the oldest Vulkan that takes the module; plain SPIR-V if it is evidently not for
// Vulkan. Throws Failure if the module is too new for `requested`.
spv_target_env TargetEnvOf(const spirv::Module& module, std::optional<spv_target_env> requested);

}  // namespace spvs::cli
