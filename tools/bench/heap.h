#pragma once

#include <cstddef>
#include <functional>

namespace spvs::tools::bench {

// The most bytes that `work` holds from operator new at one time. It must free nothing older than itself.
size_t PeakHeapBytes(const std::function<void()>& work);

}  // namespace spvs::tools::bench
