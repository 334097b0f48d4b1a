// Decides what runs after each loop.
//
// A region that a loop dominates but need not hold may stay inside, as in `if (c) { tail; break; }`, or run
// after the loop. Joins go after it. An arm stays if that lets every break head for the same place, which
// saves a guard. An arm with a convergent operation never stays, because the invocations that leave in
// different iterations are to run it together.

#include <algorithm>

#include "plan/region_tree.h"

namespace spvs {
namespace {

// No region, one, or several.
class TargetSet {
 public:
  void Add(RegionId region) {
    several_ |= first_.valid() && first_ != region;
    first_ = region;
  }
  bool empty() const { return !first_.valid(); }
  bool several() const { return several_; }

 private:
  RegionId first_;
  bool several_ = false;
};

// An edge to `target`. It leaves every subtree around it whose root is deeper than `depth`. The two share one
// number, so that escapes are ordered without a branch.
class Escape {
 public:
  Escape() = default;
  Escape(uint32_t depth, RegionId target) : key_(uint64_t{depth} << 32 | target.value) {}

  uint32_t depth() const { return key_ >> 32; }
  RegionId target() const { return RegionId(key_ & UINT32_MAX); }

  // Keeps in `first` and `second` the two least of the distinct escapes.
  void RankAmong(Escape& first, Escape& second) const {
    const uint64_t repeat_mask = -uint64_t{key_ == first.key_};
    second.key_ = std::min(second.key_, std::max(key_, first.key_) | repeat_mask);
    first.key_ = std::min(key_, first.key_);
  }

 private:
  uint64_t key_ = UINT64_MAX;
};

// A summary of a subtree of the dominator tree.
struct Subtree {
  Escape farthest, second;  // If both leave the subtree, they have different targets.
  uint32_t size = 1;
  bool has_loop = false;
  bool is_convergent = false;

  void Add(Escape escape) { escape.RankAmong(farthest, second); }
};

// The innermost loop around what `region` dominates, unless that leaves the loop.
LoopId LoopUnder(const RegionGraph& regions, RegionId region) {
  return regions.IsLoop(region) ? regions.AsLoop(region) : regions[region].loop;
}

// Only the regions that leave their dominator's loop have a choice, and only their subtrees bear on it.
struct Departures {
  Departures(const RegionGraph& regions, Arena& arena)
      : roots(arena, 2 * regions.nest().loops.size()), subtrees(arena, regions.size()) {
    Table<RegionId, bool> has_left(arena, regions.size());
    for (const RegionId region : regions.order().subspan(1)) {
      const RegionId parent = regions.dominators().Parent(region);
      const bool leaves = regions[region].loop != LoopUnder(regions, parent);
      if (leaves) roots.push_back(region);
      has_left[region] = leaves || has_left[parent];
      if (has_left[region]) subtrees.push_back(region);
    }
  }

  // Both lists are in topological order.
  Vector<RegionId> roots;
  Vector<RegionId> subtrees;
};

Table<RegionId, Subtree> SummarizeSubtrees(const RegionGraph& regions, const Departures& departures,
                                           Arena& arena) {
  const AncestorTree<RegionId>& dominators = regions.dominators();
  Table<RegionId, Subtree> subtrees(arena, regions.size());
  for (const RegionId region : departures.subtrees | std::views::reverse) {
    Subtree& subtree = subtrees[region];
    if (regions.IsLoop(region)) {
      subtree.has_loop = true;
    } else {
      subtree.is_convergent |= regions.graph()[regions.AsBlock(region)].convergent;
      regions.ForEachEdge(regions.AsBlock(region), [&](const RegionEdge& edge) {
        subtree.Add({dominators.Depth(edge.entered) - !edge.is_back_edge, edge.entered});
      });
    }
    Subtree& above = subtrees[dominators.Parent(region)];
    above.size += subtree.size;
    above.has_loop |= subtree.has_loop;
    above.is_convergent |= subtree.is_convergent;
    above.Add(subtree.farthest);
    above.Add(subtree.second);
  }
  return subtrees;
}

class ExitPlacer {
 public:
  ExitPlacer(const RegionGraph& regions, NestedExits nested_exits, const PlanTuning& tuning, RegionTree& tree,
             Arena& arena)
      : regions_(regions),
        loops_(regions.nest().loops),
        nested_exits_(nested_exits),
        tuning_(tuning),
        tree_(tree),
        places_(tree.places),
        departures_(regions, arena),
        subtrees_(SummarizeSubtrees(regions, departures_, arena)),
        tails_(arena, regions.size()),
        exits_(arena, loops_.size()),
        arms_(arena, loops_.size(), 2 * loops_.size()),
        convergent_joins_(arena, loops_.size(), 0) {}

  void Run() {
    for (const RegionId region : regions_.order()) {
      if (regions_[region].leaves_loop) CollectExits(regions_.AsBlock(region));
    }
    for (const RegionId region : departures_.roots) {
      if (!tails_[region].is_exit_arm) SinkJoin(region);
    }
    for (const LoopId loop : loops_.ids()) PlaceArms(loop);
  }

 private:
  struct Tail {
    LoopId searched_for;   // The loop for which `in_tail` is known.
    bool in_tail = false;  // It or an ancestor stays in a loop inside that one.
    bool stays = false;
    bool is_exit_arm = false;
  };
  struct Exits {
    TargetSet targets;          // Where the loop's breaks head, not counting its exit arms.
    uint32_t closed_joins = 0;  // The joins after it from which no edge escapes.
  };

  LoopId Around(LoopId loop) const { return loops_[loop].parent; }
  bool MayLeave(RegionId region, LoopId loop) const { return loop != regions_[region].loop; }

  bool Escapes(RegionId root) const {
    return subtrees_[root].farthest.depth() < regions_.dominators().Depth(root);
  }

  void AddEscapes(RegionId root, TargetSet& targets) const {
    for (const Escape escape : {subtrees_[root].farthest, subtrees_[root].second}) {
      if (escape.depth() < regions_.dominators().Depth(root)) targets.Add(escape.target());
    }
  }

  void CollectExits(BlockId block) {
    const LoopId innermost = regions_[regions_.Of(block)].loop;
    regions_.ForEachEdge(block, [&](const RegionEdge& edge) {
      const RegionId target = edge.entered;
      const LoopId reached = edge.is_back_edge ? regions_.AsLoop(target) : regions_[target].loop;
      if (reached == innermost) return;
      if (!edge.is_back_edge && places_[target].role == Role::kArm &&
          places_[target].parent == regions_.Of(block)) {
        tails_[target].is_exit_arm = true;
        arms_.Add(innermost, target);
        return;
      }
      for (LoopId loop = innermost; loop != reached; loop = Around(loop)) exits_[loop].targets.Add(target);
    });
  }

  void MoveAfter(LoopId loop, RegionId region) {
    SPVS_ASSERT(!places_[region].falls_into.valid(), "a right switch is in one loop with its cases");
    places_[region].parent = regions_.Of(loop);
    places_[region].role = Role::kAfterLoop;
  }

  void SinkJoin(RegionId region) {
    const LoopId innermost = LoopUnder(regions_, places_[region].parent);
    for (LoopId loop = innermost; MayLeave(region, loop); loop = Around(loop)) MoveAfter(loop, region);
    exits_[innermost].closed_joins += !Escapes(region);
    if (subtrees_[region].is_convergent && !loops_[innermost].declared)
      convergent_joins_.Add(innermost, region);
  }

  bool MustLeave(RegionId arm) const {
    return subtrees_[arm].is_convergent ||
           (nested_exits_ == NestedExits::kMustLeave && subtrees_[arm].has_loop);
  }

  // Whether `arm` hangs in a tail that stays in an inner loop, whose breaks would then need a guard too.
  bool IsInInnerTail(RegionId arm, LoopId loop) {
    RegionId top = places_[arm].parent;
    while (top != regions_.Of(loop) && !tails_[top].stays && tails_[top].searched_for != loop) {
      top = places_[top].parent;
    }
    const bool in_tail = top != regions_.Of(loop) && (tails_[top].stays || tails_[top].in_tail);
    for (RegionId step = places_[arm].parent; step != top; step = places_[step].parent) {
      tails_[step].searched_for = loop;
      tails_[step].in_tail = in_tail;
    }
    return in_tail;
  }

  // Picks the merge among arms that all leave the function. If several edges lead to the latch, the latch's
  // arm comes first, since those edges can be `continue`s only if the latch's other edge is a plain break.
  RegionId BestMerge(LoopId loop) {
    const LoopEdges& edges = regions_.EdgesOf(loop);
    RegionId best;
    for (const RegionId arm : arms_[loop]) {
      if (IsInInnerTail(arm, loop)) continue;
      const RegionId parent = places_[arm].parent;
      if (edges.back_edges == 1 && parent == regions_.Of(edges.latch) && regions_[parent].entries > 1)
        return arm;
      if (!best.valid() || subtrees_[arm].size >= subtrees_[best].size) best = arm;
    }
    return best;
  }

  void PlaceArms(LoopId loop) {
    TargetSet fixed = exits_[loop].targets, if_arms_stay = fixed;
    uint32_t arm_count = 0, closed_count = exits_[loop].closed_joins, escaping_count = 0;
    RegionId escaping;
    for (const RegionId arm : arms_[loop]) {
      ++arm_count;
      closed_count += !Escapes(arm);
      if (MustLeave(arm)) {
        fixed.Add(arm);
        if_arms_stay.Add(arm);
      } else if (Escapes(arm)) {
        AddEscapes(arm, if_arms_stay);
        ++escaping_count;
        escaping = arm;
      }
    }
    RegionId merge;
    if (fixed.empty() && escaping_count <= 1) merge = escaping_count == 1 ? escaping : BestMerge(loop);
    const bool needs_guard = !merge.valid() && if_arms_stay.several();

    // A convergent region had a choice if the loop has some other exit that could have been its merge.
    for (const RegionId join : convergent_joins_[loop])
      tree_.reconvergence_choices +=
          Escapes(join) ? if_arms_stay.several() || closed_count > 0 : closed_count > 1;
    const bool arms_have_choice = arm_count > 1 || !exits_[loop].targets.empty();

    for (const RegionId arm : arms_[loop]) {
      const Subtree& subtree = subtrees_[arm];
      const bool is_large = subtree.has_loop || subtree.size > tuning_.max_exit_regions_in_loop;
      if (arm == merge || MustLeave(arm) || (needs_guard && is_large)) {
        const bool is_first_move = places_[arm].role != Role::kAfterLoop;
        // A block with one successor is in the loop by a pin, which could as well have reached further.
        const bool follows_pin =
            is_first_move && regions_.graph().SuccessorCount(regions_.AsBlock(places_[arm].parent)) == 1;
        tree_.reconvergence_choices +=
            subtree.is_convergent && is_first_move && (arms_have_choice || follows_pin);
        MoveAfter(loop, arm);
        if (MayLeave(arm, Around(loop))) arms_.Add(Around(loop), arm);
        continue;
      }
      tails_[arm].stays = true;
      for (LoopId outer = Around(loop); MayLeave(arm, outer); outer = Around(outer))
        AddEscapes(arm, exits_[outer].targets);
    }
  }

  const RegionGraph& regions_;
  const Table<LoopId, Loop>& loops_;
  NestedExits nested_exits_;
  const PlanTuning& tuning_;
  RegionTree& tree_;
  Table<RegionId, Place>& places_;
  const Departures departures_;
  Table<RegionId, Subtree> subtrees_;
  Table<RegionId, Tail> tails_;
  Table<LoopId, Exits> exits_;
  Buckets<LoopId, RegionId> arms_;  // The arms that may stay in each loop or go.
  Buckets<LoopId, RegionId> convergent_joins_;
};

}  // namespace

void SinkLoopExits(const RegionGraph& regions, NestedExits nested_exits, const PlanTuning& tuning,
                   RegionTree& tree, Arena& arena) {
  if (regions.nest().loops.empty()) return;
  const Arena::Scope scratch(arena);
  ExitPlacer(regions, nested_exits, tuning, tree, arena).Run();
}

}  // namespace spvs
