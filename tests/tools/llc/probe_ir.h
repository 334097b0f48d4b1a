#pragma once

#include <string>

#include "probe/graph.h"

namespace spvs::test {

// A graph's compute probe as LLVM IR for Vulkan. With `hints`, each branch that may close a loop asks not to
// unroll it.
std::string ProbeIr(const tools::probe::Graph& graph, bool hints = false);

}  // namespace spvs::test
