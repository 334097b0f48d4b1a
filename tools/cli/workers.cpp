#include "cli/workers.h"

#include <exception>
#include <thread>
#include <vector>

namespace spvs::cli {

bool Workers::TakeSpare() {
  int spare = spare_.load();
  while (spare > 0) {
    if (spare_.compare_exchange_weak(spare, spare - 1)) return true;
  }
  return false;
}

void Workers::ForEach(size_t count, const std::function<void(size_t)>& job) {
  std::atomic<size_t> next = 0;
  std::atomic_flag has_failed;
  std::exception_ptr failure;
  const auto run = [&](size_t index) {
    try {
      job(index);
    } catch (...) {
      if (!has_failed.test_and_set()) failure = std::current_exception();
    }
  };
  const auto help = [&] {
    for (size_t index = next++; index < count; index = next++) run(index);
    ++spare_;
  };
  std::vector<std::thread> helpers;
  for (size_t index = next++; index < count; index = next++) {
    try {
      while (next < count && TakeSpare()) helpers.emplace_back(help);
    } catch (const std::exception&) {
      spare_ = 0;  // The system has no thread or memory to give; those that run will finish the work.
    }
    run(index);
  }
  // While this thread waits, a loop inside one of its helpers may have its place.
  ++spare_;
  for (std::thread& helper : helpers) helper.join();
  --spare_;
  if (failure) std::rethrow_exception(failure);
}

}  // namespace spvs::cli
