#include "driver-fuzz/judge.h"

#include <algorithm>

#include "driver-fuzz/through.h"
#include "io/failure.h"
#include "probe/interpreter.h"
#include "probe/program/traits.h"

namespace spvs::tools::fuzz {
namespace {

// Below these, a ratio is noise, or of no consequence.
constexpr double kNegligibleMs = 25;
constexpr double kNegligibleMb = 8;

constexpr uint32_t kLavapipeMaxDepth = 80;

std::optional<Fault> CompareResults(const Specimen& specimen, const std::vector<uint32_t>& actual) {
  const std::vector<uint32_t>& expected = specimen.expected;
  std::vector<size_t> wrong;
  for (size_t i = 0; i < actual.size(); ++i) {
    if (actual[i] != expected.at(i)) wrong.push_back(i);
  }
  if (wrong.empty()) return std::nullopt;
  const size_t first = wrong.front();
  return Fault{
      .description = fmt::format("{} of {} results are wrong: input {} gives {}, not {}", wrong.size(),
                                 actual.size(), specimen.inputs[first], actual[first], expected[first]),
      .actual = actual};
}

// A tool can make a loop endless or an access wild, and a GPU must not be the one to find that out.
std::optional<Fault> FlawInRunning(const std::vector<uint32_t>& module, const std::vector<uint32_t>& inputs) {
  try {
    probe::Interpret(module, inputs);
    return std::nullopt;
  } catch (const probe::Unsupported&) {
    return std::nullopt;
  } catch (const Failure& flaw) {
    return Fault{.symptom = Symptom::kError,
                 .cause = GistOf(flaw.what()),
                 .description = flaw.what(),
                 .tool_output = module};
  }
}

}  // namespace

bool PrepareOrBlame(Specimen& specimen, std::optional<Fault>& fault) {
  try {
    return specimen.Prepare();
  } catch (const Failure& failure) {
    fault = {Symptom::kOurFault, "", fmt::format("not the driver's fault, but ours: {}", failure.what())};
    return false;
  }
}

Fault FaultOfEnding(const Ending& ending, std::string_view who) {
  if (ending.kind == Ending::Kind::kHung)
    return {Symptom::kHang, "", fmt::format("the {} passed the time cap", who)};
  if (ending.kind == Ending::Kind::kOutOfMemory) {
    return {Symptom::kOutOfMemory, "", fmt::format("the {} passed the memory cap", who)};
  }
  return {Symptom::kCrash, ending.Name(), fmt::format("the {} ended with {}", who, ending.Name())};
}

Job JobFor(const Specimen& specimen) {
  return {.module = specimen.module,
          .stage = specimen.probe.stage,
          .workgroup_size = specimen.probe.workgroup_size(),
          .full_subgroups = specimen.probe.ballot_lanes != 0,
          .inputs = specimen.inputs};
}

std::optional<Fault> Judge(const Specimen& specimen, const Outcome& outcome) {
  std::optional<Fault> fault;
  if (outcome.ending) {
    fault = FaultOfEnding(*outcome.ending, "driver");
  } else if (!outcome.reply.error.empty()) {
    fault = {Symptom::kError, "", outcome.reply.error};
  } else {
    fault = CompareResults(specimen, outcome.reply.results);
  }
  if (fault) fault->output = outcome.output;
  return fault;
}

Verdict Examine(Driver& driver, const Specimen& specimen) {
  const auto run = [&](const std::vector<uint32_t>& tool_output) {
    Job job = JobFor(specimen);
    if (!tool_output.empty()) job.module = tool_output;
    Verdict verdict{driver.Run(std::move(job))};
    verdict.fault = Judge(specimen, verdict.outcome);
    if (verdict.fault) verdict.fault->tool_output = tool_output;
    if (driver.halted()) throw Harmed{specimen, *verdict.fault};
    return verdict;
  };
  if (driver.options().through.empty()) return run({});

  const auto made = RunTool(driver.options(), JobFor(specimen), driver.deadline());
  if (!made) return {.fault = made.error()};
  const bool spares_device = driver.info().hardware && !driver.info().compile_only;
  if (const auto flaw = spares_device ? FlawInRunning(*made, specimen.inputs) : std::nullopt)
    return {.fault = flaw};
  Verdict verdict = run(*made);
  // What the driver gets wrong without the tool's help says nothing about the tool.
  if (verdict.fault && !verdict.outcome.harmful && run({}).fault) verdict.fault.reset();
  // The interpreter tells what is wrong with a module, and shrinking must not trade that for something else.
  if (verdict.fault && verdict.fault->symptom == Symptom::kError)
    verdict.fault->cause = GistOf(verdict.fault->description);
  return verdict;
}

void RequireRun(const Outcome& outcome) {
  if (!outcome.reply.not_run.empty())
    throw Failure("{}, so the module needs a driver", outcome.reply.not_run);
}

double CostOf(Symptom symptom, const Outcome& outcome) {
  return symptom == Symptom::kSlowCompile ? outcome.reply.compile_ms : outcome.memory_mb;
}

std::optional<Fault> JudgeCost(Symptom symptom, const Outcome& outcome, const Outcome& baseline,
                               double ratio) {
  const bool is_time = symptom == Symptom::kSlowCompile;
  const double cost = CostOf(symptom, outcome);
  const double usual = CostOf(symptom, baseline);
  if (cost < ratio * std::max(usual, is_time ? kNegligibleMs : kNegligibleMb)) return std::nullopt;
  return Fault{symptom, "",
               fmt::format("compiling takes {0:.0f} {2}, against {1:.0f} {2} for an equivalent form", cost,
                           usual, is_time ? "ms" : "MB")};
}

std::optional<Fault> Observe(Driver& driver, const Finding& finding, double ratio) {
  const auto run = [&](const Specimen& specimen) {
    if (finding.baseline) driver.Refresh();
    return Examine(driver, specimen);
  };
  const auto [outcome, fault] = run(finding.specimen);
  if (!finding.baseline || outcome.Failed()) return fault;
  // What is not far above nothing is far above no baseline.
  if (!JudgeCost(finding.fault.symptom, outcome, {}, ratio)) return std::nullopt;
  const auto [baseline, baseline_fault] = run(*finding.baseline);
  if (baseline.Failed()) return baseline_fault;
  return JudgeCost(finding.fault.symptom, outcome, baseline, ratio);
}

// Lavapipe 26 also fails on some shallow dispatchers once they pass 80 cases, as if those nested.
bool MayOverflowLavapipe(const Specimen& specimen) {
  const size_t cases = IsDispatcher(specimen.form.lowering) ? specimen.probe.graph.size() : 0;
  return specimen.depth + cases > kLavapipeMaxDepth;
}

bool IsGroupedByCause(const Fault& fault) {
  return !fault.cause.empty() &&
         (fault.symptom == Symptom::kError || fault.symptom == Symptom::kInvalidOutput);
}

std::string GroupOf(const Finding& finding, const gpu::DeviceInfo& device) {
  const Specimen& specimen = finding.specimen;
  const Fault& fault = finding.fault;
  const bool misbehaves = fault.symptom == Symptom::kWrongResult || fault.symptom == Symptom::kHang;
  if (device.is_lavapipe && misbehaves && fault.cause.empty() && MayOverflowLavapipe(specimen)) {
    return std::string(kLavapipeNestingGroup);
  }
  std::string group(NameOf(fault.symptom));
  const auto add = [&](bool applies, std::string_view word) {
    group += applies ? fmt::format("-{}", word) : "";
  };
  add(!fault.cause.empty(), fault.cause);
  // Finding out which details matter takes many runs, which costly faults cannot afford each time.
  const bool detailed = !fault.IsCostly() && !finding.intermittent;
  if (specimen.probe.program) {
    add(true, "program");
    if (detailed && !IsGroupedByCause(fault)) {
      add(true, probe::program::TraitOf(*specimen.probe.program));
      add(specimen.form.lowering != probe::Lowering::kDirect, NameOf(specimen.form.lowering));
      add(specimen.form.shuffled, "shuffled");
    }
  } else {
    add(true, detailed ? NameOf(specimen.form) : std::string(NameOf(specimen.form.lowering)));
    add(detailed && specimen.probe.stage == probe::Stage::kFragment, "fragment");
    add(detailed && specimen.probe.ballot_lanes != 0, "ballots");
    add(detailed && specimen.probe.live_values != 0, "live-values");
  }
  add(finding.intermittent, "intermittent");
  return group;
}

}  // namespace spvs::tools::fuzz
