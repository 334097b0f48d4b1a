// What a driver's compiler makes of our output and of other forms of the same program. Each compile has a
// process of its own, by way of `spv-structurize-fuzz profile`.

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "bench/inputs.h"
#include "bench/programs.h"
#include "bench/sections.h"
#include "decode/program.h"
#include "io/failure.h"
#include "io/files.h"
#include "io/spirv_tools.h"
#include "io/temporary_folder.h"
#include "io/text.h"
#include "probe/form.h"
#include "probe/interpreter.h"
#include "probe/lower/lowerings.h"
#include "spv_structurize/structurize.h"
#include "spv_structurize/xenos.h"

namespace spvs::tools::bench {
namespace {

using probe::Lowering;
using probe::lower::Dispatch;

// By name; the driver's statistics under their own. Empty if the compile failed.
using Figures = std::map<std::string, double>;

Figures Compile(const Settings& settings, const std::string& what, const Words& module) {
  const TemporaryFolder folder;
  const std::filesystem::path file = folder.path() / "module.spv";
  WriteFile(file, module);
  const CommandResult run =
      RunShell(fmt::format("{} profile --json --repeat {} --device {} {}", ShellWord(SPVS_FUZZ_PROGRAM),
                           settings.compiles, ShellWord(settings.device), ShellWord(file.string())));
  if (run.output.empty()) throw Failure("cannot profile {}", what);
  const nlohmann::json result = nlohmann::json::parse(run.output).at(0);
  if (!run.succeeded) {
    Report::Note(fmt::format("left out {}: {}", what, result.at("error").get<std::string>()));
    return {};
  }
  Figures figures = result.at("statistics");
  figures["compile time"] = result.at("compile_ms");
  figures["peak memory"] = result.at("memory_mb");
  return figures;
}

struct Goals {
  std::optional<double> time, memory, code;
};

// The rows that compare us with one other form.
class Rival {
 public:
  Rival(const std::string& title, const Goals& goals) {
    const auto add = [&](const char* figure, const char* unit, Summary summary, std::optional<double> goal) {
      rows_.emplace_back(figure, Comparison{title + ", " + figure, unit, summary, Ratio::kAdvantage, goal});
    };
    add("compile time", "ms", Summary::kGeometricMean, goals.time);
    add("peak memory", "MB", Summary::kGeometricMean, goals.memory);
    // RADV's names. It allots registers in steps, so the demand before scheduling tells more.
    for (const char* figure : {"Instructions", "VGPRs", "Pre-Sched VGPRs", "Pre-Sched SGPRs"}) {
      add(figure, "", Summary::kGeometricMean, goals.code);
    }
    for (const char* figure : {"Spilled VGPRs", "Spilled SGPRs"})
      add(figure, "", Summary::kTotal, goals.code);
  }

  void Add(const std::string& input, const Figures& ours, const Figures& theirs) {
    for (auto& [figure, row] : rows_) {
      if (ours.contains(figure) && theirs.contains(figure)) {
        row.samples.push_back({input, ours.at(figure), theirs.at(figure)});
      }
    }
  }

  void Print(const Report& report) const {
    for (const auto& [figure, row] : rows_) {
      if (!row.samples.empty()) report.Print(row);
    }
  }

 private:
  std::vector<std::pair<std::string, Comparison>> rows_;
};

bool IsRight(const probe::Probe& probe, const Words& module) try {
  const Words inputs = probe::CountingInputs(256);
  return !Validate(module) && probe::Interpret(module, inputs) == probe::Expected(probe, inputs);
} catch (const Failure&) {
  return false;
}

// Only real graphs have goals.
void CompareProbes(const Settings& settings, const std::string& set, const std::vector<GraphInput>& inputs,
                   bool with_goals, const Report& report) {
  Rival dispatcher(set + " / dispatcher", with_goals ? Goals{.time = 3.8, .memory = 1.5} : Goals{});
  Rival peer(set + " / peer", with_goals ? Goals{.time = 1, .code = 1} : Goals{});
  for (const GraphInput& input : inputs) {
    const Figures ours = Compile(settings, input.name, Unwrap(Structurize(input.words)));
    dispatcher.Add(input.name, ours,
                   Compile(settings, input.name + " as a dispatcher",
                           probe::Lower(input.probe, {.lowering = Lowering::kDispatcher})));
    if (settings.structurizer_peer.empty()) continue;
    const auto theirs = RunPeer(settings.structurizer_peer, input.name + ".spv", input.words);
    if (theirs && IsRight(input.probe, theirs->words)) {
      peer.Add(input.name, ours, Compile(settings, input.name + " from the peer", theirs->words));
    }
  }
  dispatcher.Print(report);
  peer.Print(report);
}

bool HasJumps(const xenos::Shader& shader) {
  xenos::Program program;
  Unwrap(xenos::Decode(shader.stage, shader.microcode, program));
  return std::ranges::any_of(program.flow, &xenos::Flow::HasTarget);
}

void CompareTranslations(const Settings& settings, const std::filesystem::path& folder,
                         const Report& report) {
  const std::string set = FolderName(folder);
  Rival dispatcher(set + " / dispatcher", {.time = 4, .memory = 1.5});
  Rival fall_through(set + " / fall-through", {});
  for (const XenosInput& input : ReadXenosShaders(settings, folder)) {
    if (!HasJumps(input.shader)) continue;
    const Words jumps = Unwrap(xenos::TranslateUnstructured(input.shader));
    const Figures ours = Compile(settings, input.name, Unwrap(Structurize(jumps)));
    const auto add = [&](Rival& rival, Dispatch style) {
      rival.Add(input.name, ours,
                Compile(settings, input.name + " as a dispatcher", LowerToDispatcher(jumps, style)));
    };
    add(dispatcher, Dispatch::kEveryBlock);
    add(fall_through, Dispatch::kFallThrough);
  }
  dispatcher.Print(report);
  fall_through.Print(report);
}

}  // namespace

void MeasureGraphCompiles(const Settings& settings, const Report& report) {
  CompareProbes(settings, "graphs", ReadGraphs(settings, kMinDriverBlocks), true, report);
  CompareProbes(settings, "generated", GenerateGraphs(settings), false, report);
}

void MeasureXenosCompiles(const Settings& settings, const Report& report) {
  if (settings.xenos.empty()) return Report::Note("no --xenos");
  for (const std::filesystem::path& folder : settings.xenos) CompareTranslations(settings, folder, report);
}

}  // namespace spvs::tools::bench
