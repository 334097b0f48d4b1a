#pragma once

#include <string>

#include "driver-fuzz/specimen.h"

namespace spvs::tools::fuzz {

// An AmberScript that runs a prepared specimen and expects the right results.
std::string AmberScript(const Specimen& specimen);

}  // namespace spvs::tools::fuzz
