#pragma once

#include <sys/types.h>

namespace spvs::tools::fuzz {

// What a process and its descendants are using, according to Linux's /proc.
struct Usage {
  double cpu_seconds = 0;
  double resident_mb = 0;
  double peak_mb = 0;  // Of the process alone.
  bool busy = false;   // A thread is running, or waits only for a core.
};

Usage MeasureUsage(pid_t process);

}  // namespace spvs::tools::fuzz
