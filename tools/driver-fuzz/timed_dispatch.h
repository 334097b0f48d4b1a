#pragma once

#include "driver-fuzz/driver.h"
#include "driver-fuzz/reflect.h"

namespace spvs::tools::fuzz {

// Throws Failure unless it is a compute shader that needs only what TimeDispatch provides.
void RequireDispatchable(const Needs& needs);

// Runs the job's compute shader as `job.dispatch` says. Word i of each buffer and of the push constants
// starts as i every time.
Reply TimeDispatch(const gpu::Device& device, const Job& job);

}  // namespace spvs::tools::fuzz
