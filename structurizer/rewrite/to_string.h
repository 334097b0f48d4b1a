// The result of each of the rewriter's passes as text, for Dump. A node is written n3, a slot s1, and a block
// or value as its id.
#pragma once

#include <string>

#include "rewrite/cuts.h"
#include "rewrite/forwarding.h"

namespace spvs::rewrite {

// Lists the cuts.
std::string ToString(const Context& context, const Cuts& cuts);
// Gives a line such as "n4: %31 = repair phi %12 any" for each phi.
std::string ToString(const Context& context, const PhiTable& phis);
std::string ToString(const Context& context, const Edits& edits);
std::string ToString(const Context& context, const PhiTable& phis, const SlotAssignment& slots);
std::string ToString(const Context& context, const BooleanGuards& boolean_guards,
                     const GuardOperands& operands);

}  // namespace spvs::rewrite
