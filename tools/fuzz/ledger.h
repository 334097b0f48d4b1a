#pragma once

#include <map>

#include "fuzz/commands.h"
#include "fuzz/judge.h"

namespace spvs::tools::fuzz {

// Groups a campaign's findings, and shrinks and writes the first few of each group.
class Ledger {
 public:
  Ledger(const RunOptions& options, Driver& driver, const Deadline& deadline)
      : options_(options), driver_(driver), deadline_(deadline) {}

  // If this throws Stopped, the finding is on disk, as small as it has become.
  void Record(Finding finding);

  // Both leave out suppressed groups.
  size_t CountFindings() const;
  size_t CountGroups() const;
  void PrintSummary() const;

 private:
  struct Group {
    size_t findings = 0;
    size_t written = 0;
    size_t fewest_blocks = SIZE_MAX;
    std::filesystem::path smallest;
  };

  std::string NameOfGroup(const Finding& finding) const { return GroupOf(finding, driver_.info()); }
  bool IsSuppressed(const std::string& group) const;
  bool WantsExample(const std::string& group) const;
  void ShrinkAndWrite(Finding& finding);
  std::filesystem::path Write(const Finding& finding, std::string_view suffix) const;
  void Conclude(const Finding& finding);

  const RunOptions& options_;
  Driver& driver_;
  const Deadline& deadline_;
  std::map<std::string, Group> groups_;
  // Shrinking can move a finding to a plainer group. By the group that it starts in: how many were shrunk,
  // and where the last one ended.
  std::map<std::string, std::pair<size_t, std::string>> shrunk_from_;
};

}  // namespace spvs::tools::fuzz
