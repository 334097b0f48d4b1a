// Writes one instruction as assembly, from the pinned grammar alone.
#pragma once

#include <cstdint>
#include <string>

#include "spirv/instruction.h"

namespace spvs::tools {

enum class Enumerants : uint8_t { kByName, kAsNumbers };

// From the opcode on, which the grammar must know. What it does not explain comes out raw, as in `!6023`.
std::string InstructionText(spirv::Instruction instruction, Enumerants enumerants);

}  // namespace spvs::tools
