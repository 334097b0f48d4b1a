// Slow checks that restate what each pass promises. Debug builds run them between passes, so that a fault
// stops the pass that made it and not some later one.
#pragma once

#include "plan/sweep.h"

namespace spvs {

// Each region comes after its parent, and lies in every loop that must hold it.
void ValidateTree(const RegionGraph& regions, const RegionTree& tree, Arena& arena);

// Subtrees nest, and every edge but a back edge leads forward to the start of a region that it may enter.
void ValidateLayout(const Outline& outline);

// Each block appears once, each edge is connected, and each right hint has a construct that ends at its
// merge.
void ValidatePlan(const Outline& outline, const Plan& plan, Arena& arena);

}  // namespace spvs
