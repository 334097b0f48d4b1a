#pragma once

#include "probe/probe.h"

namespace spvs::tools::probe::program {

// The probe's program as structured SPIR-V, with its state in variables. The entry point is the first
// function.
std::vector<uint32_t> Emit(const Probe& probe);

}  // namespace spvs::tools::probe::program
