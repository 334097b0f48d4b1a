#include "driver-fuzz/usage.h"

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace spvs::tools::fuzz {
namespace {

namespace fs = std::filesystem;

// Empty if the process has gone meanwhile.
std::string Contents(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

std::vector<std::string> Words(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

// The fields of proc_pid_stat(5) from the third on. The second is a name, which may hold anything.
std::vector<std::string> StatFields(const fs::path& folder) {
  const std::string stat = Contents(folder / "stat");
  return Words(stat.substr(stat.rfind(')') + 1));
}

double Megabytes(const std::string& status, const std::string& key) {
  const size_t at = status.find(key);
  return at == std::string::npos ? 0 : std::stod(status.substr(at + key.size())) / 1024;
}

}  // namespace

Usage MeasureUsage(pid_t process) {
  constexpr size_t kState = 0;
  constexpr size_t kTimes[] = {11, 12, 13, 14};  // User and system time, its own and its dead children's.

  const fs::path folder = fs::path("/proc") / std::to_string(process);
  const std::string status = Contents(folder / "status");
  Usage usage{.resident_mb = Megabytes(status, "\nVmRSS:") + Megabytes(status, "\nVmSwap:"),
              .peak_mb = Megabytes(status, "\nVmHWM:")};
  const std::vector<std::string> fields = StatFields(folder);
  for (const size_t field : kTimes) {
    if (field >= fields.size()) return usage;
    usage.cpu_seconds += std::stod(fields[field]) / static_cast<double>(sysconf(_SC_CLK_TCK));
  }

  std::error_code gone;
  for (fs::directory_iterator thread(folder / "task", gone); thread != end(thread); thread.increment(gone)) {
    const std::vector<std::string> thread_fields = StatFields(thread->path());
    usage.busy |= !thread_fields.empty() && thread_fields[kState] == "R";
    for (const std::string& child : Words(Contents(thread->path() / "children"))) {
      const Usage descendant = MeasureUsage(std::stoi(child));
      usage.cpu_seconds += descendant.cpu_seconds;
      usage.resident_mb += descendant.resident_mb;
      usage.busy |= descendant.busy;
    }
  }
  return usage;
}

}  // namespace spvs::tools::fuzz
