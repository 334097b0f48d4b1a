// Changes to a structured function that keep its meaning but give a compiler something else to look at.
#pragma once

#include "probe/lower/module.h"
#include "probe/random.h"

namespace spvs::tools::probe::lower {

// Lists the blocks in a random order in which each still follows its dominators. Takes bare jumps too.
void ShuffleBlocks(Function& function, Random& random);

// Leaves bare jumps: removes the merge instructions, and the blocks that only they led to. There must be no
// phi.
void StripMerges(Function& function);

// Puts some selections in a one-trip loop or a default-only switch, and leaves them by breaking out of that.
void AddWrappers(Module& module, Function& function, Random& random);

}  // namespace spvs::tools::probe::lower
