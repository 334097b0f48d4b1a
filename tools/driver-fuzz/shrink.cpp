#include "driver-fuzz/shrink.h"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "driver-fuzz/console.h"
#include "driver-fuzz/minimize.h"
#include "probe/program/edits.h"
#include "probe/program/rules.h"

namespace spvs::tools::fuzz {
namespace {

using probe::Graph;
using probe::program::Edit;
using Step = Reduction<Finding>;

// Effort is counted in blocks compiled. Running out of it is Exhausted.
constexpr size_t kEffort = 12'000;
constexpr size_t kEffortOfCostlyFault = 600;
struct Exhausted {};

size_t CountEdges(const Graph& graph) {
  size_t edges = 0;
  for (const auto& successors : graph) edges += successors.size();
  return edges;
}

// Whoever went to one of the blocks goes on where it would have left by its way out.
void SkipBlocks(Graph& graph, size_t begin, size_t end) {
  const Graph source = graph;
  const std::vector<uint32_t> ways_out = probe::WaysOut(source);
  for (auto& successors : graph) {
    for (uint32_t& to : successors) {
      while (to >= begin && to < end && !source[to].empty()) to = source[to][ways_out[to]];
    }
  }
}

// Whoever went to one of the blocks gets all its successors.
void ContractBlocks(Graph& graph, size_t begin, size_t end) {
  for (auto block = static_cast<uint32_t>(begin); block < end; ++block) {
    std::vector<uint32_t> heirs = graph[block];
    std::erase(heirs, block);
    for (auto& successors : graph) {
      const auto at = std::ranges::find(successors, block);
      if (at != successors.end()) successors.insert(successors.erase(at), heirs.begin(), heirs.end());
      for (auto it = successors.begin(); it != successors.end(); ++it) {
        successors.erase(std::remove(it + 1, successors.end(), *it), successors.end());
      }
    }
  }
}

void ReturnEarly(Graph& graph, size_t begin, size_t end) {
  for (size_t block = begin; block < end; ++block) graph[block].clear();
}

void RemoveEdges(Graph& graph, size_t begin, size_t end) {
  size_t edge = 0;
  for (auto& successors : graph) {
    for (const uint32_t to : std::exchange(successors, {})) {
      if (edge < begin || edge >= end) successors.push_back(to);
      ++edge;
    }
  }
}

Step GraphStep(size_t (*count)(const Graph&), void (*edit)(Graph&, size_t, size_t)) {
  const auto apply = [edit](const Finding& finding, size_t begin, size_t end) -> std::optional<Finding> {
    const Graph& before = finding.specimen.probe.graph;
    Graph after = before;
    edit(after, begin, end);
    after = probe::Tidy(std::move(after));
    const bool smaller =
        std::pair(after.size(), CountEdges(after)) < std::pair(before.size(), CountEdges(before));
    if (!smaller || std::ranges::count(probe::DistancesToReturn(after), probe::kNeverReturns)) {
      return std::nullopt;
    }
    Finding candidate = finding;
    candidate.specimen.probe.graph = std::move(after);
    return candidate;
  };
  return {[count](const Finding& finding) { return count(finding.specimen.probe.graph); }, apply};
}

Step ProgramStep(Edit edit) {
  return {
      [edit](const Finding& finding) { return CountPlaces(*finding.specimen.probe.program, edit); },
      [edit](const Finding& finding, size_t begin, size_t end) {
        return Edited(finding.specimen.probe, edit, begin, end).transform([&](const probe::Probe& edited) {
          Finding candidate = finding;
          candidate.specimen.probe = edited;
          return candidate;
        });
      }};
}

// `edit` says whether it changed anything.
Step SingleStep(bool (*edit)(Specimen&)) {
  return {[](const Finding&) -> size_t { return 1; },
          [edit](Finding finding, size_t, size_t) {
            const probe::Probe& probe = finding.specimen.probe;
            const bool changed =
                edit(finding.specimen) && !(probe.program && probe::program::FindFlaw(probe));
            return changed ? std::optional(std::move(finding)) : std::nullopt;
          }};
}

template <typename T>
bool Reset(T& value) {
  return std::exchange(value, T{}) != T{};
}

std::vector<Step> FormSteps() {
  return {SingleStep([](Specimen& specimen) { return Reset(specimen.probe.live_values); }),
          SingleStep([](Specimen& specimen) { return Reset(specimen.probe.ballot_lanes); }),
          SingleStep([](Specimen& specimen) { return Reset(specimen.probe.stage); }),
          SingleStep([](Specimen& specimen) { return Reset(specimen.form.wrappers); }),
          SingleStep([](Specimen& specimen) { return Reset(specimen.form.shuffled); }),
          SingleStep([](Specimen& specimen) { return Reset(specimen.form.values); })};
}

std::vector<Step> StatementSteps() {
  const auto make_direct = [](Specimen& specimen) {
    return std::exchange(specimen.form.lowering, probe::Lowering::kDirect) != probe::Lowering::kDirect;
  };
  std::vector<Step> steps = FormSteps();
  steps.push_back(SingleStep(make_direct));
  for (uint32_t level = 0; level <= probe::program::kLastLevel; ++level) {
    steps.push_back(ProgramStep({Edit::kRemove, level}));
  }
  steps.push_back(ProgramStep({Edit::kUnwrap}));
  return steps;
}

std::vector<Step> ProgramSteps() {
  std::vector<Step> steps = StatementSteps();
  steps.insert(steps.end(), {ProgramStep({Edit::kSimplifyExpression}), ProgramStep({Edit::kSimplifyNumber})});
  return steps;
}

std::vector<Step> GraphSteps() {
  const auto count_blocks = [](const Graph& graph) { return graph.size(); };
  std::vector<Step> steps = FormSteps();
  steps.insert(steps.end(), {GraphStep(count_blocks, SkipBlocks), GraphStep(CountEdges, RemoveEdges),
                             GraphStep(count_blocks, ContractBlocks), GraphStep(count_blocks, ReturnEarly)});
  steps.push_back(SingleStep([](Specimen& specimen) { return (specimen.probe.live_values /= 2) != 0; }));
  return steps;
}

// Keeps one workgroup: the first with a wrong result, if there is one.
std::optional<Finding> WithFewerInputs(Finding finding) {
  std::vector<uint32_t>& inputs = finding.specimen.inputs;
  if (inputs.size() <= probe::kWorkgroupSize) return std::nullopt;
  const std::vector<uint32_t>& actual = finding.fault.actual;
  const auto wrong = std::ranges::mismatch(actual, finding.specimen.expected).in1 - actual.begin();
  const auto first = inputs.begin() + wrong / probe::kWorkgroupSize * probe::kWorkgroupSize;
  inputs = {first, first + probe::kWorkgroupSize};
  return finding;
}

class Shrinker {
 public:
  Shrinker(Driver& driver, const Deadline& deadline) : driver_(driver), deadline_(deadline) {}

  void Run(Finding& finding, const std::vector<Step>& steps) {
    try {
      Minimize(finding, steps, [&](Finding& candidate) {
        if (effort_ > kEffort) throw Exhausted{};
        ShowProgress(fmt::format("{:.0f} s: shrinking {} in {}, {} blocks", deadline_.Elapsed(),
                                 NameOf(finding.fault.symptom), finding.case_name,
                                 finding.specimen.CountBlocks()));
        return IsNew(candidate.specimen) && StillFails(candidate, finding.specimen);
      });
    } catch (const Exhausted&) {
      return;
    }
  }

  bool StillFails(Finding& candidate, const Specimen& failing) {
    deadline_.Poll();
    const Specimen& specimen = candidate.specimen;
    effort_ += specimen.CountBlocks();
    std::optional<Fault> fault;
    if (PrepareOrBlame(candidate.specimen, fault) && candidate.fault.symptom != Symptom::kOurFault &&
        PrepareBaseline(candidate)) {
      // Dropping code that is never emitted changes nothing that a driver sees.
      if (specimen.probe.program && specimen.module == failing.module && specimen.inputs == failing.inputs)
        return true;
      fault = Observe(driver_, candidate);
    }
    if (fault && fault->IsCostly()) effort_ += kEffortOfCostlyFault;
    if (!fault || !fault->Resembles(candidate.fault)) return false;
    candidate.fault = std::move(*fault);
    return true;
  }

 private:
  static bool PrepareBaseline(Finding& finding) {
    if (!finding.baseline) return true;
    finding.baseline = {finding.specimen.probe, finding.baseline->form, finding.specimen.inputs};
    std::optional<Fault> ignored;
    return PrepareOrBlame(*finding.baseline, ignored);
  }

  bool IsNew(const Specimen& specimen) {
    const probe::Probe& probe = specimen.probe;
    const std::string source = probe.program ? Format(*probe.program) : probe::FormatGraph(probe.graph);
    return tried_.emplace(source, probe.live_values, probe.ballot_lanes, probe.stage, NameOf(specimen.form))
        .second;
  }

  Driver& driver_;
  const Deadline& deadline_;
  size_t effort_ = 0;
  std::set<std::tuple<std::string, uint32_t, uint32_t, probe::Stage, std::string>> tried_;
};

}  // namespace

void Simplify(Driver& driver, Finding& finding, const Deadline& deadline) {
  const bool is_program = finding.specimen.probe.program != nullptr;
  if (is_program && IsGroupedByCause(finding.fault)) return;
  Shrinker(driver, deadline).Run(finding, is_program ? StatementSteps() : FormSteps());
}

void Shrink(Driver& driver, Finding& finding, const Deadline& deadline) {
  Shrinker shrinker(driver, deadline);
  shrinker.Run(finding, finding.specimen.probe.program ? ProgramSteps() : GraphSteps());
  // Inputs go last: each change to the graph sends them down other paths, so it needs many to stay caught.
  std::optional<Finding> fewer = WithFewerInputs(finding);
  if (fewer && shrinker.StillFails(*fewer, finding.specimen)) finding = std::move(*fewer);
  finding.shrunk = true;
}

}  // namespace spvs::tools::fuzz
