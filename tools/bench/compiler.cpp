#include "bench/compiler.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <span>
#include <string_view>

#include "bench/programs.h"
#include "io/failure.h"
#include "io/files.h"
#include "io/temporary_folder.h"
#include "io/text.h"

namespace spvs::tools::bench {
namespace {

// So many paths fit on one command line.
constexpr size_t kModulesPerProcess = 512;

// Each driver has its own names for its statistics. These are RADV's, Turnip's, NVK's and NVIDIA's.
constexpr std::array kInstructionNames = {"Instructions", "Instruction Count", "Instruction count"};
constexpr std::array kRegisterNames = {"VGPRs", "Registers used", "Number of GPRs", "Register Count"};

Driver DriverNamed(std::string_view name) {
  if (name == "radv") return Driver::kRadv;
  if (name.starts_with("turnip")) return Driver::kTurnip;
  return name == "NVK" ? Driver::kNvk : Driver::kOther;
}

// A shader that only writes a constant can have no registers, but a geometric mean cannot take a zero.
std::optional<double> FindCount(const nlohmann::json& statistics, std::span<const char* const> names) {
  for (const char* name : names) {
    if (statistics.contains(name)) return std::max(statistics.at(name).get<double>(), 1.0);
  }
  return std::nullopt;
}

Cost CostOf(const std::string& name, const nlohmann::json& result) {
  if (result.contains("error")) {
    Report::Note(fmt::format("left out {}: {}", name, result.at("error").get<std::string>()));
    return {};
  }
  const nlohmann::json& statistics = result.at("statistics");
  return {result.at("compile_ms").get<double>(), FindCount(statistics, kInstructionNames),
          FindCount(statistics, kRegisterNames)};
}

}  // namespace

std::vector<Sample> Batch::Results::Samples(const std::vector<Pair>& pairs, Figure figure) const {
  const bool is_time = figure == &Cost::milliseconds;
  std::vector<Sample> samples;
  for (const Pair& pair : pairs) {
    const std::optional<double>& ours = costs[pair.ours].*figure;
    const std::optional<double>& other = costs[pair.other].*figure;
    if (!ours || !other) continue;
    samples.push_back({pair.input, *ours + (is_time ? pair.our_milliseconds : 0),
                       *other + (is_time ? pair.other_milliseconds : 0)});
  }
  return samples;
}

size_t Batch::Add(const std::string& name, const Words& module) {
  const auto [entry, is_new] = numbers_.try_emplace(module, modules_.size());
  if (is_new) modules_.emplace_back(name, &entry->first);
  return entry->second;
}

Batch::Results Batch::Compile(const Settings& settings, const std::string& profiler) const {
  const TemporaryFolder folder;
  Results results;
  while (results.costs.size() < modules_.size()) {
    const size_t first = results.costs.size();
    const size_t count = std::min(kModulesPerProcess, modules_.size() - first);
    std::string command = fmt::format("{} profile --json --warm --repeat {} --device {}", profiler,
                                      settings.compiles, ShellWord(settings.device));
    for (size_t i = first; i < first + count; ++i) {
      const std::filesystem::path file = folder.path() / fmt::format("{}.spv", i);
      WriteFile(file, *modules_[i].second);
      command += " " + ShellWord(file.string());
    }
    const nlohmann::json all = nlohmann::json::parse(RunShell(command).output, nullptr, false);
    if (!all.is_array() || all.size() != count) throw Failure("the profiler {} gave no results", profiler);
    if (first == 0) {
      const auto text = [&](const char* key) { return all.front().at("device").at(key).get<std::string>(); };
      Report::NoteDriver(text("name"), text("driver"), text("driver_version"));
      results.driver = DriverNamed(text("driver"));
    }
    for (size_t i = 0; i < count; ++i) results.costs.push_back(CostOf(modules_[first + i].first, all[i]));
  }
  return results;
}

}  // namespace spvs::tools::bench
