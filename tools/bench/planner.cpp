// The planner alone, beside the pass that does its job in an emulator.

#include <cstdlib>
#include <string>
#include <vector>

#include "bench/plain_graph.h"
#include "bench/programs.h"
#include "bench/sections.h"
#include "bench/timing.h"
#include "io/failure.h"
#include "io/files.h"
#include "io/temporary_folder.h"
#include "io/text.h"
#include "spv_structurize/statements.h"

namespace spvs::tools::bench {
namespace {

// The peer gets all graphs at once, so that the processor learns their branches no better than it does ours.
double PeerMicroseconds(const std::string& peer, const std::vector<GraphInput>& inputs) {
  const TemporaryFolder folder;
  std::string command = peer;
  for (size_t index = 0; index < inputs.size(); ++index) {
    const std::filesystem::path path = folder.path() / fmt::format("{}.cfg", index);
    WriteFile(path, probe::FormatGraph(inputs[index].probe.graph));
    command += ' ' + ShellWord(path.string());
  }
  const CommandResult run = RunShell(command);
  const double seconds = std::strtod(run.output.c_str(), nullptr);
  if (!run.succeeded || !(seconds > 0)) throw Failure("the peer {} failed, or printed no time", peer);
  return seconds * 1e6;
}

}  // namespace

void MeasurePlanner(const Settings& settings, const Report& report) {
  if (settings.planner_peer.empty()) return Report::Note("no --planner-peer");
  const std::vector<GraphInput> inputs = ReadGraphs(settings);
  if (inputs.empty()) return Report::Note("no --graphs");
  std::vector<PlainGraph> graphs;
  Sample all{.other = PeerMicroseconds(settings.planner_peer, inputs), .size = 0};
  for (const GraphInput& input : inputs) {
    graphs.emplace_back(input.probe.graph);
    all.size += input.blocks();
  }
  const auto compare = [&](const char* title, auto planner, std::optional<double> goal) {
    all.ours = CpuMicroseconds([&] {
      for (const PlainGraph& graph : graphs) Unwrap(planner.Run(graph.view()));
    });
    report.Print({title, "us/block", Summary::kTotal, Ratio::kAdvantage, goal, {all}});
  };
  compare("plans / peer", Planner(), 2);
  compare("statement lists / peer", StatementPlanner(), std::nullopt);
}

}  // namespace spvs::tools::bench
