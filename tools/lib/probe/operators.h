// The SPIR-V instructions that work on each component of their operands alone.
#pragma once

#include <cstdint>

#include "spirv/generated/enums.h"

namespace spvs::tools::probe {

// What an operator returns where SPIR-V leaves its result undefined.
inline constexpr uint64_t kUndefinedResult = UINT64_MAX;

// Operands that it does not take are 0. A boolean is 0 or 1.
using Operator = uint64_t (*)(uint32_t a, uint32_t b, uint32_t c);

// Null for any other instruction.
Operator OperatorOf(spv::Op op);
Operator OperatorOf(spv::GlslStd450 instruction);

}  // namespace spvs::tools::probe
