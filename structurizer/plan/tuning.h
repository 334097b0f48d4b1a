// The planner's part of Tuning: see api/tuning.h.
#pragma once

#include <cstdint>

#include "spv_structurize/plan.h"

namespace spvs {

struct PlanTuning {
  // The deepest nest that the planner makes. Lavapipe 26 computes wrong results past 80.
  uint32_t max_depth = kMaxNestingDepth;
};

}  // namespace spvs
