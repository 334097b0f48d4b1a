// Runs a probe's SPIR-V on the CPU, in any form and as any tool has rewritten it. It tells a wrong lowering
// or tool from a wrong driver. The module must be valid.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "io/failure.h"

namespace spvs::tools::probe {

// The module has something that the interpreter lacks, which says nothing against the module.
class Unsupported : public Failure {
 public:
  using Failure::Failure;
};

// The result for each input, with every ballot counted as 0, as the model does. Throws Unsupported, or else
// Failure if the module branches on an undefined value or yields one, does not end, or reaches a barrier with
// only some invocations.
std::vector<uint32_t> Interpret(std::span<const uint32_t> module, std::span<const uint32_t> inputs);

// The same with each workgroup as one subgroup under maximal reconvergence. Nothing if that leaves the driver
// a choice, which it does for a ballot in a case that is fallen into or that several selectors go to.
std::optional<std::vector<uint32_t>> InterpretWithBallots(std::span<const uint32_t> module,
                                                          std::span<const uint32_t> inputs);

}  // namespace spvs::tools::probe
