// All that the user is told: messages, JSON, progress, the summary and the exit status.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "cli/outcome.h"
#include "cli/sources.h"

namespace spvs::cli {

enum ExitStatus : int { kSuccess = 0, kFailure = 1, kInputAtFault = 2 };

// Prints a line on standard error.
void PrintMessage(std::string_view severity, std::string_view text);

// Speaks of sources in their own order, whichever thread finishes first.
class Reporter {
 public:
  Reporter(const Options& options, const Sources& sources);

  void CountShader();
  void FinishSource(size_t source, SourceOutcome outcome);
  ExitStatus Finish();

 private:
  using Clock = std::chrono::steady_clock;

  void Say(std::string_view severity, const std::string& place, const std::string& text);
  void Tell(const Outcome& outcome);
  void PrintResult(std::string_view text);
  void ClearProgress();
  void PrintSummary() const;

  const Options& options_;
  const Sources& sources_;
  const bool on_terminal_;
  const Clock::time_point start_ = Clock::now();

  std::mutex mutex_;
  std::map<size_t, SourceOutcome> waiting_;
  size_t sources_told_ = 0;
  size_t shaders_done_ = 0;
  size_t succeeded_ = 0;
  size_t input_faults_ = 0;
  size_t failed_ = 0;
  bool output_closed_ = false;
  size_t progress_width_ = 0;
  Clock::time_point progress_shown_ = start_;
};

}  // namespace spvs::cli
