// Runs a probe's SPIR-V, in any form, on the CPU. It tells a wrong lowering from a wrong driver.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace spvs::tools::probe {

// The result for each input, with every ballot counted as 0, as the model does. Throws Failure if the module
// branches on an undefined value or yields one, does not end, or has an instruction that no probe has.
std::vector<uint32_t> Interpret(std::span<const uint32_t> module, std::span<const uint32_t> inputs);

// The same with each workgroup as one subgroup under maximal reconvergence. Nothing if that leaves the driver
// a choice, which it does when lanes with different selectors go to one case. No case may fall through.
std::optional<std::vector<uint32_t>> InterpretWithBallots(std::span<const uint32_t> module,
                                                          std::span<const uint32_t> inputs);

}  // namespace spvs::tools::probe
