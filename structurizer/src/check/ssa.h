// The rules that give ids their meaning, whether or not the function is structured.
#pragma once

#include "check/cfg.h"

namespace spvs::check {

// Nothing branches to the first block, phis name each predecessor once, and definitions dominate their uses.
Status CheckSsa(const Cfg& cfg);

// Blocks come after their dominators, and variables open the first block.
Status CheckLayout(const Cfg& cfg);

}  // namespace spvs::check
