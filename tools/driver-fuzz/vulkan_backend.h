#pragma once

#include "driver-fuzz/driver.h"

namespace spvs::tools::fuzz {

// Does a worker's jobs on a real driver.
Backend VulkanBackend();

}  // namespace spvs::tools::fuzz
