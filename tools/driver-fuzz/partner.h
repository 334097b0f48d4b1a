// A graphics pipeline needs two stages, and drivers optimize across them: an output that nobody reads is
// never computed, and a constant input is folded. These stages keep the other's code whole.
#pragma once

#include "driver-fuzz/reflect.h"

namespace spvs::tools::fuzz {

// Writes a different, unpredictable value to each component.
std::vector<uint32_t> VertexShaderWriting(const std::vector<Slot>& slots);

// Writes one float colour that depends on every component.
std::vector<uint32_t> FragmentShaderReading(const std::vector<Slot>& slots);

}  // namespace spvs::tools::fuzz
