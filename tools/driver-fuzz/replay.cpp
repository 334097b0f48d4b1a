#include "driver-fuzz/commands.h"
#include "driver-fuzz/console.h"
#include "driver-fuzz/folder.h"
#include "driver-fuzz/through.h"
#include "io/failure.h"

namespace spvs::tools::fuzz {
namespace {

// A device that cannot show the fault must not be said to be free of it.
void RequireAbility(const gpu::DeviceInfo& device, const Finding& finding) {
  const probe::Probe& probe = finding.specimen.probe;
  if (device.compile_only && finding.fault.symptom == Symptom::kWrongResult) {
    throw Failure("{} only compiles, so it cannot show a wrong result", device.name);
  }
  if (probe.stage == probe::Stage::kFragment && !device.graphics) {
    throw Failure("{} cannot draw", device.name);
  }
  if (probe.program && !CanRun(AbilitiesOf(device), *probe.program)) {
    throw Failure("the finding needs subgroup broadcasts or Vulkan 1.3, which {} lacks", device.name);
  }
  if (probe.ballot_lanes != 0 &&
      (!device.maximal_reconvergence || device.ballot_lanes < probe.ballot_lanes)) {
    throw Failure("the finding needs maximal reconvergence and subgroups of {} lanes, which {} lacks",
                  probe.ballot_lanes, device.name);
  }
}

std::optional<Fault> ReplayOnDriver(const ReplayOptions& options, const StoredFinding& stored) {
  DriverOptions driver_options = options.driver;
  driver_options.caps = {options.seconds.value_or(stored.caps.seconds),
                         options.megabytes.value_or(stored.caps.megabytes)};
  driver_options.go_on_after_harm = true;  // No shader follows one that fails.
  const Deadline deadline;
  Driver driver(driver_options, deadline);
  RequireAbility(driver.info(), stored.finding);
  if (!driver_options.through.empty()) CheckTool(driver, stored.finding.specimen.probe.stage);
  Say(Describe(driver.info()));
  if (stored.finding.baseline) return Observe(driver, stored.finding, kReplayRatio);
  const Verdict verdict = Examine(driver, stored.finding.specimen);
  RequireRun(verdict.outcome);
  return verdict.fault;
}

}  // namespace

ExitStatus Replay(const ReplayOptions& options) {
  StoredFinding stored = ReadFinding(options.folder);
  std::optional<Fault> fault;
  if (stored.finding.fault.symptom == Symptom::kOurFault) {
    PrepareOrBlame(stored.finding.specimen, fault);
  } else {
    // A folder may come from anybody, so a command in it is never run unasked.
    if (!stored.through.empty() && options.driver.through.empty()) {
      throw Failure("the finding is about a tool. If you trust its command, add --through {}",
                    ShellWord(stored.through));
    }
    fault = ReplayOnDriver(options, stored);
  }
  Say(fault ? fmt::format("{}{}: {}", fault->output, NameOf(fault->symptom), fault->description)
            : "the fault does not show");
  return fault ? kFaultShown : kClean;
}

}  // namespace spvs::tools::fuzz
