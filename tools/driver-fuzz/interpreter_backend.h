#pragma once

#include "driver-fuzz/driver.h"

namespace spvs::tools::fuzz {

// Does a worker's jobs in our interpreter, so that a tool's output can be judged with no driver to doubt.
// `version` must outlive it.
Backend InterpreterBackend(std::string_view version);

}  // namespace spvs::tools::fuzz
