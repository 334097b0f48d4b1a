// Keeps the four pixels of a quad together wherever a derivative would otherwise be taken in divergent code.
//
// The console has one program counter for a group of pixels, so its derivatives are always defined. Vulkan's
// are not once a quad has split. A region is a range of blocks that is entered at its first and left for the
// block after its last, and that holds both a branch on which pixels may differ and a derivative. It is cut
// into units, which the whole quad passes through in order, while each pixel remembers the block it is headed
// for.
//
//   - A block that takes a derivative, or computes what one needs, is a unit of its own. If any pixel is
//     headed there, all four run it. The others run it as ghosts: on shadow copies of the registers that
//     derivatives need, and with no effects. So a coordinate that is computed after the branch is smooth.
//   - The blocks between those form one unit, and keep their ordinary branches.
//   - After a unit with an edge backwards, the quad goes back if any of its pixels wants to.
//
// Everything outside the regions is left alone, and nothing here adds a loop. The cost is linear.
#pragma once

#include <cstdint>
#include <vector>

#include "analyze/graph.h"
#include "analyze/liveness.h"

namespace spvs::xenos {

// The blocks from `begin` up to `end`.
struct Unit {
  uint32_t begin = 0;
  uint32_t end = 0;
  bool opens_region = false;  // Every pixel enters it, at `begin`.
  bool has_ghosts = false;
  uint32_t earliest_back_target = kNoBlock;  // Of the edges that its own branches cannot take.

  // Whether an edge from within the unit is an ordinary branch.
  bool Reaches(uint32_t target) const { return !has_ghosts && target >= begin && target < end; }
};

class Lockstep {
 public:
  void Plan(const Machine& machine, const Graph& graph);

  const std::vector<Unit>& units() const { return units_; }  // In order.
  bool HasRegions() const { return !units_.empty(); }
  // Null outside the regions.
  const Unit* UnitOf(uint32_t block) const {
    return HasRegions() && unit_of_[block] != kNoUnit ? &units_[unit_of_[block]] : nullptr;
  }
  bool IsAwaited(uint32_t block) const { return is_awaited_[block]; }  // Pixels may arrive headed for it.
  const Liveness& ghost_liveness() const { return ghost_liveness_; }

 private:
  static constexpr uint32_t kNoUnit = UINT32_MAX;

  struct Range {
    uint32_t begin;
    uint32_t end;
  };

  void FindPredecessors(const Graph& graph);
  void FindDivergentRanges(const Graph& graph);
  void CutIntoUnits(const Graph& graph, Range region);

  std::vector<Range> predecessors_;  // The least range that holds all of a block's.
  std::vector<Range> ranges_;
  std::vector<uint8_t> marks_;
  Liveness ghost_liveness_;
  std::vector<Unit> units_;
  std::vector<uint32_t> unit_of_;
  std::vector<bool> is_awaited_;
};

}  // namespace spvs::xenos
