// Every limit and threshold that shapes the output. Tests lower them so that small graphs reach each
// fallback. A change to a default changes the output: see docs/architecture.md.
#pragma once

#include "plan/tuning.h"
#include "rewrite/tuning.h"

namespace spvs {

struct Tuning {
  PlanTuning plan;
  RewriteTuning rewrite;
};

}  // namespace spvs
