#pragma once

#include <cstdint>
#include <vector>

#include "driver-fuzz/minimize.h"

namespace spvs::tools::fuzz {

using Words = std::vector<uint32_t>;

// Ways to simplify the control flow of any module, most drastic first. They keep phis and merge instructions
// in step with the edges, but a result may still break a rule of structure: the caller filters.
std::vector<Reduction<Words>> ModuleReductions();

}  // namespace spvs::tools::fuzz
