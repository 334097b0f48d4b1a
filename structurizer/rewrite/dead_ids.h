// Keeps the ids of dropped blocks from dangling.
#pragma once

#include "rewrite/context.h"

namespace spvs::rewrite {

// Tells the globals of each id that goes with the blocks that the plan drops.
void RemoveDeadIds(const Context& context);

// A non-semantic instruction may name any id, such as the label of a dead block. This defines each removed id
// that the declarations or `functions`, the rest of the output, still name as an undefined value.
void DefineDanglingIds(const spirv::Module& module, spirv::Words functions, Globals& globals);

}  // namespace spvs::rewrite
