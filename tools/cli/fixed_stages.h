#pragma once

#include <vector>

#include "cli/options.h"
#include "cli/sources.h"

namespace spvs::cli {

// Writes the two stages that come before an evaluation shader, but not over one of `sources`. Throws Failure.
void WriteFixedStages(const Options& options, const std::vector<Source>& sources);

}  // namespace spvs::cli
