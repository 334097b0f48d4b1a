// What a driver's compiler makes of our control flow, and of other forms of the same program.

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "bench/compiler.h"
#include "bench/inputs.h"
#include "bench/programs.h"
#include "bench/sections.h"
#include "decode/program.h"
#include "io/failure.h"
#include "io/spirv_tools.h"
#include "probe/form.h"
#include "probe/interpreter.h"
#include "probe/lower/lowerings.h"
#include "spv_structurize/structurize.h"
#include "spv_structurize/xenos.h"

namespace spvs::tools::bench {
namespace {

using probe::Lowering;
using probe::lower::Dispatch;

// As many as twelve vec4 registers hold.
constexpr uint32_t kManyLiveValues = 48;

// One other form, and the rows that compare us with it.
struct Rival {
  std::string title;
  Goals time, worst_time, instructions;
  std::vector<Batch::Pair> pairs;
};

void PrintRivals(const Settings& settings, const Batch& batch, const std::deque<Rival>& rivals,
                 const Report& report) {
  for (const std::string& profiler : settings.profilers) {
    const Batch::Results results = batch.Compile(settings, profiler);
    for (const Rival& rival : rivals) {
      const auto row = [&](const char* name, const char* unit, Figure figure, const Goals& goals) {
        return Comparison{.title = fmt::format("{}, {}", rival.title, name),
                          .unit = unit,
                          .goal = goals.For(results.driver),
                          .samples = results.Samples(rival.pairs, figure)};
      };
      if (rival.pairs.empty()) continue;
      report.Print(row("compile time", "ms", &Cost::milliseconds, rival.time));
      Comparison worst = row("compile time", "ms", &Cost::milliseconds, rival.worst_time);
      worst.summary = Summary::kWorst;
      if (worst.goal) Report::PrintSummary(worst);
      report.Print(row("instructions", "", &Cost::instructions, rival.instructions));
      report.Print(row("registers", "", &Cost::registers, {}));
    }
  }
}

bool IsRight(const probe::Probe& probe, const Words& module) try {
  const Words inputs = probe::CountingInputs(256);
  return !Validate(module) && probe::Interpret(module, inputs) == probe::Expected(probe, inputs);
} catch (const Failure&) {
  return false;
}

void AddProbes(const Settings& settings, const std::vector<GraphInput>& inputs, Batch& batch,
               Rival& dispatcher, Rival& peer) {
  for (const GraphInput& input : inputs) {
    const size_t ours = batch.Add(input.name, Unwrap(Structurize(input.words)));
    const Words loop = probe::Lower(input.probe, {.lowering = Lowering::kDispatcher});
    dispatcher.pairs.push_back({input.name, ours, batch.Add(input.name + " as a dispatcher", loop)});
    if (settings.structurizer_peer.empty()) continue;
    const auto theirs = RunPeer(settings.structurizer_peer, input.name + ".spv", input.words);
    if (theirs && IsRight(input.probe, theirs->words))
      peer.pairs.push_back({input.name, ours, batch.Add(input.name + " from the peer", theirs->words)});
  }
}

bool HasJumps(const xenos::Shader& shader) {
  xenos::Program program;
  Unwrap(xenos::Decode(shader.stage, shader.microcode, program));
  return std::ranges::any_of(program.flow, &xenos::Flow::HasTarget);
}

}  // namespace

// Only real graphs have goals.
void MeasureGraphCompiles(const Settings& settings, const Report& report) {
  Batch batch;
  std::deque<Rival> rivals = {
      {.title = "graphs / dispatcher",
       .time = {.radv = 1.5, .turnip = 2, .nvk = 3},
       .worst_time = Goals::All(1),
       .instructions = {.turnip = 1}},
      {.title = "graphs / peer", .time = Goals::All(1), .instructions = Goals::All(1)},
      {.title = "generated / dispatcher"},
      {.title = "generated / peer"}};
  AddProbes(settings, Spread(settings, ReadGraphs(settings, kMinDriverBlocks)), batch, rivals[0], rivals[1]);
  AddProbes(settings, Spread(settings, GenerateGraphs(settings)), batch, rivals[2], rivals[3]);
  PrintRivals(settings, batch, rivals, report);
}

void MeasureRegisters(const Settings& settings, const Report& report) {
  if (settings.graphs.empty()) return Report::Note("no --graphs");
  const uint32_t live_values = settings.live_values != 0 ? settings.live_values : kManyLiveValues;
  Batch batch;
  std::vector<Batch::Pair> pairs;
  for (const GraphInput& input : Spread(settings, ReadGraphs(settings, kMinDriverBlocks))) {
    const auto add = [&](const char* form, probe::Values values) {
      const Words jumps = probe::BuildShader({input.probe.graph, live_values}, values);
      return batch.Add(input.name + form, Unwrap(Structurize(jumps)));
    };
    pairs.push_back(
        {input.name, add(" in SSA", probe::Values::kPhis), add(" in variables", probe::Values::kVariables)});
  }
  for (const std::string& profiler : settings.profilers) {
    Comparison row{.title = fmt::format("{} live values, SSA / variables, registers", live_values),
                   .ratio = Ratio::kCost,
                   .goal = 1.2,
                   .samples = batch.Compile(settings, profiler).Samples(pairs, &Cost::registers)};
    report.Print(row);
    row.summary = Summary::kWorst;
    Report::PrintSummary(row);
  }
}

void MeasureXenosCompiles(const Settings& settings, const Report& report) {
  if (settings.xenos.empty()) return Report::Note("no --xenos");
  Batch batch;
  std::deque<Rival> rivals;
  for (const std::filesystem::path& folder : settings.xenos) {
    Rival& dispatcher = rivals.emplace_back(FolderName(folder) + " / dispatcher");
    Rival& fall_through = rivals.emplace_back(FolderName(folder) + " / fall-through");
    std::vector<XenosInput> inputs = ReadXenosShaders(settings, folder);
    std::erase_if(inputs, [](const XenosInput& input) { return !HasJumps(input.shader); });
    for (const XenosInput& input : Spread(settings, std::move(inputs))) {
      const Words jumps = Unwrap(xenos::TranslateUnstructured(input.shader));
      const size_t ours = batch.Add(input.name, Unwrap(Structurize(jumps)));
      const auto add = [&](Rival& rival, Dispatch style) {
        rival.pairs.push_back(
            {input.name, ours, batch.Add(input.name + " as a dispatcher", LowerToDispatcher(jumps, style))});
      };
      add(dispatcher, Dispatch::kEveryBlock);
      add(fall_through, Dispatch::kFallThrough);
    }
  }
  PrintRivals(settings, batch, rivals, report);
}

}  // namespace spvs::tools::bench
