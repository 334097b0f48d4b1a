// Seeded generators of control-flow graphs. Each takes time linear in the graph's size.
#pragma once

#include <span>
#include <string_view>

#include "probe/graph.h"

namespace spvs::tools::probe {

// structured   ifs, switches and loops with break and continue
// reducible    the same, with jumps out of any number of constructs and early returns
// switches     wide switches that fall through, in loops
// dag          short forward jumps over straight-line code, as microcode has
// irreducible  the same, with backward jumps
// tangle       clusters of blocks that jump anywhere among themselves
// ladder       every block may skip the next
// chain        one long else-if chain
// exits        nests of loops whose innermost body leaves to every level
// loops        short loops in a row that any block may leave, as searches and scans are
// nest         ifs and loops, up to 120 deep
std::span<const std::string_view> FamilyNames();

// A tidy graph of about `blocks` blocks, each of which can reach a return. Nothing jumps to the entry.
// Throws Failure if there is no such family.
Graph Generate(std::string_view family, uint32_t blocks, uint32_t seed);

}  // namespace spvs::tools::probe
