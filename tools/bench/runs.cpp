// Compiles and runs probes on a device, all in this process: a GPU's driver is slow to start.

#include <algorithm>
#include <limits>
#include <map>

#include "bench/inputs.h"
#include "bench/sections.h"
#include "common/failure.h"
#include "gpu/compute.h"
#include "probe/form.h"

namespace spvs::tools::bench {
namespace {

using probe::Lowering;

struct Cost {
  double compile_ms = 0;
  double divergent_ms = 0;
  double alike_ms = 0;
};

// The best of a few dispatches. A time counts only if the results are right.
double TimeDispatch(const gpu::ComputeProgram& program, const probe::Probe& probe, const Words& inputs) {
  constexpr int kDispatches = 3;
  constexpr size_t kChecked = 256;
  const Words expected = probe::Expected(probe, std::span(inputs).first(kChecked));
  double best = std::numeric_limits<double>::infinity();
  for (int i = 0; i < kDispatches; ++i) {
    Words cells = inputs;
    best = std::min(best, program.Run(cells, static_cast<uint32_t>(cells.size() / probe::kWorkgroupSize)));
    if (!std::equal(expected.begin(), expected.end(), cells.begin())) throw Failure("wrong results");
  }
  return best;
}

class Runner {
 public:
  explicit Runner(const Settings& settings) : device_({.device = settings.device}) {}

  const gpu::Device& device() const { return device_; }

  Cost Measure(const probe::Probe& probe, Lowering lowering) const {
    const gpu::ComputeProgram program(device_, probe::Lower(probe, {.lowering = lowering}));
    try {
      return {program.compile_ms(), TimeDispatch(program, probe, divergent_),
              TimeDispatch(program, probe, alike_)};
    } catch (const Failure& failure) {
      throw Failure("{} in the {} form", failure.what(), probe::NameOf(lowering));
    }
  }

 private:
  const gpu::Device device_;
  // Enough to fill a large GPU many times over.
  const uint32_t invocations_ = device_.info().is_lavapipe ? 1U << 12 : 1U << 21;
  const Words divergent_ = probe::CountingInputs(invocations_);
  const Words alike_ = probe::CountingInputs(invocations_, probe::kWorkgroupSize);
};

// Only real graphs have goals.
void CompareForms(const Runner& runner, const std::string& set, const std::vector<GraphInput>& inputs,
                  bool with_goals, const Report& report) {
  struct Row {
    Lowering other;
    double Cost::* figure;
    Comparison comparison;
  };
  std::vector<Row> rows;
  const auto add_row = [&](Lowering other, double Cost::* figure, const char* name,
                           std::optional<double> goal) {
    rows.push_back({other,
                    figure,
                    {.title = fmt::format("{} / {}, {}", set, probe::NameOf(other), name),
                     .unit = "ms",
                     .goal = with_goals ? goal : std::nullopt}});
  };
  add_row(Lowering::kDispatcher, &Cost::divergent_ms, "divergent run", 3);
  add_row(Lowering::kDispatcher, &Cost::alike_ms, "lanes alike", {});
  add_row(Lowering::kDispatcher, &Cost::compile_ms, "compile", {});
  add_row(Lowering::kFallThrough, &Cost::divergent_ms, "divergent run", {});
  add_row(Lowering::kFallThrough, &Cost::alike_ms, "lanes alike", {});
  add_row(Lowering::kFallThrough, &Cost::compile_ms, "compile", 1.3);

  for (const GraphInput& input : inputs) {
    try {
      const Cost ours = runner.Measure(input.probe, Lowering::kStructurizer);
      std::map<Lowering, Cost> others;
      for (Row& row : rows) {
        if (!others.contains(row.other)) others[row.other] = runner.Measure(input.probe, row.other);
        row.comparison.samples.push_back({input.name, ours.*row.figure, others[row.other].*row.figure});
      }
    } catch (const Failure& failure) {
      Report::Note(fmt::format("{}: {}", input.name, failure.what()));
    }
  }
  for (const Row& row : rows) report.Print(row.comparison);
}

}  // namespace

void MeasureRuns(const Settings& settings, const Report& report) {
  const Runner runner(settings);
  const gpu::DeviceInfo& info = runner.device().info();
  Report::Note(fmt::format("{}, {} {}", info.name, info.driver, info.driver_version));
  if (info.compile_only || !runner.device().has_timestamps())
    return Report::Note("this device cannot time a run");
  // The first compile also loads the compiler.
  runner.Measure({.graph = {{}}}, Lowering::kDispatcher);
  CompareForms(runner, "graphs", ReadGraphs(settings, kMinDriverBlocks), true, report);
  CompareForms(runner, "generated", GenerateGraphs(settings), false, report);
}

}  // namespace spvs::tools::bench
