// Lets an interruption fall between writes, so that it finds no temporary file, and no output that the report
// does not know of.
#pragma once

#include <atomic>
#include <shared_mutex>

namespace spvs::cli {

class WriteGate {
 public:
  // To be held from before a write until it is on record. Once the gate is closed, this never returns.
  [[nodiscard]] std::shared_lock<std::shared_mutex> Pass() {
    is_closed_.wait(true);
    return std::shared_lock(mutex_);
  }

  // Waits for the writes that have begun. The program must end afterwards.
  void Close() {
    is_closed_ = true;  // The mutex alone may favour new writers for as long as they keep coming.
    mutex_.lock();
  }

 private:
  std::atomic<bool> is_closed_ = false;
  std::shared_mutex mutex_;
};

}  // namespace spvs::cli
