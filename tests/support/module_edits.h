// Modules as lists of instructions, for tests that damage them.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "spirv/instruction.h"

namespace spvs::test {

using Words = std::vector<uint32_t>;

// Passes each instruction to `edit`, which may change or resize it, or clear it to delete it.
Words EditInstructions(const Words& module, const std::function<void(spv::Op, Words&)>& edit);

inline bool IsMerge(spv::Op op) { return op == spv::Op::OpSelectionMerge || op == spv::Op::OpLoopMerge; }

Words WithoutMerges(const Words& module);

}  // namespace spvs::test
