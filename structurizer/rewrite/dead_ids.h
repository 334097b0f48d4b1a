// Keeps the ids of dropped and moved blocks from dangling.
#pragma once

#include "rewrite/edits.h"

namespace spvs::rewrite {

// Tells the globals of each id that goes with the blocks that the plan drops.
void RemoveDeadIds(const Context& context);

// A non-semantic instruction may name a label, but only an earlier one. Where the plan has put that block
// later, this gives the instruction an undefined value instead.
void ForgetLaterLabels(const Context& context, Edits& edits);

// A non-semantic instruction may name any id, such as the label of a dead block. This defines each removed id
// that the declarations or `functions`, the rest of the output, still name as an undefined value.
void DefineDanglingIds(const spirv::Module& module, spirv::Words functions, Globals& globals);

}  // namespace spvs::rewrite
