// When to give up: at a deadline, or when the user interrupts.
#pragma once

#include <atomic>
#include <chrono>
#include <optional>

namespace spvs::tools::fuzz {

// Unwinds to wherever partial results can be saved. It is no error, and so no std::exception.
struct Stopped {};

// From now on SIGINT, SIGTERM and SIGHUP stop every Deadline, and do not end the process.
void CatchInterrupts();

class Deadline {
 public:
  // With no limit, only an interrupt stops it.
  explicit Deadline(std::optional<double> seconds = std::nullopt) : limit_(seconds) {}

  double Elapsed() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
  // Throws Stopped once the time is up.
  void Poll() const;
  // Ends the time now, for every thread.
  void Expire() { expired_ = true; }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  std::optional<double> limit_;
  std::atomic<bool> expired_ = false;
};

}  // namespace spvs::tools::fuzz
