#pragma once

#include "driver-fuzz/module_edits.h"

namespace spvs::tools::fuzz {

// Removes names, other debug instructions, and the types, constants and global variables that no code uses.
Reduction<Words> UnusedGlobalsReduction();

}  // namespace spvs::tools::fuzz
