#include "bench/heap.h"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace spvs::tools::bench {
namespace {

struct Meter {
  bool running = false;
  size_t held = 0;
  size_t peak = 0;
};

thread_local Meter meter;

}  // namespace

size_t PeakHeapBytes(const std::function<void()>& work) {
  meter = {.running = true};
  work();
  meter.running = false;
  return meter.peak;
}

}  // namespace spvs::tools::bench

using spvs::tools::bench::meter;

// The array and nothrow forms call these.
void* operator new(size_t size) {
  void* memory = std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  if (meter.running) {
    meter.held += malloc_usable_size(memory);
    meter.peak = std::max(meter.peak, meter.held);
  }
  return memory;
}

void operator delete(void* memory) noexcept {
  if (meter.running) meter.held -= malloc_usable_size(memory);
  std::free(memory);
}

void operator delete(void* memory, size_t /*size*/) noexcept { operator delete(memory); }
