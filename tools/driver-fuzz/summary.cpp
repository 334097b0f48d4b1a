#include "driver-fuzz/summary.h"

#include <algorithm>

#include "driver-fuzz/console.h"
#include "driver-fuzz/json.h"
#include "io/files.h"

namespace spvs::tools::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFileName = "summary.json";

}  // namespace

size_t Summary::CountFindings() const {
  size_t count = 0;
  for (const auto& [name, group] : groups) count += group.suppressed ? 0 : group.findings;
  return count;
}

size_t Summary::CountGroups() const {
  return std::ranges::count_if(
      groups, [](const auto& entry) { return !entry.second.suppressed && entry.second.findings != 0; });
}

std::string Summary::Totals() const {
  return fmt::format("{:.0f} s, {} ({:.1f}/s), {}, {} in {}", seconds, Counted(cases, "case"),
                     cases / seconds, Counted(shaders, "shader"), Counted(CountFindings(), "finding"),
                     Counted(CountGroups(), "group"));
}

void Summary::PrintGroups() const {
  for (const auto& [name, group] : groups) {
    std::string fate = group.suppressed ? "suppressed" : fmt::format("{} written", group.written);
    if (!group.suppressed && group.written != 0) {
      fate += fmt::format(", smallest {} ({})", group.smallest.filename().string(),
                          Counted(group.fewest_blocks, "block"));
    }
    Say(fmt::format("  {}: {} found, {}", name, group.findings, fate));
  }
}

void WriteSummary(const fs::path& folder, const Summary& summary) {
  Json json{{"seed", summary.position.seed}, {"next_case", summary.position.next_case},
            {"device", summary.device},      {"through", summary.through},
            {"state", summary.state},        {"seconds", summary.seconds},
            {"cases", summary.cases},        {"shaders", summary.shaders},
            {"not_run", summary.not_run},    {"findings", summary.CountFindings()},
            {"groups", Json::object()}};
  if (!summary.error.empty()) json["error"] = summary.error;
  for (const auto& [name, group] : summary.groups) {
    Json& entry = json["groups"][name];
    entry = {{"found", group.findings}, {"written", group.written}, {"suppressed", group.suppressed}};
    if (group.written == 0) continue;
    entry["smallest"] = group.smallest.lexically_relative(folder).string();
    entry["blocks"] = group.fewest_blocks;
  }
  WriteFile(folder / kFileName, Print(json));
}

std::optional<Position> ReadPosition(const fs::path& folder) {
  const fs::path path = folder / kFileName;
  if (!fs::exists(path)) return std::nullopt;
  try {
    const Json json = Json::parse(ReadTextFile(path));
    return Position{json.at("seed"), json.at("next_case")};
  } catch (const Json::exception& error) {
    throw FileFailure(path, error.what());
  }
}

}  // namespace spvs::tools::fuzz
