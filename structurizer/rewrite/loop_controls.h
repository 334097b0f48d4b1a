// Some loop controls assert a fact, such as MaxIterations. Drivers rely on it, so it must not pass to a loop
// of which it may be false. Others, such as Unroll, only ask for something.
#pragma once

#include "rewrite/context.h"

namespace spvs::rewrite {

// Whether the plan's loop at `header` is surely the one that its first block declares with an OpLoopMerge,
// with no further way round.
bool IsDeclaredLoop(const Context& context, NodeId header);

// Appends the operands of `loop_merge` from its controls on, but only the requests among them.
void AppendLoopRequests(spirv::Instruction loop_merge, spirv::WordBuffer& output);

}  // namespace spvs::rewrite
