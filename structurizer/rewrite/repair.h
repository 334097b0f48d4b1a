// Repairs the uses that their definitions no longer dominate.
#pragma once

#include "rewrite/cuts.h"
#include "rewrite/edits.h"
#include "rewrite/phi_table.h"
#include "rewrite/split_ranges.h"

namespace spvs::rewrite {

// Adds phis to original blocks, and returns the other changes. Once it has added about `input_budget` words,
// it spills further values. It fails for a value that has no legal way to its use.
Result<Edits> RepairDominance(const Context& context, const Cuts& cuts, const SplitRanges& splits,
                              size_t input_budget, PhiTable& phis);

}  // namespace spvs::rewrite
