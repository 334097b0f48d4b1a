#pragma once

#include <span>
#include <vector>

#include "gpu/shader_features.h"

namespace spvs::tools::fuzz {

// The Vulkan extensions that a module's OpExtension instructions call for, with those that they depend on.
// Throws Failure.
std::vector<gpu::Extension> ExtensionsFor(std::span<const uint32_t> words);

}  // namespace spvs::tools::fuzz
