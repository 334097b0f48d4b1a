#include "driver-fuzz/ledger.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "driver-fuzz/console.h"
#include "driver-fuzz/folder.h"
#include "driver-fuzz/shrink.h"

namespace spvs::tools::fuzz {
namespace {

namespace fs = std::filesystem;

Finding WithoutVariations(Finding finding) {
  finding.specimen.probe = {finding.specimen.probe.graph};
  finding.specimen.form = {finding.specimen.form.lowering};
  return finding;
}

void RemoveWithEmptyGroup(const fs::path& folder) {
  fs::remove_all(folder);
  std::error_code not_empty;
  fs::remove(folder.parent_path(), not_empty);
}

}  // namespace

void Ledger::Record(Finding finding) {
  // The first copy is there in case the next run of the driver takes the whole machine down.
  const fs::path first_copy = Write(finding, "-shrinking");
  std::optional<std::string> group;
  const auto settle = [&](std::string_view suffix) {
    if (group && !WantsExample(*group)) {
      ++groups_[CountedUnder(*group)].findings;
    } else {
      Conclude(finding, suffix);
      if (group) NoteExample(*group, finding);
    }
    RemoveWithEmptyGroup(first_copy);
  };
  try {
    // Such a shader cannot get small, and trying would take minutes.
    const bool at_known_limit = NameOfGroup(finding) == kLavapipeNestingGroup;
    if (!at_known_limit && !finding.fault.IsCostly()) Simplify(driver_, finding, deadline_);
    group = NameOfGroup(finding);
    if (!at_known_limit && WantsExample(*group)) ConfirmAndShrink(finding);
  } catch (...) {
    // Variations that there was no time to rule out must not make a known fault look new.
    const std::string plainest = NameOfGroup(WithoutVariations(finding));
    if (!group && IsSuppressed(plainest)) group = plainest;
    settle("-unfinished");
    throw;
  }
  settle("");
}

bool Ledger::IsSuppressed(const std::string& group) const {
  return std::ranges::any_of(options_.suppressed, [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), group.c_str(), 0) == 0;
  });
}

bool Ledger::WantsExample(const std::string& group) const {
  const size_t wanted = group == kLavapipeNestingGroup ? 1 : options_.keep;
  const auto found = origins_.find(group);
  return !IsSuppressed(group) && (found == origins_.end() || found->second.examples < wanted);
}

void Ledger::NoteExample(const std::string& group, const Finding& example) {
  Origin& origin = origins_[group];
  ++origin.examples;
  // A group that one example has stayed in is real, wherever the others went.
  if (origin.counted_under != group) origin.counted_under = NameOfGroup(example);
}

std::string Ledger::CountedUnder(const std::string& group) const {
  const auto found = origins_.find(group);
  return found == origins_.end() ? group : found->second.counted_under;
}

void Ledger::ConfirmAndShrink(Finding& finding) {
  if (finding.fault.symptom != Symptom::kOurFault && !finding.fault.IsRelative()) {
    driver_.Refresh();
    const std::optional<Fault> again = Observe(driver_, finding);
    finding.intermittent = !again || !again->Resembles(finding.fault);
  }
  if (!finding.intermittent) Shrink(driver_, finding, deadline_);
}

fs::path Ledger::Write(const Finding& finding, std::string_view suffix) const {
  const std::string name =
      fmt::format("{}-{}{}", finding.case_name, NameOf(finding.specimen.form.lowering), suffix);
  return WriteFinding(options_.output / NameOfGroup(finding) / name, finding, driver_);
}

void Ledger::Conclude(const Finding& finding, std::string_view suffix) {
  const std::string name = NameOfGroup(finding);
  Group& group = groups_[name];
  ++group.findings;
  if (IsSuppressed(name)) return;
  const fs::path folder = Write(finding, suffix);
  const size_t blocks = finding.specimen.probe.graph.size();
  ++group.written;
  if (blocks < group.fewest_blocks) {
    group.fewest_blocks = blocks;
    group.smallest = folder;
  }
  Say(fmt::format("{}: {}; {}", folder.string(), Counted(blocks, "block"), finding.fault.description));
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
    const std::string fate = IsSuppressed(name) ? "suppressed"
                                                : fmt::format("{} written, smallest {} ({})", group.written,
                                                              group.smallest.filename().string(),
                                                              Counted(group.fewest_blocks, "block"));
    Say(fmt::format("  {}: {} found, {}", name, group.findings, fate));
  }
}

}  // namespace spvs::tools::fuzz
