// Requests that a block which has left a cycle of the graph run inside that loop all the same.
#pragma once

#include <span>

#include "base/loop_forest.h"

namespace spvs {

struct Pin {
  // A loop takes its pins in this order, so that a block which has to stay anyway is not counted as a guess.
  enum class Kind : uint8_t {
    kBlock,         // The hints need the block inside.
    kPredecessors,  // The block is to be the loop's merge, so what leads to it is inside.
    kArm,           // It starts an arm of a right selection, but might have been the lost merge of the loop.
    kScalarizedExit,  // It starts an exit of a scalarizing loop.
    kScalarizedUse,   // It uses the value that a scalarizing loop serves.
  };

  bool is_scalarized() const { return kind >= Kind::kScalarizedExit; }

  LoopId cycle;
  BlockId block;
  Kind kind = Kind::kBlock;
  BlockId member;  // For a scalarized block, a block of the cycle that may dominate it.
};

struct Pins {
  std::span<const Pin> list;
  // The blocks that wait for other subgroups. Those leave a scalarizing loop in different iterations, so
  // inside it they would never meet. This may be empty if no pin is scalarized.
  Table<BlockId, bool> has_wide_barrier;
};

}  // namespace spvs
