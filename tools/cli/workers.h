#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace spvs::cli {

// A budget of threads that nested loops share, so that a folder of small files and a single file of many
// shaders both fill the machine. No thread is started until there is work for it.
class Workers {
 public:
  explicit Workers(unsigned threads) : spare_(static_cast<int>(threads) - 1) {}

  // Runs job(0) to job(count - 1), starting them in that order, and waits. The first exception of any job is
  // thrown again at the end.
  void ForEach(size_t count, const std::function<void(size_t)>& job);

 private:
  bool TakeSpare();

  std::atomic<int> spare_;
};

}  // namespace spvs::cli
