// Removes the phis that turned out to choose nothing, and spills those that are too long for an instruction.
#pragma once

#include "rewrite/edits.h"
#include "rewrite/phi_table.h"

namespace spvs::rewrite {

// Splitting live ranges leaves whole chains of such phis, which take repeated sweeps. `after_splitting` asks
// for those.
void RemoveTrivialPhis(const Context& context, bool after_splitting, PhiTable& phis);

// Fails if no variable can take the place of such a phi.
Status SpillLongPhis(const Context& context, PhiTable& phis, Edits& edits);

}  // namespace spvs::rewrite
