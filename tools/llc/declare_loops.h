// Convergence tokens and llvm.loop metadata do not reach SPIR-V, so what they say is put into OpLoopMerge.
//
// A wave operation that has left a cycle, but uses the token of its loop, runs with the lanes that left in
// the same iteration. It must therefore come before the loop's merge, and one with an outer token after it:
//
//   .-> h ----.            .-> h ------.
//   |   |     |            |   |       |
//   '-- a     |     =>     '-- a       |       w uses the token of h, and x that of the function.
//       |     |                |       |
//       w     |                w       |
//       |     |                |       |
//       x <---'              merge <---'
//                              |
//                              x
//
// A loop with neither such an operation nor a control is left bare, since the planner already runs convergent
// exits after their loop. Each loop that is declared costs a walk over the function.
#pragma once

namespace llvm {
class Function;
}

namespace spvs::llc {

// Values may be left in stack slots, for mem2reg to promote. The tokens are no longer well formed afterwards,
// and must be stripped.
void DeclareLoops(llvm::Function& function);

}  // namespace spvs::llc
