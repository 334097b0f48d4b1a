// The rules that give ids their meaning, whether or not the function is structured.
#pragma once

#include "check/cfg.h"

namespace spvs::check {

// Nothing branches to the first block, and each phi names each predecessor once.
Status CheckEdges(const Cfg& cfg);

// No operand is outside the module's id bound, local to another function, or of the type void.
Status CheckScope(const Cfg& cfg);

// Definitions dominate their uses.
Status CheckDominance(const Cfg& cfg);

}  // namespace spvs::check
