#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "cli/constants.h"
#include "cli/shader.h"

namespace spvs::cli {

// The microcode in a file of any form that carries it. Throws Failure if there is none.
InputFile ReadXenosShaders(const std::filesystem::path& path, const std::vector<uint8_t>& bytes,
                           const Options& options, const KnownConstants& constants);

}  // namespace spvs::cli
