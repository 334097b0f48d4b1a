// Proves that a rewrite kept the input's right merges, which decide which invocations run together.
#pragma once

#include "check/cfg.h"

namespace spvs::check {

// An output that is not structured passes, since it has no constructs to compare. CheckRewrite refuses it.
Status VerifyRightMergesStayed(const Cfg& before, const Cfg& after);

}  // namespace spvs::check
