#include "driver-fuzz/ledger.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <ranges>

#include "driver-fuzz/console.h"
#include "driver-fuzz/folder.h"
#include "driver-fuzz/shrink.h"
#include "io/files.h"

namespace spvs::tools::fuzz {
namespace {

namespace fs = std::filesystem;

// The endings of the names of folders whose findings could still be made smaller.
constexpr std::string_view kShrinking = "-shrinking";
constexpr std::string_view kUnfinished = "-unfinished";
constexpr std::string_view kUnshrunk = "-unshrunk";

Finding WithoutVariations(Finding finding) {
  finding.specimen.probe = {.graph = finding.specimen.probe.graph, .program = finding.specimen.probe.program};
  finding.specimen.form = {finding.specimen.form.lowering};
  return finding;
}

void RemoveWithEmptyGroup(const fs::path& folder) {
  fs::remove_all(folder);
  std::error_code not_empty;
  fs::remove(folder.parent_path(), not_empty);
}

// Other options give other shaders under the same case's name, so the name would not do. This is FNV-1a,
// which unlike std::hash is the same in every build.
std::string DigestOf(const Finding& finding) {
  const Specimen& specimen = finding.specimen;
  const std::string names =
      fmt::format("{} {} {}", finding.case_name, NameOf(specimen.form), NameOf(finding.fault.symptom));
  uint64_t hash = 0xcbf29ce484222325;
  for (const std::string_view bytes : {std::string_view(names), AsChars(specimen.module)}) {
    for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  }
  return fmt::format("{:016x}", hash);
}

bool IsFinished(const WrittenFinding& finding) {
  const std::string name = finding.folder.filename();
  return !name.contains(kShrinking) && !name.contains(kUnfinished) && !name.contains(kUnshrunk);
}

void ConfirmAndShrink(Driver& driver, Finding& finding) {
  if (finding.fault.symptom != Symptom::kOurFault && !finding.fault.IsRelative()) {
    driver.Refresh();
    const std::optional<Fault> again = Observe(driver, finding);
    finding.intermittent = !again || !again->Resembles(finding.fault);
  }
  if (!finding.intermittent) Shrink(driver, finding, driver.deadline());
}

}  // namespace

Ledger::Ledger(const RunOptions& options, const Driver& driver)
    : options_(options), device_(driver.info()), written_(ListFindings(options.output, driver)) {
  for (const WrittenFinding& finding : written_ | std::views::filter(IsFinished)) {
    ++origins_[finding.first_group].examples;
    NoteExample(finding.first_group, finding.group);
  }
}

void Ledger::Record(Driver& driver, Finding finding) {
  finding.digest = DigestOf(finding);
  fs::path first_copy;
  {
    const std::scoped_lock lock(mutex_);
    for (const WrittenFinding& earlier : written_) {
      if (earlier.digest != finding.digest || !IsFinished(earlier)) continue;
      ++found_[earlier.group];
      return;
    }
    // The first copy is there in case the next run of the driver takes the whole machine down.
    first_copy = Write(driver, finding, kShrinking);
  }
  std::string group;
  bool wanted = true;
  const auto settle = [&](std::string_view suffix) {
    const std::scoped_lock lock(mutex_);
    if (wanted && !group.empty()) NoteExample(group, NameOfGroup(finding));
    if (wanted && !IsSuppressed(NameOfGroup(finding))) Conclude(driver, finding, suffix);
    ++found_[wanted ? NameOfGroup(finding) : CountedUnder(group)];
    RemoveWithEmptyGroup(first_copy);
  };
  try {
    // Such a shader cannot get small, and trying would take minutes.
    const bool at_known_limit = NameOfGroup(finding) == kLavapipeNestingGroup;
    if (!at_known_limit && !finding.fault.IsCostly()) Simplify(driver, finding, driver.deadline());
    group = finding.first_group = NameOfGroup(finding);
    {
      const std::scoped_lock lock(mutex_);
      wanted = ClaimExample(group);
    }
    if (!at_known_limit && wanted) ConfirmAndShrink(driver, finding);
  } catch (...) {
    // Variations that there was no time to rule out must not make a known fault look new.
    const std::string plainest = NameOfGroup(WithoutVariations(finding));
    if (group.empty() && IsSuppressed(plainest)) {
      group = plainest;
      wanted = false;
    }
    settle(kUnfinished);
    throw;
  }
  settle("");
}

void Ledger::RecordHarm(const Driver& driver, Finding finding) {
  finding.digest = DigestOf(finding);
  const std::scoped_lock lock(mutex_);
  harmful_group_ = NameOfGroup(finding);
  ++found_[harmful_group_];
  Conclude(driver, finding, kUnshrunk);
}

bool Ledger::IsSuppressed(const std::string& group) const {
  return std::ranges::any_of(options_.suppressed, [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), group.c_str(), 0) == 0;
  });
}

// The place is taken before the finding shrinks, so that other threads do not take it too.
bool Ledger::ClaimExample(const std::string& group) {
  const size_t wanted = group == kLavapipeNestingGroup ? 1 : options_.keep;
  if (IsSuppressed(group) || origins_[group].examples >= wanted) return false;
  ++origins_[group].examples;
  return true;
}

void Ledger::NoteExample(const std::string& first_group, const std::string& last_group) {
  Origin& origin = origins_[first_group];
  // A group that one example has stayed in is real, wherever the others went.
  if (origin.counted_under != first_group) origin.counted_under = last_group;
}

std::string Ledger::CountedUnder(const std::string& group) const {
  const auto found = origins_.find(group);
  return found == origins_.end() || found->second.counted_under.empty() ? group : found->second.counted_under;
}

fs::path Ledger::Write(const Driver& driver, const Finding& finding, std::string_view suffix) const {
  const std::string name =
      fmt::format("{}-{}{}", finding.case_name, NameOf(finding.specimen.form.lowering), suffix);
  return WriteFinding(options_.output / NameOfGroup(finding) / name, finding, driver);
}

void Ledger::Conclude(const Driver& driver, const Finding& finding, std::string_view suffix) {
  const auto earlier = std::ranges::find(written_, finding.digest, &WrittenFinding::digest);
  if (earlier != written_.end() && !suffix.empty()) {
    return Say(fmt::format("{}: found again; {}", earlier->folder.string(), finding.fault.description));
  }
  const fs::path folder = Write(driver, finding, suffix);
  if (earlier != written_.end()) {
    RemoveWithEmptyGroup(earlier->folder);  // It was this very finding, before it had shrunk.
    written_.erase(earlier);
  }
  const size_t blocks = finding.specimen.CountBlocks();
  written_.push_back({folder, finding.digest, NameOfGroup(finding), finding.first_group, blocks});
  Say(fmt::format("{}: {}; {}", folder.string(), Counted(blocks, "block"), finding.fault.description));
}

std::map<std::string, GroupSummary> Ledger::Groups() const {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, GroupSummary> groups;
  for (const auto& [name, count] : found_) groups[name].findings = count;
  for (const WrittenFinding& finding : written_) {
    GroupSummary& group = groups[finding.group];
    ++group.written;
    if (finding.blocks >= group.fewest_blocks) continue;
    group.fewest_blocks = finding.blocks;
    group.smallest = finding.folder;
  }
  for (auto& [name, group] : groups) group.suppressed = IsSuppressed(name) && name != harmful_group_;
  return groups;
}

}  // namespace spvs::tools::fuzz
