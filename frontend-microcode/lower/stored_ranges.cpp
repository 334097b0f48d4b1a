#include "lower/stored_ranges.h"

#include <algorithm>
#include <cstdint>

namespace spvs::xenos {

// Ghosts go from block to block where the graph has no edge, so nothing is tracked in a shader that has them.
StoredRanges::StoredRanges(const Analysis& analysis)
    : analysis_(analysis),
      first_tracked_(analysis.lockstep.HasRegions() ? kTemporaryCount : analysis.indexable_registers) {
  for (uint32_t index = 0; index < analysis.graph.exit(); ++index) {
    const Block& block = analysis.graph.blocks[index];
    const uint32_t earlier = std::min(block.taken, block.next);
    if (earlier > index) continue;
    first_in_loop_ = std::min(first_in_loop_, earlier);
    last_in_loop_ = index;
  }
}

void StoredRanges::BeginBlock(uint32_t block) {
  block_ = block;
  if (furthest_target_ <= block) bottleneck_ = block;
  const Block& begun = analysis_.graph.blocks[block];
  furthest_target_ = std::max({furthest_target_, begun.taken, begun.next});
}

void StoredRanges::Store(uint32_t reg, LaneMask live, const Lanes& lanes) {
  if (!IsTracked(reg)) return;
  Variable& variable = variables_[reg];
  LaneMask kept = kAllLanes;
  if (variable.bottleneck != bottleneck_)
    kept = block_ == bottleneck_ ? 0 : analysis_.liveness.Out(analysis_.graph.blocks[bottleneck_], reg);
  variable.bottleneck = bottleneck_;
  for (uint32_t lane = 0; lane < 4; ++lane) {
    const ValueRange stored = Has(live, lane) ? lanes[lane].range() : ValueRange::Empty();
    variable.ranges[lane] = Has(kept, lane) ? Union(variable.ranges[lane], stored) : stored;
  }
}

Lanes StoredRanges::Loaded(uint32_t reg, Lanes lanes) const {
  if (!IsTracked(reg) || (block_ >= first_in_loop_ && block_ <= last_in_loop_)) return lanes;
  for (uint32_t lane = 0; lane < 4; ++lane) lanes[lane] = lanes[lane].Within(variables_[reg].ranges[lane]);
  return lanes;
}

}  // namespace spvs::xenos
