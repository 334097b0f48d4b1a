// The valid, equivalent forms of one probe.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "probe/probe.h"
#include "spv_structurize/check.h"

namespace spvs::tools::probe {

enum class Lowering : uint8_t {
  kStructurizer,
  kDispatcher,
  kFallThrough,
  kFlow,
  kDirect,  // A program with its own merges. A program can also take kStructurizer and kFlow.
};

inline constexpr std::array<std::string_view, 5> kLoweringNames{"structurizer", "dispatcher", "fallthrough",
                                                                "flow", "direct"};

// Those of a graph.
inline constexpr std::array kLowerings{Lowering::kStructurizer, Lowering::kDispatcher, Lowering::kFallThrough,
                                       Lowering::kFlow};

constexpr bool IsDispatcher(Lowering lowering) {
  return lowering == Lowering::kDispatcher || lowering == Lowering::kFallThrough;
}

struct Form {
  Lowering lowering = Lowering::kStructurizer;
  Values values = Values::kPhis;
  bool wrappers = false;
  bool shuffled = false;
  uint32_t seed = 0;  // For wrappers and shuffling. A program gets no wrappers.
};

std::string_view NameOf(Stage stage);
std::string_view NameOf(Lowering lowering);
// For example "flow" or "dispatcher-variables-shuffled".
std::string NameOf(const Form& form);

// The probe as structured SPIR-V. Throws Failure if the structurizer fails or the verifier faults its work.
std::vector<uint32_t> Lower(const Probe& probe, const Form& form);

// Holds a lowered probe to the validator, the checker and the model, and throws Failure at the first that
// objects.
ModuleShape Audit(const Probe& probe, std::span<const uint32_t> module, std::span<const uint32_t> inputs);

// Asks for maximal reconvergence, without which ballots promise nothing. It comes after the audit because
// older versions of SPIRV-Tools cannot read the result.
std::vector<uint32_t> WithMaximalReconvergence(std::span<const uint32_t> module);

// Assembly that shows that request with any version of SPIRV-Tools.
std::string DisassembleWithMaximalReconvergence(std::span<const uint32_t> module_without_it);

}  // namespace spvs::tools::probe
