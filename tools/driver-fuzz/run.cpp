#include <algorithm>
#include <atomic>
#include <functional>
#include <mutex>
#include <set>
#include <thread>

#include "driver-fuzz/commands.h"
#include "driver-fuzz/console.h"
#include "driver-fuzz/folder.h"
#include "driver-fuzz/ledger.h"
#include "driver-fuzz/summary.h"
#include "driver-fuzz/through.h"
#include "io/failure.h"

namespace spvs::tools::fuzz {
namespace {

// How often a cost must stand out again, each time in new workers, before it is a finding.
constexpr int kCostConfirmations = 2;

constexpr double kSecondsBetweenSummaries = 2;

// Hands the cases out to the threads in order, and knows where a later run must go on.
class CaseQueue {
 public:
  CaseQueue(uint32_t first, std::optional<uint32_t> count) : first_(first), count_(count) {}

  std::optional<uint32_t> Take() {
    const std::scoped_lock lock(mutex_);
    if (taken_ == count_) return std::nullopt;
    return *in_hand_.insert(first_ + taken_++).first;
  }

  void Finish(uint32_t index) {
    const std::scoped_lock lock(mutex_);
    in_hand_.erase(index);
  }

  uint32_t CountFinished() const {
    const std::scoped_lock lock(mutex_);
    return taken_ - static_cast<uint32_t>(in_hand_.size());
  }

  uint32_t FirstUnfinished() const {
    const std::scoped_lock lock(mutex_);
    return in_hand_.empty() ? first_ + taken_ : *in_hand_.begin();
  }

 private:
  const uint32_t first_;
  const std::optional<uint32_t> count_;
  mutable std::mutex mutex_;
  uint32_t taken_ = 0;
  std::set<uint32_t> in_hand_;
};

class Campaign {
 public:
  explicit Campaign(const RunOptions& options)
      : options_(options),
        deadline_(options.seconds),
        first_driver_(options.driver, deadline_),
        device_(first_driver_.info()),
        ledger_(options, first_driver_),
        cases_(options.cases),
        queue_(options.cases.first_case, options.case_count) {
    if (options.jobs > 1 && device_.hardware && !device_.compile_only) {
      throw Failure("{} is hardware, which runs one shader at a time: --jobs needs --compile-only",
                    device_.name);
    }
    cases_.fragment &= device_.graphics;
    cases_.abilities = AbilitiesOf(device_);
    // A tool may move merge blocks, and what a ballot should count depends on those.
    cases_.ballot_lanes = device_.maximal_reconvergence && !TestsTool() ? device_.ballot_lanes : 0;
    if (TestsTool()) CheckTool(first_driver_, probe::Stage::kCompute);
    if (TestsTool() && cases_.fragment) CheckTool(first_driver_, probe::Stage::kFragment);
  }

  ExitStatus Run() {
    Say(fmt::format("Seed {} on {}{}", cases_.seed, Describe(device_),
                    cases_.ballot_lanes ? ", with ballots" : ""));
    {
      std::vector<std::jthread> threads;
      for (uint32_t i = 1; i < options_.jobs; ++i)
        threads.emplace_back([this] { KeepEnding([this] { WorkWithNewDriver(); }); });
      KeepEnding([this] { Work(first_driver_); });
    }
    return Conclude();
  }

 private:
  struct Passed {
    Specimen specimen;
    Outcome outcome;
  };

  bool TestsTool() const { return !options_.driver.through.empty(); }

  // A known fault only costs time, unless the user has asked for the family that shows it.
  bool Skips(const Specimen& specimen) const {
    return cases_.families.empty() && device_.is_lavapipe && MayOverflowLavapipe(specimen);
  }

  // Whatever ends one thread ends the others, once their jobs are done.
  void KeepEnding(const std::function<void()>& work) {
    try {
      return work();
    } catch (const Stopped&) {
      stopped_ = true;
    } catch (const std::exception& error) {
      const std::scoped_lock lock(mutex_);
      if (error_.empty()) error_ = error.what();
    }
    deadline_.Expire();
  }

  void WorkWithNewDriver() {
    DriverOptions driver_options = options_.driver;
    if (device_.compile_only) driver_options.purpose = Purpose::kCompileOnly;
    Driver driver(driver_options, deadline_);
    Work(driver);
  }

  void Work(Driver& driver) {
    while (const std::optional<uint32_t> index = queue_.Take()) {
      Report();
      const Case current = MakeCase(cases_, *index);
      try {
        RunCase(driver, current);
      } catch (const Harmed& harmed) {
        ledger_.RecordHarm(driver,
                           {current.name, current.family, harmed.specimen, std::nullopt, harmed.fault});
      }
      queue_.Finish(*index);
      if (!driver.harmed()) continue;
      harmful_case_ = index;
      break;
    }
    driver.Refresh();
  }

  Summary Summarize(std::string state) const {
    return {.position = {cases_.seed, queue_.FirstUnfinished()},
            .device = device_,
            .through = options_.driver.through,
            .state = std::move(state),
            .error = error_,
            .seconds = deadline_.Elapsed(),
            .cases = queue_.CountFinished(),
            .shaders = shaders_run_,
            .not_run = shaders_not_run_,
            .groups = ledger_.Groups()};
  }

  void Report() {
    const std::scoped_lock lock(mutex_);
    const Summary summary = Summarize("running");
    ShowProgress(summary.Totals());
    if (summary.seconds < next_summary_) return;
    WriteSummary(options_.output, summary);
    next_summary_ = summary.seconds + kSecondsBetweenSummaries;
  }

  ExitStatus Conclude() const {
    const Summary summary = Summarize(harmful_case_     ? "device-harmed"
                                      : !error_.empty() ? "failed"
                                      : stopped_        ? "stopped"
                                                        : "done");
    WriteSummary(options_.output, summary);
    if (summary.CountFindings() == 0 && !error_.empty()) throw Failure("{}", error_);
    if (summary.CountFindings() == 0 && summary.shaders == 0 && stopped_) throw Stopped{};
    if (!error_.empty()) Say("The campaign cannot go on: " + error_);
    if (harmful_case_) Say("The campaign stops here, because the device hung or was lost.");
    if (first_driver_.halted() && harmful_case_) {
      Say(
          fmt::format("Shrinking would repeat that many times. To do it, run with --seed {} --first-case {} "
                      "--cases 1 --shrink-losses",
                      cases_.seed, *harmful_case_));
    }
    if (summary.not_run != 0) {
      Say(fmt::format("The interpreter could not run {}, which were only validated.",
                      Counted(summary.not_run, "shader")));
    }
    Say(summary.Totals());
    summary.PrintGroups();
    return summary.CountFindings() ? kFaultShown : kClean;
  }

  void RunCase(Driver& driver, const Case& current) {
    std::vector<Passed> passed;
    for (const probe::Form& form : current.forms) {
      deadline_.Poll();
      Specimen specimen{current.probe, form, current.inputs};
      std::optional<Fault> fault;
      if (PrepareOrBlame(specimen, fault) && !Skips(specimen)) {
        Verdict verdict = Examine(driver, specimen);
        ++shaders_run_;
        shaders_not_run_ += !verdict.outcome.reply.not_run.empty();
        fault = std::move(verdict.fault);
        if (!fault && !TestsTool()) passed.push_back({specimen, std::move(verdict.outcome)});
      }
      if (fault) ledger_.Record(driver, {current.name, current.family, specimen, std::nullopt, *fault});
      if (driver.harmed()) return;
    }
    for (const Symptom symptom : {Symptom::kSlowCompile, Symptom::kHighMemory}) {
      CompareCosts(driver, current, passed, symptom);
    }
  }

  // Measures each form against the median of the others.
  void CompareCosts(Driver& driver, const Case& current, std::vector<Passed>& forms, Symptom symptom) {
    if (forms.size() < 2) return;
    std::ranges::sort(forms, {}, [&](const Passed& form) { return CostOf(symptom, form.outcome); });
    const size_t median = (forms.size() - 2) / 2;
    for (const Passed& form : std::span(forms).subspan(median + 1)) {
      const std::optional<Fault> fault =
          JudgeCost(symptom, form.outcome, forms[median].outcome, kFindingRatio);
      if (!fault) continue;
      Finding finding{current.name, current.family, form.specimen, forms[median].specimen, *fault};
      if (Confirm(driver, finding)) ledger_.Record(driver, std::move(finding));
    }
  }

  static bool Confirm(Driver& driver, const Finding& finding) {
    for (int i = 0; i < kCostConfirmations; ++i) {
      const std::optional<Fault> again = Observe(driver, finding);
      if (!again || !again->Resembles(finding.fault)) return false;
    }
    return true;
  }

  const RunOptions& options_;
  Deadline deadline_;
  Driver first_driver_;
  const gpu::DeviceInfo device_;
  Ledger ledger_;
  CaseOptions cases_;
  CaseQueue queue_;
  std::atomic<size_t> shaders_run_ = 0;
  std::atomic<size_t> shaders_not_run_ = 0;
  std::atomic<bool> stopped_ = false;
  std::optional<uint32_t> harmful_case_;  // Hardware has only one thread.
  std::mutex mutex_;                      // For the members below.
  std::string error_;
  double next_summary_ = 0;
};

}  // namespace

ExitStatus RunCampaign(RunOptions options) {
  MakeOutputFolder(options.output);  // Better to fail now than at the first finding, hours from now.
  if (const auto position = options.resume ? ReadPosition(options.output) : std::nullopt) {
    options.cases.seed = position->seed;
    options.cases.first_case = position->next_case;
  }
  return Campaign(options).Run();
}

}  // namespace spvs::tools::fuzz
