// The control half of the verifier: each original edge, followed through the added blocks, must arrive at its
// original target.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "check/verify/leaps.h"
#include "check/verify/rewrite.h"
#include "check/verify/selectors.h"

namespace spvs::check {

// The routes of all edges into one original block. They join but never part, so they form a tree.
class Routes {
 public:
  // A block of the output. The root, step 0, is the destination; the leaves are where routes start.
  struct Step {
    uint32_t block;
    uint32_t first_previous = kNone;  // A step that comes just before this one,
    uint32_t sibling = kNone;         // and another that comes just before the same.
    uint32_t first_fact = 0;
    uint32_t fact_count = 0;
    bool leaps = false;  // The next step is the landing of this block's leap.
  };

  // The routes hold only if, at the end of `block` in the output, `id` equals the original's condition.
  struct Assumption {
    uint32_t block;
    Id id;
  };

  // Every reachable block of the input must be in the output, but for dead ends.
  explicit Routes(const Rewrite& rewrite);

  // Follows every edge into a reachable block of the input. The call of the function is an edge into block 0.
  // An edge into a dead end may arrive at any dead end.
  Status TraceInto(uint32_t destination);

  std::span<const Step> steps() const { return steps_; }
  std::span<const Assumption> assumptions() const { return assumptions_; }

  // What `value`, at the top of `step`, was called at the end of `previous`, which comes just before it.
  Id Across(Id value, uint32_t previous, uint32_t step);

 private:
  enum class Pace : uint8_t { kByLeaps, kBlockByBlock };

  // One outcome of an original branch.
  struct Departure {
    uint32_t from;  // In the output.
    std::optional<bool> condition;
    uint32_t first_hop = kNone;  // Given for a switch, whose selector is not a constant of ours.
  };

  // What the rest of a route depends on.
  struct Fact {
    Id id;
    uint32_t bits;
  };

  struct Visit {
    uint32_t block;
    uint32_t test = kNone;  // The record of what its branch tested, or kNone.
    bool leaps = false;
  };

  Digraph ListDepartures();
  void AddDepartures(uint32_t block, std::vector<Edge>& by_target);
  void AddSwitchDepartures(uint32_t block, std::vector<Edge>& by_target);
  void Depart(uint32_t target, const Departure& departure, std::vector<Edge>& by_target);

  Status Follow(const Departure& departure, Pace pace);
  uint32_t TryLeap(Visit& visit);
  bool HasArrived(uint32_t block) const;
  uint32_t NextBlock(Visit& visit);
  bool Joins(uint32_t step, uint32_t block);
  void Record(uint32_t step);
  void RewindNeedsTo(uint32_t time);
  void Remember(uint32_t step);

  const Rewrite& rewrite_;
  SelectorMachine machine_;
  Leaps leaps_;
  std::vector<Departure> departures_;
  Digraph departures_into_;
  std::map<uint32_t, std::map<uint64_t, uint32_t>> added_switches_;  // The cases of those met so far.

  uint32_t destination_ = 0;  // In the input.
  bool seeks_dead_end_ = false;
  std::vector<Step> steps_;
  std::vector<Fact> facts_;
  std::vector<Assumption> assumptions_;
  std::vector<uint32_t> step_at_;  // The latest step at each added block, perhaps of an earlier tree.

  std::vector<Visit> path_;
  std::vector<uint32_t> needs_;  // The records that the rest of the path depends on.
};

}  // namespace spvs::check
