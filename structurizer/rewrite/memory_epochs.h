// Tells whether memory is sure to be the same at a later block as at a load.
//
// An epoch begins after each instruction that may write, and at each block whose predecessors are in
// different epochs or that may start a loop. This is memory SSA with a single variable.
#pragma once

#include "rewrite/context.h"

namespace spvs::rewrite {

class MemoryEpochs {
 public:
  explicit MemoryEpochs(const Context& context);

  // Whether nothing may write between the instruction that defines `load` and the top of `block`, which that
  // instruction must dominate.
  bool IsUnchanged(Id load, BlockId block) const;

 private:
  // An epoch is named by the offset of the label or instruction at which it begins.
  struct Epochs {
    uint32_t at_top = 0;
    uint32_t at_end = 0;
  };

  const Context& context_;
  Table<BlockId, Epochs> epochs_;
};

}  // namespace spvs::rewrite
