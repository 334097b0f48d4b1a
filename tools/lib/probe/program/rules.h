// What makes a tree a program: for any input it ends within kMaxSteps, and SPIR-V and Vulkan define its
// result. The generator and the shrinker hand out only trees that keep these rules.
#pragma once

#include <optional>
#include <string_view>

#include "probe/probe.h"
#include "probe/program/program.h"

namespace spvs::tools::probe::program {

inline constexpr uint32_t kMaxSteps = 3000;  // Statements and loop trips, in one invocation.

// The first rule that the probe's program breaks, given the probe's stage and whether it may have ballots.
std::optional<std::string_view> FindFlaw(const Probe& probe);

}  // namespace spvs::tools::probe::program
