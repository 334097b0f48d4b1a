// Carries the ranges of the temporaries from block to block, as the blocks are written.
//
// Blocks come in reverse postorder, so one that is in no loop comes after every store that it can see. A
// variable's range is the union of those stores. It starts afresh at a block that every path passes through,
// if that block stores it or nothing later needs its old value.
#pragma once

#include <array>
#include <cstdint>

#include "analyze/analysis.h"
#include "lower/lanes.h"
#include "lower/value_range.h"

namespace spvs::xenos {

class StoredRanges {
 public:
  explicit StoredRanges(const Analysis& analysis);

  // Call this for each block in turn.
  void BeginBlock(uint32_t block);
  void Store(uint32_t reg, LaneMask live, const Lanes& lanes);
  // Gives the lanes of a variable that was just loaded their ranges.
  Lanes Loaded(uint32_t reg, Lanes lanes) const;

 private:
  struct Variable {
    std::array<ValueRange, 4> ranges;
    uint32_t bottleneck = kNoBlock;  // As it was at the last store.
  };

  bool IsTracked(uint32_t reg) const { return reg >= first_tracked_ && reg < kTemporaryCount; }

  const Analysis& analysis_;
  uint32_t first_tracked_;
  // Every loop lies within these blocks.
  uint32_t first_in_loop_ = kNoBlock;
  uint32_t last_in_loop_ = 0;
  uint32_t block_ = 0;
  uint32_t bottleneck_ = 0;  // The latest block that no jump passes over.
  uint32_t furthest_target_ = 0;
  std::array<Variable, kTemporaryCount> variables_;
};

}  // namespace spvs::xenos
