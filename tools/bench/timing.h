#pragma once

#include <functional>

namespace spvs::tools::bench {

// The CPU time of one call of `work` on this thread, in microseconds: the best of a few warm repetitions.
// `prepare` runs before each call, off the clock.
double CpuMicroseconds(const std::function<void()>& work, const std::function<void()>& prepare = {});

}  // namespace spvs::tools::bench
