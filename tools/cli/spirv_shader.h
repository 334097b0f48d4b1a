#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "cli/shader.h"

namespace spvs::cli {

// The module that `bytes` hold as a binary or as assembly, or null if they are neither. Throws Failure.
std::unique_ptr<Shader> ReadSpirvShader(const std::vector<uint8_t>& bytes, const Options& options);

}  // namespace spvs::cli
