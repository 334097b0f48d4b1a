#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>

namespace spvs::tools::probe {

// Gives the same numbers with every standard library, which the standard's distributions do not.
class Random {
 public:
  explicit Random(std::initializer_list<uint32_t> seeds) {
    std::seed_seq sequence(seeds);
    engine_.seed(sequence);
  }

  uint32_t Next() { return static_cast<uint32_t>(engine_()); }
  uint32_t Below(size_t limit) { return static_cast<uint32_t>(uint64_t{Next()} * limit >> 32); }
  uint32_t Between(uint32_t low, uint32_t high) { return low + Below(high - low + 1); }
  bool Percent(uint32_t chance) { return Below(100) < chance; }

  template <typename Range>
  auto Pick(const Range& range) {
    return range[Below(std::size(range))];
  }

 private:
  std::mt19937 engine_;
};

}  // namespace spvs::tools::probe
