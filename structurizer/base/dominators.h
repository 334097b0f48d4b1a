#pragma once

#include "base/ancestor_tree.h"
#include "base/digraph.h"

namespace spvs {

// Finds the dominator tree of any graph in O(E log N). Nodes that the entry does not reach are not in it.
AncestorTree<BlockId> FindDominators(const Digraph& graph, Arena& arena);

}  // namespace spvs
