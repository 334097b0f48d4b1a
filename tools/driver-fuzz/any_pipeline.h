#pragma once

#include "driver-fuzz/driver.h"

namespace spvs::tools::fuzz {

// Builds a pipeline around a compute, vertex or fragment module, and reports what that cost. Runs nothing.
Reply CompileAnyModule(const gpu::Device& device, std::span<const uint32_t> module,
                       const std::string& entry_point);

}  // namespace spvs::tools::fuzz
