// The file that --report names. It is kept up to date in memory, so that it can be written at any moment.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "cli/outcome.h"
#include "cli/sources.h"

namespace spvs::cli {

// Safe on many threads at once. Without --report it does nothing.
class Report {
 public:
  Report(const Options& options, const std::vector<Source>& sources);

  void SetShader(size_t source, size_t shader, const Outcome& outcome);
  void FinishSource(size_t source, const std::vector<Outcome>& outcomes);

  // A source that is not finished gets a last line that calls it interrupted. Throws Failure.
  void Write() const;

 private:
  struct Lines {
    std::map<size_t, std::string> by_shader;
    bool are_all = false;
  };

  const Options& options_;
  const std::vector<Source>& sources_;
  mutable std::mutex mutex_;
  std::vector<Lines> lines_;  // By source.
};

}  // namespace spvs::cli
