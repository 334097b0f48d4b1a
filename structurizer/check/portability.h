// Whether a valid function avoids the shapes that some consumers misread. docs/consumers.md lists them, and
// the planner makes none of them.
#pragma once

#include "check/cfg.h"

namespace spvs::check {

// The function must be structured. The time is linear.
bool IsPortable(const Cfg& cfg);

}  // namespace spvs::check
