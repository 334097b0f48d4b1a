#pragma once

#include "cli/options.h"
#include "cli/reporter.h"

namespace spvs::cli {

// Does what the command line asks, and reports whatever goes wrong.
ExitStatus Main(int argc, const char* const* argv, const Compiler* compiler = nullptr);

}  // namespace spvs::cli
