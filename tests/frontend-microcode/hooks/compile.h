// Compiles hooks with glslang, as the manual tells a host to.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "spv_structurize/xenos.h"

namespace spvs::test {

// `source` follows the version and xenos_hooks.glsl, and gets an empty main if it has none. Throws on
// failure.
std::vector<uint32_t> CompileHooks(xenos::Stage stage, const std::string& source,
                                   const std::string& options = "--keep-uncalled");

}  // namespace spvs::test
