#pragma once

#include "base/digraph.h"
#include "base/untyped_tree.h"

namespace spvs {

// The dominator tree of any graph, in O(E log N). Nodes that the entry does not reach are not in it.
UntypedTree FindDominators(const Digraph& graph, Arena& arena);

}  // namespace spvs
