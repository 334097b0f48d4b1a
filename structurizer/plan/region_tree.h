// A tree that says where each region goes, and the passes that shape it. It starts as the regions' dominator
// tree. Its preorder is the order of the structured program, in which every edge but a back edge leads
// forward:
//
//     a block:  itself, its arms, its joins
//     a loop:   its body, its continue construct, the regions that follow it
#pragma once

#include "plan/region_graph.h"

namespace spvs {

enum class Role : uint8_t {
  kArm,        // It lies inside its parent's branch.
  kJoin,       // It comes after its parent's branch, or lies in its parent's loop body.
  kContinue,   // It is its parent's continue target.
  kAfterLoop,  // It comes after its parent's loop.
};

struct Place {
  RegionId parent;
  RegionId falls_into;  // For a case of a right switch, the next case.
  Role role = Role::kJoin;
};

struct LoopEnd {
  RegionId continue_target;  // If this is invalid, an empty block is added.
  bool is_crowded = false;   // The latch would be the continue target if fewer edges reached it.
};

struct RegionTree {
  // Hangs each region under its immediate dominator.
  RegionTree(const RegionGraph& regions, Arena& arena);

  Table<RegionId, Place> places;
  Table<LoopId, LoopEnd> loop_ends;
  uint32_t reconvergence_choices = 0;
};

// Whether an exit that holds a loop may stay inside the loop that it leaves, which makes the nest deeper.
enum class NestedExits : uint8_t { kMayStay, kMustLeave };

// Moves out of each loop the regions that are to run after it.
void SinkLoopExits(const RegionGraph& regions, NestedExits nested_exits, const PlanTuning& tuning,
                   RegionTree& tree, Arena& arena);

// Makes existing blocks continue targets where that does no harm.
void ChooseContinueTargets(const RegionGraph& regions, const Wishes& wishes, const PlanTuning& tuning,
                           RegionTree& tree, Arena& arena);

}  // namespace spvs
