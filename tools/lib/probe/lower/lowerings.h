// The ways in which other compilers give structure to bare jumps. Each ignores the merge instructions that it
// finds and leaves its state in variables, for PromoteVariables to turn into phis if those are wanted.
#pragma once

#include "probe/lower/module.h"

namespace spvs::tools::probe::lower {

enum class Dispatch : uint8_t {
  // Every block is a case, which selects the next one.
  kEveryBlock,
  // As Xenia does it: only the targets of jumps are cases, each falls into the next, and a jump continues the
  // loop. A branch that skips a single block stays an if, as Xenia's predicated instructions do.
  kFallThrough,
};

// One loop around a switch on a program counter. Throws Failure past the 16,383 cases that a switch can have.
void LowerToDispatcher(Module& module, Function& function, Dispatch style);

// The same for each function of a module that has a branch.
std::vector<uint32_t> LowerToDispatcher(std::span<const uint32_t> words, Dispatch style);

// As LLVM's StructurizeCFG does it: blocks run in a fixed order, each guarded by a boolean, and every loop
// has one exit, at its end. The function must end in OpReturn on every path.
void LowerToFlowBlocks(Module& module, Function& function);

}  // namespace spvs::tools::probe::lower
