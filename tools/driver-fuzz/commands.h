// The program's commands. Each throws if it cannot run.
#pragma once

#include <filesystem>

#include "driver-fuzz/cases.h"
#include "driver-fuzz/driver.h"

namespace spvs::tools::fuzz {

enum ExitStatus : int { kClean = 0, kFaultShown = 1, kCannotRun = 2 };

struct RunOptions {
  DriverOptions driver;
  CaseOptions cases;
  std::filesystem::path output;
  std::optional<double> seconds;
  std::optional<uint32_t> case_count;
  uint32_t keep = 3;                    // Findings to shrink and write for each group.
  std::vector<std::string> suppressed;  // Shell patterns for groups.
  uint32_t jobs = 1;
  bool resume = false;  // The seed and the first case then come from the folder's summary, if it has one.
};
ExitStatus RunCampaign(RunOptions options);

struct ReplayOptions {
  DriverOptions driver;  // Its caps give way to the finding's, and those to the two below.
  std::optional<double> seconds;
  std::optional<uint32_t> megabytes;
  std::filesystem::path folder;
};
ExitStatus Replay(const ReplayOptions& options);

struct GenerateOptions {
  CaseOptions cases;
  std::filesystem::path output;
  uint32_t case_count = 100;
};
ExitStatus GenerateCorpus(const GenerateOptions& options);

struct ProfileOptions {
  DriverOptions driver{.caps = {.seconds = 120, .megabytes = 4096}, .purpose = Purpose::kMeasure};
  std::vector<std::string> manifests;  // Each gives a column for each module. Empty: `driver` alone.
  std::vector<std::filesystem::path> modules;
  std::string entry_point;
  uint32_t repeat = 3;
  bool warm = false;                 // One worker compiles all modules, so their memory is not measured.
  std::filesystem::path listings;    // The folder for the driver's listings, if they are wanted.
  uint32_t buffer_bytes = 0;         // If not 0, each module is also run and timed.
  std::vector<uint32_t> workgroups;  // Empty: enough for an invocation for each word of a buffer.
  uint32_t orders = 1;
  std::filesystem::path saved_orders;
  bool validate = true;
  bool json = false;
};
ExitStatus Profile(const ProfileOptions& options);

struct ReduceOptions {
  std::filesystem::path input;
  std::filesystem::path output;
  std::vector<std::string> command;
  std::string match;
  bool compile_only = false;  // The command never runs the shader, so its loops need not end.
  uint32_t max_trips = 4096;
  Caps caps{.seconds = 60, .megabytes = 4096};
  std::optional<double> seconds;
};
ExitStatus Reduce(const ReduceOptions& options);

}  // namespace spvs::tools::fuzz
