// What counts as a fault, and which faults are alike.
#pragma once

#include "driver-fuzz/driver.h"
#include "driver-fuzz/specimen.h"

namespace spvs::tools::fuzz {

enum class Symptom : uint8_t {
  kWrongResult,
  kCrash,
  kError,  // A Vulkan call failed.
  kHang,
  kOutOfMemory,
  kSlowCompile,
  kHighMemory,
  kOurFault,
  kInvalidOutput,  // Of a tool.
};

inline constexpr std::array<std::string_view, 9> kSymptomNames{
    "wrong-result", "crash",       "error",     "hang",          "out-of-memory",
    "slow-compile", "high-memory", "our-fault", "invalid-output"};

inline std::string_view NameOf(Symptom symptom) { return kSymptomNames[static_cast<size_t>(symptom)]; }

struct Fault {
  Symptom symptom = Symptom::kWrongResult;
  std::string cause;  // Of a crash: the signal. Of a tool's failure: its gist.
  std::string description;
  std::vector<uint32_t> actual;
  std::string output;
  std::vector<uint32_t> tool_output;  // The module that a tool made.

  bool Resembles(const Fault& other) const { return symptom == other.symptom && cause == other.cause; }
  // Whether it is a cost far above that of an equivalent form.
  bool IsRelative() const { return symptom == Symptom::kSlowCompile || symptom == Symptom::kHighMemory; }
  // Whether it takes long to see.
  bool IsCostly() const {
    return IsRelative() || symptom == Symptom::kHang || symptom == Symptom::kOutOfMemory;
  }
};

struct Finding {
  std::string case_name;
  std::string family;
  Specimen specimen;
  std::optional<Specimen> baseline;  // The equivalent form that a relative fault is measured against.
  Fault fault;
  bool intermittent = false;  // It did not show again in a new worker.
  bool shrunk = false;
  std::string digest;       // Tells it from other findings as it was first seen, before it shrank.
  std::string first_group;  // The group that it was in before it shrank, once that is known.
};

// Unwinds from the shader that halted the driver, so that this shader is kept and no other is run.
struct Harmed {
  Specimen specimen;
  Fault fault;
};

// How many times its baseline's cost makes a finding. A replay asks for less, so that noise cannot clear it.
inline constexpr double kFindingRatio = 10;
inline constexpr double kReplayRatio = 5;

// Prepares a specimen. `fault` is then set if we made a bad one, and the result says whether it can run.
bool PrepareOrBlame(Specimen& specimen, std::optional<Fault>& fault);

Fault FaultOfEnding(const Ending& ending, std::string_view who);
Job JobFor(const Specimen& specimen);
std::optional<Fault> Judge(const Specimen& specimen, const Outcome& outcome);

struct Verdict {
  Outcome outcome;
  std::optional<Fault> fault;
};

// Runs a prepared specimen, by way of the driver's tool if it has one. Throws Harmed.
Verdict Examine(Driver& driver, const Specimen& specimen);

// Throws Failure if the interpreter could not run the module.
void RequireRun(const Outcome& outcome);

// The time or the memory, as `symptom` says.
double CostOf(Symptom symptom, const Outcome& outcome);
std::optional<Fault> JudgeCost(Symptom symptom, const Outcome& outcome, const Outcome& baseline,
                               double ratio);

// Runs a finding's prepared specimens again, and returns whatever fault they show now.
std::optional<Fault> Observe(Driver& driver, const Finding& finding, double ratio = kFindingRatio);

// Lavapipe's stack of execution masks has 80 entries, and it ignores constructs that do not fit. A result
// is then wrong, or a loop endless.
inline constexpr std::string_view kLavapipeNestingGroup = "lavapipe-deep-nesting";
bool MayOverflowLavapipe(const Specimen& specimen);

// Whether the fault says enough about itself that the program which shows it adds nothing to its group.
bool IsGroupedByCause(const Fault& fault);

// The symptom, and whatever in the form and the probe is out of the ordinary.
std::string GroupOf(const Finding& finding, const gpu::DeviceInfo& device);

}  // namespace spvs::tools::fuzz
