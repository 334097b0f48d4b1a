// How far a campaign has come, as the file summary.json in its folder.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "gpu/device.h"

namespace spvs::tools::fuzz {

struct GroupSummary {
  size_t findings = 0;  // In this run.
  size_t written = 0;   // In the folder, by this run or an earlier one.
  bool suppressed = false;
  size_t fewest_blocks = SIZE_MAX;
  std::filesystem::path smallest;
};

struct Position {
  uint32_t seed = 0;
  uint32_t next_case = 0;  // Every case before it is done.
};

struct Summary {
  Position position;
  gpu::DeviceInfo device;
  std::string through;
  std::string state;  // See docs/fuzzing.md.
  std::string error;
  double seconds = 0;
  uint32_t cases = 0;
  size_t shaders = 0;
  size_t not_run = 0;  // Of those, because they have something that the interpreter lacks.
  std::map<std::string, GroupSummary> groups;

  // Both leave out suppressed groups.
  size_t CountFindings() const;
  size_t CountGroups() const;
  // On one line.
  std::string Totals() const;
  void PrintGroups() const;
};

void WriteSummary(const std::filesystem::path& folder, const Summary& summary);
// Nothing if the folder has no summary. Throws Failure, naming the file, if it has a damaged one.
std::optional<Position> ReadPosition(const std::filesystem::path& folder);

}  // namespace spvs::tools::fuzz
