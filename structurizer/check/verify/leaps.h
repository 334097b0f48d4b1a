// Lets a route pass a long row of guards in a logarithmic number of moves.
//
// In a `goto err_k` ladder each of n edges passes up to n guards, and no two have the same destination:
//
//   if (s <= 1) {...}   if (s <= 2) {...}   if (s <= 3) {...}   if (s <= 4) {...}
//   '--------------------- a leap, for every s of 4 or more ---^
//
// A guard sends all selectors above its constant the same way, which we call onward. The onward edges form a
// forest, and each block gets one leap along it, with the lengths of a skew-binary list: 1, 1, 3, 1, 1, 3, 7.
// Leaps are read off the output alone. Where it has other shapes there are none, which costs only time.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "check/verify/rewrite.h"

namespace spvs::check {

class Leaps {
 public:
  // If `selector` is at least `threshold` at the end of the leap's own block, control goes through later and
  // later added blocks to `landing`. They hold only phis and comparisons, and SelectorOf(landing) has the
  // same value there.
  struct Leap {
    Id selector = 0;  // 0 if the block has no part in any leap.
    uint32_t landing = kNone;
    uint32_t edges = 0;
    uint64_t threshold = 0;
  };

  explicit Leaps(const Rewrite& rewrite);

  const Leap& From(uint32_t block) const { return leaps_[block]; }
  Id SelectorOf(uint32_t block) const { return leaps_[block].selector; }

  // What `value`, at the top of the landing, was called at the end of `block`. 0 if the leap computes it.
  Id Across(Id value, uint32_t block);

 private:
  // A leap of one edge.
  std::optional<Leap> ReadOnwardEdge(uint32_t block) const;
  std::optional<Leap> ReadGuard(uint32_t block) const;
  bool OnlySteers(uint32_t block) const;
  Id AcrossEdge(Id value, uint32_t from, uint32_t to) const;

  const Rewrite& rewrite_;
  const Cfg& cfg_;
  std::vector<Leap> leaps_;
  std::vector<uint32_t> onward_;
  std::unordered_map<uint64_t, Id> known_across_;  // By block and value.
};

}  // namespace spvs::check
