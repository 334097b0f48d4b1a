// Compiles and runs probes on a device, all in this process: a GPU's driver is slow to start.

#include <algorithm>
#include <array>

#include "bench/inputs.h"
#include "bench/sections.h"
#include "gpu/compute.h"
#include "io/failure.h"
#include "probe/form.h"

namespace spvs::tools::bench {
namespace {

using probe::Lowering;

constexpr size_t kForms = 3;
constexpr std::array<Lowering, kForms> kLowerings = {Lowering::kStructurizer, Lowering::kDispatcher,
                                                     Lowering::kFallThrough};

using Times = std::array<double, kForms>;  // In the order of kLowerings.

class Runner {
 public:
  explicit Runner(const Settings& settings) : device_({.device = settings.device}) {}

  const gpu::Device& device() const { return device_; }

  struct Costs {
    std::vector<Times> compile, divergent, alike;  // For each round.
  };

  Costs Measure(const probe::Probe& probe) const {
    std::vector<gpu::ComputeProgram> programs;
    Times compile{};
    for (size_t form = 0; form < kForms; ++form) {
      programs.emplace_back(device_, probe::Lower(probe, {.lowering = kLowerings[form]}));
      compile[form] = programs.back().compile_ms();
    }
    return {{compile}, TakeTurns(programs, probe, divergent_), TakeTurns(programs, probe, alike_)};
  }

 private:
  // A GPU's clock moves by a factor of five with its load, so only times of one round can be compared. A time
  // counts only if the results are right.
  static std::vector<Times> TakeTurns(std::span<const gpu::ComputeProgram> programs,
                                      const probe::Probe& probe, const Words& inputs) {
    constexpr size_t kRounds = 3, kChecked = 256;
    const Words expected = probe::Expected(probe, std::span(inputs).first(kChecked));
    std::vector<Times> rounds(kRounds);
    for (Times& round : rounds) {
      for (size_t form = 0; form < kForms; ++form) {
        Words cells = inputs;
        round[form] = programs[form].Run(cells, static_cast<uint32_t>(cells.size() / probe::kWorkgroupSize));
        if (!std::equal(expected.begin(), expected.end(), cells.begin()))
          throw Failure("wrong results in the {} form", probe::NameOf(kLowerings[form]));
      }
    }
    return rounds;
  }

  const gpu::Device device_;
  // Enough to fill a large GPU several times over.
  const uint32_t invocations_ = device_.info().is_lavapipe ? 1U << 12 : 1U << 20;
  const Words divergent_ = probe::CountingInputs(invocations_);
  const Words alike_ = probe::CountingInputs(invocations_, probe::kWorkgroupSize);
};

Sample SampleOf(const std::string& input, const std::vector<Times>& rounds, size_t form) {
  std::vector<Sample> samples;
  samples.reserve(rounds.size());
  for (const Times& round : rounds) samples.push_back({input, round[0], round[form]});
  return MedianRound(std::move(samples));
}

// Real graphs have goals, and so has the family that is hardest on divergent lanes.
void CompareForms(const Runner& runner, const std::string& set, const std::vector<GraphInput>& inputs,
                  bool with_goals, const Report& report) {
  using Figure = std::vector<Times> Runner::Costs::*;
  struct Row {
    size_t form;
    Figure figure;
    Comparison comparison;
  };
  std::vector<Row> rows;
  const auto add_row = [&](size_t form, Figure figure, const char* name, bool has_goal, double goal) {
    rows.push_back({form,
                    figure,
                    {.title = fmt::format("{} / {}, {}", set, probe::NameOf(kLowerings[form]), name),
                     .unit = "ms",
                     .goal = with_goals && has_goal ? std::optional(goal) : std::nullopt}});
  };
  for (size_t form = 1; form < kForms; ++form) {
    add_row(form, &Runner::Costs::divergent, "divergent run", kLowerings[form] == Lowering::kDispatcher, 4);
    add_row(form, &Runner::Costs::alike, "lanes alike", false, 0);
    add_row(form, &Runner::Costs::compile, "compile", kLowerings[form] == Lowering::kDispatcher, 1);
  }

  for (const GraphInput& input : inputs) {
    try {
      const Runner::Costs costs = runner.Measure(input.probe);
      for (Row& row : rows)
        row.comparison.samples.push_back(SampleOf(input.name, costs.*row.figure, row.form));
    } catch (const Failure& failure) {
      Report::Note(fmt::format("{}: {}", input.name, failure.what()));
    }
  }
  for (const Row& row : rows) report.Print(row.comparison);
  for (const Sample& sample : rows.front().comparison.samples) {
    if (with_goals || sample.input != "nest") continue;
    report.Print({.title = "nest / dispatcher, divergent run", .unit = "ms", .goal = 1, .samples = {sample}});
  }
}

}  // namespace

void MeasureRuns(const Settings& settings, const Report& report) {
  const Runner runner(settings);
  const gpu::DeviceInfo& info = runner.device().info();
  Report::NoteDriver(info.name, info.driver, info.driver_version);
  if (info.compile_only || !runner.device().has_timestamps())
    return Report::Note("this device cannot time a run");
  // The first compile also loads the compiler.
  runner.Measure({.graph = {{}}});
  CompareForms(runner, "graphs", Spread(settings, ReadGraphs(settings, kMinDriverBlocks)), true, report);
  CompareForms(runner, "generated", GenerateGraphs(settings), false, report);
}

}  // namespace spvs::tools::bench
