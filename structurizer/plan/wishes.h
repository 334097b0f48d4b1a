// The planner's own ideas for a second attempt, which may then need no guard. Unlike hints they bind nobody:
// a plan that follows them is used only if it has no guard at all.
#pragma once

#include "plan/pins.h"

namespace spvs {

struct Wishes {
  struct OfBlock {
    BlockId switch_merge;     // For a switch, where it should end so that jumps there become breaks.
    BlockId continue_target;  // For a loop's header.
    BlockId loop_merge;       // For a loop's header. `pins` carries this out.
  };

  OfBlock operator[](BlockId block) const { return blocks.empty() ? OfBlock{} : blocks[block]; }

  bool allow_crowded_latches = false;  // See PlanTuning::max_continues.
  Table<BlockId, OfBlock> blocks;      // This may be empty.
  std::span<const Pin> pins;
};

}  // namespace spvs
