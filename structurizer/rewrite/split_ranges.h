// Splits live ranges, to keep one version of each variable alive at a time.
//
//     if (c) { x1 = f(x0); goto e; }
//     b: use(x0);
//     e: use(phi(x0, x1));
//
// Once a guard stands in front of b, a driver cannot know that the way from x1 never leads there, and holds
// x0 in a second register. Nested guards multiply that.
//
// So a value that takes part in a phi is treated as if it lost dominance at every guard and join. It then
// travels in its variable's slot, and the phis that turn out to choose nothing are removed again.
#pragma once

#include "rewrite/phi_table.h"

namespace spvs::rewrite {

// The values whose live ranges are split.
class SplitRanges {
 public:
  // It chooses none unless the function is wide enough to gain, and small enough for work that grows as edges
  // times values.
  SplitRanges(const Context& context, const PhiTable& phis);

  bool enabled() const { return !is_split_.empty(); }
  // A block of the function must define `value`.
  bool Contains(Id value) const { return enabled() && is_split_[source_.LocalOf(value)]; }

 private:
  const SourceFunction& source_;
  Table<LocalId, bool> is_split_;
};

}  // namespace spvs::rewrite
