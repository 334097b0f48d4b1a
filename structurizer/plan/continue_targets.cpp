// Chooses each loop's continue construct: the declared one if it is right, else the latch if it is cheap,
// else none, so that an empty block is added.

#include <utility>

#include "base/vector.h"
#include "plan/outline.h"

namespace spvs {
namespace {

// SPIRV-Cross copies the continue construct to every `continue`, so it has to be nearly empty.
constexpr uint32_t kMaxContinueCost = 16;
// A latch that more edges reach is crowded: see Liberties.
constexpr uint32_t kMaxContinues = 4;

class ContinueChooser {
 public:
  ContinueChooser(Outline& outline, Arena& arena)
      : outline_(outline),
        items_(outline.items),
        seen_for_(arena.Array<uint32_t>(outline.declarations.size(), kNone)),
        work_(arena, outline.declarations.size()) {}

  void Choose(uint32_t loop) {
    LoopShape& shape = outline_.shapes[loop];
    if (outline_.forest.loops[loop].irreducible || shape.back_edges != 1 || !CanEndLoop(shape.latch, loop))
      return;
    if (MayBeTargetOfFarBreak(loop)) return;
    uint32_t item = DeclaredTarget(loop);
    if (item == kNone && IsCheap(shape.latch)) {
      shape.crowded = IsCrowded(shape.latch) && !outline_.liberties.crowded_latches;
      if (!shape.crowded) item = shape.latch;
    }
    if (item == kNone) return;
    shape.continue_item = item;
    items_[item].parent = outline_.ItemOf(loop);
    items_[item].role = Role::kContinue;
  }

 private:
  // SPIRV-Tools 2023.1 refuses a case that breaks to a loop's merge if that is its own continue target.
  bool MayBeTargetOfFarBreak(uint32_t loop) const {
    const uint32_t header = outline_.forest.loops[loop].header;
    const bool has_far_breaks = outline_.liberties.far_breaks || !outline_.declarations.empty();
    if (!has_far_breaks || outline_.shapes[loop].latch != header) return false;
    const bool is_declared = outline_.IsDeclaredByInput(header) && outline_.declarations[header].is_loop();
    return !is_declared && items_[outline_.ItemOf(loop)].role != Role::kArm;
  }

  bool IsCheap(uint32_t latch) const {
    const GraphBlock& block = outline_.input.blocks[latch];
    return block.cost <= kMaxContinueCost && !block.convergent && !items_[latch].is_merge;
  }

  bool IsCrowded(uint32_t latch) const {
    const GraphBlock& block = outline_.input.blocks[latch];
    const bool is_empty = block.cost == 0 && block.successor_count == 1;
    return items_[latch].entries > kMaxContinues && !is_empty;
  }

  // The back-edge block may branch only to the header and to the loop's merge.
  bool CanEndLoop(uint32_t latch, uint32_t loop) const {
    if (items_[latch].loop != loop || (outline_.IsSwitch(latch) && outline_.LiveEdgeCount(latch) > 1))
      return false;
    const uint32_t loop_depth = outline_.dominators.Depth(outline_.ItemOf(loop));
    bool leaves = true;
    outline_.ForEachEdge(latch, [&](uint32_t successor, uint32_t hop, bool is_back_edge) {
      if (is_back_edge || items_[successor].dead) return;
      const uint32_t parent = items_[hop].parent;
      leaves &= outline_.dominators.Depth(parent) <= loop_depth;
    });
    return leaves;
  }

  uint32_t DeclaredTarget(uint32_t loop) {
    if (outline_.declarations.empty()) return kNone;
    const uint32_t header = outline_.forest.loops[loop].header;
    const uint32_t latch = outline_.shapes[loop].latch;
    const Declaration& declared = outline_.declarations[header];
    const uint32_t target = declared.continue_target;
    if (target == kNone || !outline_.forest.Reaches(target) || (target == header && latch != header))
      return kNone;
    const uint32_t item = target == header ? header : outline_.ItemStartingAt(target);
    if (items_[item].loop != loop || !LeadsStraightTo(item, latch)) return kNone;
    return IsClosed(target, loop, declared.inferred) ? item : kNone;
  }

  // Whether `latch` is in the subtree of `item`, and in no loop there.
  bool LeadsStraightTo(uint32_t item, uint32_t latch) const {
    if (!outline_.dominators.IsAncestor(item, latch)) return false;
    if (outline_.IsLoop(item) && outline_.forest.loops[outline_.LoopOf(item)].irreducible) return false;
    for (uint32_t step = latch; step != item; step = items_[step].parent) {
      const uint32_t parent = items_[step].parent;
      if (parent == kNone || (outline_.IsLoop(parent) && items_[step].role != Role::kAfterLoop)) return false;
    }
    return true;
  }

  // Whether every path from `start` comes to the latch.
  bool IsClosed(uint32_t start, uint32_t loop, bool must_be_cheap) {
    const LoopForest& forest = outline_.forest;
    uint64_t cost = 0;
    seen_for_[start] = loop;
    work_.clear();
    work_.push_back(start);
    while (!work_.empty()) {
      const uint32_t block = work_.back();
      work_.pop_back();
      if (!forest.Holds(loop, forest.loop_of[block])) return false;
      cost += outline_.input.blocks[block].cost;
      if (must_be_cheap && (cost > kMaxContinueCost || outline_.input.blocks[block].convergent)) return false;
      if (block == outline_.shapes[loop].latch) continue;
      for (const uint32_t successor : outline_.graph.successors(block)) {
        if (std::exchange(seen_for_[successor], loop) != loop) work_.push_back(successor);
      }
    }
    return true;
  }

  Outline& outline_;
  std::span<Item> items_;
  std::span<uint32_t> seen_for_;
  Vector<uint32_t> work_;
};

}  // namespace

void PlaceContinueTargets(Outline& outline, Arena& arena) {
  const Arena::Scope scratch(arena);
  ContinueChooser chooser(outline, arena);
  for (uint32_t loop = 0; loop < outline.shapes.size(); ++loop) chooser.Choose(loop);
}

}  // namespace spvs
