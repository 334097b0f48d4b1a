// SPIR-V modules as they come on disk: binaries of either byte order, and assembly.
#pragma once

#include <spirv-tools/libspirv.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "spv_structurize/base.h"

namespace spvs::tools {

bool IsSpirvBinary(View<uint8_t> bytes);

// Whether the text names one of the instructions that every module has.
bool IsSpirvAssembly(std::string_view text);

// The words of a binary, in the host's order and without any zeros that pad it. Throws Failure.
std::vector<uint32_t> DecodeSpirvBinary(View<uint8_t> bytes);

// Reads either form. Assembly gets the version that it declares, or else that of `env`. Throws FileFailure.
std::vector<uint32_t> LoadModule(const std::filesystem::path& path, spv_target_env env = SPV_ENV_VULKAN_1_1);

}  // namespace spvs::tools
