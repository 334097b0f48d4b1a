#include "fuzz/ledger.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "fuzz/console.h"
#include "fuzz/folder.h"
#include "fuzz/shrink.h"

namespace spvs::tools::fuzz {

namespace fs = std::filesystem;

void Ledger::Record(Finding finding) {
  try {
    if (!finding.fault.IsCostly() && NameOfGroup(finding) != kLavapipeNestingGroup) {
      Simplify(driver_, finding, deadline_);
    }
  } catch (...) {
    Conclude(finding);
    throw;
  }
  const std::string group = NameOfGroup(finding);
  if (WantsExample(group)) {
    ShrinkAndWrite(finding);
    ++shrunk_from_[group].first;
    shrunk_from_[group].second = NameOfGroup(finding);
  } else {
    ++groups_[shrunk_from_.contains(group) ? shrunk_from_[group].second : group].findings;
  }
}

bool Ledger::IsSuppressed(const std::string& group) const {
  return std::ranges::any_of(options_.suppressed, [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), group.c_str(), 0) == 0;
  });
}

bool Ledger::WantsExample(const std::string& group) const {
  const size_t wanted = group == kLavapipeNestingGroup ? 1 : options_.keep;
  const auto found = shrunk_from_.find(group);
  return !IsSuppressed(group) && (found == shrunk_from_.end() || found->second.first < wanted);
}

void Ledger::ShrinkAndWrite(Finding& finding) {
  // The first copy is there in case the driver takes the whole machine down.
  const fs::path first_copy = Write(finding, "-shrinking");
  const auto replace_first_copy = [&] {
    Conclude(finding);
    fs::remove_all(first_copy);
    std::error_code not_empty;
    fs::remove(first_copy.parent_path(), not_empty);
  };
  ShowProgress(fmt::format("{:.0f} s: shrinking {}", deadline_.Elapsed(), NameOfGroup(finding)));
  try {
    if (finding.fault.symptom != Symptom::kOurFault && !finding.fault.IsRelative()) {
      driver_.Refresh();
      const std::optional<Fault> again = Observe(driver_, finding);
      finding.intermittent = !again || !again->Resembles(finding.fault);
    }
    if (!finding.intermittent) Shrink(driver_, finding, deadline_);
  } catch (...) {
    replace_first_copy();
    throw;
  }
  replace_first_copy();
}

fs::path Ledger::Write(const Finding& finding, std::string_view suffix) const {
  const std::string name =
      fmt::format("{}-{}{}", finding.case_name, NameOf(finding.specimen.form.lowering), suffix);
  return WriteFinding(options_.output / NameOfGroup(finding) / name, finding, driver_);
}

void Ledger::Conclude(const Finding& finding) {
  const std::string name = NameOfGroup(finding);
  Group& group = groups_[name];
  ++group.findings;
  if (IsSuppressed(name)) return;
  const fs::path folder = Write(finding, finding.shrunk ? "" : "-unfinished");
  const size_t blocks = finding.specimen.probe.graph.size();
  ++group.written;
  if (blocks < group.fewest_blocks) {
    group.fewest_blocks = blocks;
    group.smallest = folder;
  }
  Say(fmt::format("{}: {} blocks; {}", folder.string(), blocks, finding.fault.description));
}

size_t Ledger::CountFindings() const {
  size_t count = 0;
  for (const auto& [name, group] : groups_) count += IsSuppressed(name) ? 0 : group.findings;
  return count;
}

size_t Ledger::CountGroups() const {
  return std::ranges::count_if(groups_, [&](const auto& entry) { return !IsSuppressed(entry.first); });
}

void Ledger::PrintSummary() const {
  for (const auto& [name, group] : groups_) {
    const std::string fate = IsSuppressed(name)
                                 ? "suppressed"
                                 : fmt::format("{} written, smallest {} ({} blocks)", group.written,
                                               group.smallest.filename().string(), group.fewest_blocks);
    Say(fmt::format("  {}: {} found, {}", name, group.findings, fate));
  }
}

}  // namespace spvs::tools::fuzz
