// Tells the vertex fetches that an attribute can stand for from those that it cannot.
//
// The device fetches an attribute by the vertex's index, which a shader finds in r0.x. A forward dataflow
// analysis follows two facts: whether r0.x may have been overwritten, and whether the last full fetch may
// have used any other index. It reads the control-flow program itself, so that the answer holds under every
// key. Each instruction is visited at most three times.
#pragma once

#include <vector>

#include "decode/program.h"

namespace spvs::xenos {

// For each instruction, whether it is a vertex fetch whose index may differ from the first value of r0.x.
std::vector<bool> FindComputedIndices(const Program& program);

}  // namespace spvs::xenos
