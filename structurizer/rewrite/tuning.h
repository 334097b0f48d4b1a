// The rewriter's part of Tuning: see api/tuning.h.
#pragma once

namespace spvs {

struct RewriteTuning {};

}  // namespace spvs
