#pragma once

#include <map>
#include <mutex>

#include "driver-fuzz/commands.h"
#include "driver-fuzz/folder.h"
#include "driver-fuzz/judge.h"
#include "driver-fuzz/summary.h"

namespace spvs::tools::fuzz {

// Groups a campaign's findings, and shrinks and writes the first few of each group. Several threads may call
// it at once, each with a driver of its own.
class Ledger {
 public:
  // Takes over what the folder already holds for this driver.
  Ledger(const RunOptions& options, const Driver& driver);

  // If this throws, the finding is on disk, as small as it has become.
  void Record(Driver& driver, Finding finding);
  // Writes the finding that halted the driver as it is, even if its group is full or suppressed.
  void RecordHarm(const Driver& driver, Finding finding);

  std::map<std::string, GroupSummary> Groups() const;

 private:
  // Shrinking can move a finding to a plainer group. Its likes, which are not shrunk, are counted there too.
  struct Origin {
    size_t examples = 0;
    std::string counted_under;
  };

  std::string NameOfGroup(const Finding& finding) const { return GroupOf(finding, device_); }
  bool IsSuppressed(const std::string& group) const;

  // These need the mutex.
  bool ClaimExample(const std::string& group);
  void NoteExample(const std::string& first_group, const std::string& last_group);
  std::string CountedUnder(const std::string& group) const;
  std::filesystem::path Write(const Driver& driver, const Finding& finding, std::string_view suffix) const;
  void Conclude(const Driver& driver, const Finding& finding, std::string_view suffix);

  const RunOptions& options_;
  const gpu::DeviceInfo device_;
  mutable std::mutex mutex_;
  std::map<std::string, size_t> found_;    // By group.
  std::map<std::string, Origin> origins_;  // By the group that a finding starts in.
  std::vector<WrittenFinding> written_;
  std::string harmful_group_;
};

}  // namespace spvs::tools::fuzz
