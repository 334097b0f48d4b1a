#pragma once

#include "cli/options.h"
#include "cli/reporter.h"

namespace spvs::cli {

// Does what the command line asks. Throws Failure only for what concerns the whole run.
ExitStatus Run(const Options& options);

}  // namespace spvs::cli
