// Delta debugging, for graphs and for modules.
#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <optional>
#include <vector>

namespace spvs::tools::fuzz {

// One way of making a State smaller, which can be applied at a number of places.
template <typename State>
struct Reduction {
  std::function<size_t(const State&)> count;
  // Applies it at the places from `begin` to `end`. Nothing if that would leave the state no smaller.
  std::function<std::optional<State>(const State&, size_t begin, size_t end)> apply;
};

// Tries each reduction on ever shorter runs of places, until none helps. `accept` sees each candidate and may
// amend it. If it throws, `best` holds the progress so far.
template <typename State, typename Accept>
void Minimize(State& best, const std::vector<Reduction<State>>& reductions, Accept accept) {
  for (bool progress = true; progress;) {
    progress = false;
    for (const Reduction<State>& reduction : reductions) {
      for (size_t run = std::bit_floor(reduction.count(best) / 2 | 1); run > 0; run /= 2) {
        // Backwards, so that a success leaves the places yet to be tried where they are.
        for (size_t end = reduction.count(best); end > 0;) {
          const size_t begin = end - std::min(run, end);
          std::optional<State> candidate = reduction.apply(best, begin, end);
          if (candidate && accept(*candidate)) {
            best = std::move(*candidate);
            progress = true;
          }
          end = std::min(begin, reduction.count(best));
        }
      }
    }
  }
}

}  // namespace spvs::tools::fuzz
