// Decides what runs after each loop.
//
// A block that a loop dominates, but that cannot reach its back edge, may stay inside, as in
// `if (c) { tail; break; }`, or run after the loop. Joins go after it. An arm stays if that lets every break
// head for the same place, which saves the selector; one with a convergent operation never does, because the
// invocations that leave in different iterations are to run it together. A declared loop keeps all that its
// merge does not dominate.

#include <algorithm>

#include "base/buckets.h"
#include "plan/outline.h"

namespace spvs {
namespace {

// Where a selector is needed anyway, a larger tail goes after the loop: inside, it would run once for each
// iteration in which some invocation leaves.
constexpr uint32_t kMaxStayingItems = 4;

// No item, one, or several.
class GoalSet {
 public:
  void Add(uint32_t item) { goal_ = goal_ == kNone || goal_ == item ? item : kSeveral; }
  bool empty() const { return goal_ == kNone; }
  bool several() const { return goal_ == kSeveral; }

 private:
  static constexpr uint32_t kSeveral = kNone - 1;
  uint32_t goal_ = kNone;
};

// An edge leaves every subtree whose root is deeper than `depth`.
struct Escape {
  uint32_t depth = kNone;
  uint32_t goal = kNone;
};

struct Subtree {
  Escape farthest, second;  // With different goals.
  uint32_t size = 1;
  bool has_loop = false;
  bool convergent = false;

  void Add(Escape escape) {
    if (escape.goal == farthest.goal || escape.depth >= second.depth) return;
    second = escape;
    if (second.depth < farthest.depth) std::swap(farthest, second);
  }
};

class ExitPlacer {
 public:
  ExitPlacer(Outline& outline, Arena& arena)
      : outline_(outline),
        items_(outline.items),
        subtrees_(arena.Array<Subtree>(items_.size())),
        tails_(arena.Array<Tail>(items_.size())),
        goals_(arena.Array<GoalSet>(outline.shapes.size())),
        arms_(arena, outline.shapes.size(), 2 * outline.shapes.size()) {
    if (!outline.declarations.empty()) FindDeclaredScopes(arena);
  }

  void Run() {
    SummarizeSubtrees();
    for (const uint32_t item : outline_.order) {
      if (!outline_.IsLoop(item)) CollectExits(item);
    }
    for (const uint32_t item : outline_.order.subspan(1)) {
      if (!tails_[item].is_candidate) HoistJoin(item);
    }
    for (uint32_t loop = 0; loop < outline_.shapes.size(); ++loop) PlaceArms(loop);
  }

 private:
  struct Tail {
    uint32_t searched_for = kNone;  // The loop for which `in_tail` is known.
    bool in_tail = false;           // It or an ancestor stays in a loop inside that one.
    bool stays = false;
    bool is_candidate = false;
  };

  void FindDeclaredScopes(Arena& arena) {
    declared_scope_ = arena.Array<uint32_t>(items_.size(), kNone);
    for (const uint32_t item : outline_.order.subspan(1)) {
      const uint32_t parent = items_[item].parent;
      const bool enters = IsBodyOf(parent, item) && items_[parent].merge != kNone;
      declared_scope_[item] = enters ? parent : declared_scope_[parent];
    }
  }

  bool IsBodyOf(uint32_t parent, uint32_t item) const {
    return outline_.IsLoop(parent) && items_[item].loop == outline_.LoopOf(parent);
  }

  // Nothing moves out of a declared loop.
  bool MayLeave(uint32_t item, uint32_t loop) const {
    return loop != items_[item].loop &&
           (declared_scope_.empty() || declared_scope_[item] == declared_scope_[outline_.ItemOf(loop)]);
  }

  uint32_t Around(uint32_t loop) const { return outline_.forest.loops[loop].parent; }

  void SummarizeSubtrees() {
    for (size_t index = outline_.order.size(); index-- > 1;) {
      const uint32_t item = outline_.order[index];
      Subtree& subtree = subtrees_[item];
      if (outline_.IsLoop(item)) {
        subtree.has_loop = true;
      } else {
        subtree.convergent |= outline_.input.blocks[item].convergent && !items_[item].dead;
        outline_.ForEachEdge(item, [&](uint32_t, uint32_t hop, bool is_back_edge) {
          subtree.Add({outline_.dominators.Depth(hop) - !is_back_edge, hop});
        });
      }
      Subtree& above = subtrees_[items_[item].parent];
      above.size += subtree.size;
      above.has_loop |= subtree.has_loop;
      above.convergent |= subtree.convergent;
      above.Add(subtree.farthest);
      above.Add(subtree.second);
    }
  }

  bool Escapes(uint32_t arm) const { return subtrees_[arm].farthest.depth < outline_.dominators.Depth(arm); }

  void AddEscapes(uint32_t arm, GoalSet& goals) const {
    for (const Escape escape : {subtrees_[arm].farthest, subtrees_[arm].second}) {
      if (escape.depth < outline_.dominators.Depth(arm)) goals.Add(escape.goal);
    }
  }

  void CollectExits(uint32_t block) {
    const uint32_t innermost = items_[block].loop;
    if (innermost == kNone) return;
    outline_.ForEachEdge(block, [&](uint32_t, uint32_t hop, bool is_back_edge) {
      const uint32_t reached = is_back_edge ? outline_.LoopOf(hop) : items_[hop].loop;
      if (reached == innermost) return;
      if (!is_back_edge && items_[hop].entries == 1 && items_[hop].parent == block) {
        tails_[hop].is_candidate = true;
        if (MayLeave(hop, innermost)) arms_.Add(innermost, hop);
        return;
      }
      for (uint32_t loop = innermost; loop != reached; loop = Around(loop)) {
        if (is_back_edge || MayLeave(hop, loop)) goals_[loop].Add(hop);
      }
    });
  }

  void MoveAfter(uint32_t loop, uint32_t item) {
    items_[item].parent = outline_.ItemOf(loop);
    items_[item].role = Role::kAfterLoop;
  }

  void HoistJoin(uint32_t item) {
    const uint32_t parent = items_[item].parent;
    if (IsBodyOf(parent, item)) return;
    if (outline_.IsLoop(parent)) items_[item].role = Role::kAfterLoop;
    for (uint32_t loop = items_[parent].loop; MayLeave(item, loop); loop = Around(loop))
      MoveAfter(loop, item);
  }

  bool MustLeave(uint32_t arm) const {
    return subtrees_[arm].convergent ||
           (outline_.flattening == Flattening::kLoops && subtrees_[arm].has_loop);
  }

  // Whether `arm` hangs in a tail that stays in an inner loop, whose breaks would then need a selector too.
  bool IsInInnerTail(uint32_t arm, uint32_t loop) {
    uint32_t top = items_[arm].parent;
    while (top != outline_.ItemOf(loop) && !tails_[top].stays && tails_[top].searched_for != loop) {
      top = items_[top].parent;
    }
    const bool in_tail = top != outline_.ItemOf(loop) && (tails_[top].stays || tails_[top].in_tail);
    for (uint32_t item = items_[arm].parent; item != top; item = items_[item].parent) {
      tails_[item].searched_for = loop;
      tails_[item].in_tail = in_tail;
    }
    return in_tail;
  }

  // Among arms that all leave the function. The latch's comes first where several edges lead to the latch,
  // since they can be `continue`s only if the latch's other edge is a plain break.
  uint32_t BestMerge(uint32_t loop) {
    const LoopShape& shape = outline_.shapes[loop];
    uint32_t best = kNone;
    for (const uint32_t arm : arms_[loop]) {
      if (items_[arm].dead || IsInInnerTail(arm, loop)) continue;
      if (shape.back_edges == 1 && items_[arm].parent == shape.latch && items_[shape.latch].entries > 1)
        return arm;
      if (best == kNone || subtrees_[arm].size >= subtrees_[best].size) best = arm;
    }
    return best;
  }

  void PlaceArms(uint32_t loop) {
    GoalSet fixed = goals_[loop], with_arms = fixed;
    uint32_t arm_count = 0, escaping_count = 0, escaping = kNone;
    for (const uint32_t arm : arms_[loop]) {
      ++arm_count;
      if (MustLeave(arm)) {
        fixed.Add(arm);
        with_arms.Add(arm);
      } else if (Escapes(arm)) {
        AddEscapes(arm, with_arms);
        ++escaping_count;
        escaping = arm;
      }
    }
    uint32_t merge = kNone;
    if (fixed.empty() && escaping_count <= 1) merge = escaping_count == 1 ? escaping : BestMerge(loop);
    const bool needs_selector = merge == kNone && with_arms.several();
    const bool has_choice = arm_count > 1 || !goals_[loop].empty();

    for (const uint32_t arm : arms_[loop]) {
      const Subtree& subtree = subtrees_[arm];
      const bool is_large = subtree.has_loop || subtree.size > kMaxStayingItems;
      if (arm == merge || MustLeave(arm) || (needs_selector && is_large)) {
        const bool is_first_move = items_[arm].role != Role::kAfterLoop;
        outline_.reconvergence_choices += subtree.convergent && has_choice && is_first_move;
        MoveAfter(loop, arm);
        if (MayLeave(arm, Around(loop))) arms_.Add(Around(loop), arm);
        continue;
      }
      tails_[arm].stays = true;
      for (uint32_t outer = Around(loop); outer != items_[arm].loop; outer = Around(outer)) {
        AddEscapes(arm, goals_[outer]);
      }
    }
  }

  Outline& outline_;
  std::span<Item> items_;
  std::span<Subtree> subtrees_;
  std::span<Tail> tails_;
  std::span<GoalSet> goals_;            // For each loop, where its breaks head, not counting arms_.
  Buckets<uint32_t, uint32_t> arms_;    // For each loop, the arms that may stay or go.
  std::span<uint32_t> declared_scope_;  // For each item, the innermost declared loop that it is inside.
};

}  // namespace

void PlaceLoopExits(Outline& outline, Arena& arena) {
  if (outline.shapes.empty()) return;
  const Arena::Scope scratch(arena);
  ExitPlacer(outline, arena).Run();
}

}  // namespace spvs
