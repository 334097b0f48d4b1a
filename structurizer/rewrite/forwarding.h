// Forwards the inputs of each block's phis through the added nodes in front of it, and the selector with
// them.
#pragma once

#include "rewrite/boolean_guards.h"
#include "rewrite/slots.h"

namespace spvs::rewrite {

// For each guard, the value that it reads: the selector, or its own outcome.
using GuardOperands = Table<NodeId, Id>;

// Adds the forwarding phis. Afterwards each phi has an input for each incoming edge of its node, unless the
// module has run out of ids.
GuardOperands ForwardValues(const Context& context, const SlotAssignment& slots,
                            const BooleanGuards& boolean_guards, PhiTable& phis);

}  // namespace spvs::rewrite
