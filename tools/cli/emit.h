#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/options.h"

namespace spvs::cli {

// A structurized module as a binary, as assembly, or drawn beside what it was `before`. Throws Failure.
std::string EmitModule(Emit form, const std::vector<uint32_t>& before, const std::vector<uint32_t>& after);

}  // namespace spvs::cli
