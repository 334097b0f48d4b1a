// SPIR-V assembly, to and from words. Both ways cover the whole pinned grammar, however old the linked
// SPIRV-Tools is. Errors are thrown as Failure.
#pragma once

#include <spirv-tools/libspirv.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "spv_structurize/base.h"

namespace spvs::tools {

// The module gets the newest SPIR-V version that `env` takes. Numeric ids keep their numbers.
std::vector<uint32_t> Assemble(std::string_view assembly, spv_target_env env = SPV_ENV_VULKAN_1_1);

enum class IdStyle : uint8_t { kNumbers, kFriendlyNames };

std::string Disassemble(View<uint32_t> words, IdStyle style = IdStyle::kNumbers);

// The version in the "; Version: 1.3" comment that disassemblers write, as in word 1 of a module.
std::optional<uint32_t> DeclaredVersion(std::string_view text);

}  // namespace spvs::tools
