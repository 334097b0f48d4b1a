#pragma once

#include <map>

#include "driver-fuzz/commands.h"
#include "driver-fuzz/judge.h"

namespace spvs::tools::fuzz {

// Groups a campaign's findings, and shrinks and writes the first few of each group.
class Ledger {
 public:
  Ledger(const RunOptions& options, Driver& driver, const Deadline& deadline)
      : options_(options), driver_(driver), deadline_(deadline) {}

  // If this throws, the finding is on disk, as small as it has become.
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

  // Shrinking can move a finding to a plainer group. Its likes, which are not shrunk, are counted there too.
  struct Origin {
    size_t examples = 0;
    std::string counted_under;
  };

  std::string NameOfGroup(const Finding& finding) const { return GroupOf(finding, driver_.info()); }
  bool IsSuppressed(const std::string& group) const;
  bool WantsExample(const std::string& group) const;
  void NoteExample(const std::string& group, const Finding& example);
  std::string CountedUnder(const std::string& group) const;
  void ConfirmAndShrink(Finding& finding);
  std::filesystem::path Write(const Finding& finding, std::string_view suffix) const;
  void Conclude(const Finding& finding, std::string_view suffix);

  const RunOptions& options_;
  Driver& driver_;
  const Deadline& deadline_;
  std::map<std::string, Group> groups_;
  std::map<std::string, Origin> origins_;  // By the group that a finding starts in.
};

}  // namespace spvs::tools::fuzz
