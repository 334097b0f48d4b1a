#include <algorithm>

#include "driver-fuzz/commands.h"
#include "driver-fuzz/console.h"
#include "driver-fuzz/folder.h"
#include "driver-fuzz/ledger.h"
#include "io/failure.h"

namespace spvs::tools::fuzz {
namespace {

// How often a cost must stand out again, each time in new workers, before it is a finding.
constexpr int kCostConfirmations = 2;

class Campaign {
 public:
  explicit Campaign(const RunOptions& options)
      : options_(options),
        deadline_(options.seconds),
        driver_(options.driver, deadline_),
        ledger_(options, driver_, deadline_) {}

  ExitStatus Run() {
    const gpu::DeviceInfo& device = driver_.info();
    CaseOptions cases = options_.cases;
    cases.fragment &= device.graphics;
    cases.ballot_lanes = device.maximal_reconvergence ? device.ballot_lanes : 0;
    Say(fmt::format("Seed {} on {}{}", cases.seed, Describe(device),
                    cases.ballot_lanes ? ", with ballots" : ""));
    try {
      for (; cases_run_ != options_.case_count; ++cases_run_) {
        ShowProgress(Totals());
        RunCase(MakeCase(cases, cases.first_case + cases_run_));
      }
    } catch (const Stopped&) {
      if (shaders_run_ == 0 && ledger_.CountFindings() == 0) throw;
    } catch (const Failure& failure) {
      if (ledger_.CountFindings() == 0) throw;
      Say(fmt::format("The campaign cannot go on: {}", failure.what()));
    }
    Say(Totals());
    ledger_.PrintSummary();
    return ledger_.CountFindings() ? kFaultShown : kClean;
  }

 private:
  struct Passed {
    Specimen specimen;
    Outcome outcome;
  };

  std::string Totals() const {
    const double seconds = deadline_.Elapsed();
    return fmt::format("{:.0f} s, {} ({:.1f}/s), {}, {} in {}", seconds, Counted(cases_run_, "case"),
                       cases_run_ / seconds, Counted(shaders_run_, "shader"),
                       Counted(ledger_.CountFindings(), "finding"), Counted(ledger_.CountGroups(), "group"));
  }

  void RunCase(const Case& current) {
    std::vector<Passed> passed;
    for (const probe::Form& form : current.forms) {
      deadline_.Poll();
      Specimen specimen{current.probe, form, current.inputs};
      std::optional<Fault> fault;
      if (PrepareOrBlame(specimen, fault)) {
        Outcome outcome = driver_.Run(JobFor(specimen));
        ++shaders_run_;
        fault = Judge(specimen, outcome);
        if (!fault) passed.push_back({specimen, std::move(outcome)});
      }
      if (fault) ledger_.Record({current.name, current.family, specimen, std::nullopt, *fault});
    }
    for (const Symptom symptom : {Symptom::kSlowCompile, Symptom::kHighMemory}) {
      CompareCosts(current, passed, symptom);
    }
  }

  // Measures each form against the median of the others.
  void CompareCosts(const Case& current, std::vector<Passed>& forms, Symptom symptom) {
    if (forms.size() < 2) return;
    std::ranges::sort(forms, {}, [&](const Passed& form) { return CostOf(symptom, form.outcome); });
    const size_t median = (forms.size() - 2) / 2;
    for (const Passed& form : std::span(forms).subspan(median + 1)) {
      const std::optional<Fault> fault =
          JudgeCost(symptom, form.outcome, forms[median].outcome, kFindingRatio);
      if (!fault) continue;
      Finding finding{current.name, current.family, form.specimen, forms[median].specimen, *fault};
      if (Confirm(finding)) ledger_.Record(std::move(finding));
    }
  }

  bool Confirm(const Finding& finding) {
    for (int i = 0; i < kCostConfirmations; ++i) {
      const std::optional<Fault> again = Observe(driver_, finding);
      if (!again || !again->Resembles(finding.fault)) return false;
    }
    return true;
  }

  const RunOptions& options_;
  const Deadline deadline_;
  Driver driver_;
  Ledger ledger_;
  uint32_t cases_run_ = 0;
  size_t shaders_run_ = 0;
};

}  // namespace

ExitStatus RunCampaign(const RunOptions& options) {
  MakeOutputFolder(options.output);  // Better to fail now than at the first finding, hours from now.
  return Campaign(options).Run();
}

}  // namespace spvs::tools::fuzz
