// Keeps one version of each variable alive at a time.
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

#include <span>

#include "rewrite/rewrite.h"

namespace spvs::rewrite {

class Versions {
 public:
  explicit Versions(const Rewrite& rewrite);

  // Whether the function is wide enough to gain, and small enough for work that grows as edges times values.
  static bool AreWorthFollowing(const Rewrite& rewrite);

  // `value` must be defined in a block of the function.
  bool Contains(Id value) const { return !marks_.empty() && marks_[rewrite_.PlaceOf(value)]; }

 private:
  const Rewrite& rewrite_;
  std::span<bool> marks_;
};

}  // namespace spvs::rewrite
