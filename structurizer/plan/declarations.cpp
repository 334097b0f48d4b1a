#include "plan/declarations.h"

#include <algorithm>

namespace spvs {
namespace {

// How much may move into a loop only so that a jump becomes a break, or into a continue construct. In a loop
// it runs once for each iteration in which some invocation gets there.
constexpr uint32_t kMaxItemsMoved = 16;

// In the order in which faults are dropped: each kind can cause the later ones.
enum class Fault : uint8_t { kImplausible, kWrongScope, kWrongSelection, kContested, kNothing };

Fault Judge(const Outline& outline, Sweep& sweep, uint32_t block) {
  const Declaration& declared = outline.declarations[block];
  if (declared.merge == kNone || !outline.forest.Reaches(block) || outline.items[block].dead)
    return Fault::kNothing;
  const uint32_t header = outline.ItemStartingAt(block);
  const Item& item = outline.items[header];
  if (item.merge == kNone) return item.contested ? Fault::kContested : Fault::kImplausible;
  if (sweep.draft.node(sweep.first_nodes[header]).merge == sweep.first_nodes[item.merge])
    return Fault::kNothing;
  return declared.is_loop() || outline.IsSwitch(block) ? Fault::kWrongScope : Fault::kWrongSelection;
}

Fault FirstFault(const Outline& outline, Sweep& sweep) {
  Fault first = Fault::kNothing;
  for (uint32_t block = 0; block < outline.declarations.size(); ++block)
    first = std::min(first, Judge(outline, sweep, block));
  return first;
}

class Inference {
 public:
  Inference(const Outline& outline, Arena& arena)
      : outline_(outline), items_(outline.items), arena_(arena), steps_left_(8 * items_.size()) {}

  std::span<const Declaration> declarations() const {
    return declarations_.empty() ? outline_.declarations : declarations_;
  }

  bool Explain(uint32_t far_goal) {
    const uint32_t block = outline_.item_at[far_goal];
    if (block == kNone) return false;
    if (IsCrowdedLatch(block)) return true;
    uint32_t step = outline_.ItemStartingAt(block);
    if (items_[step].role == Role::kAfterLoop) return TryLoopMerge(items_[step].parent, block, kNone);

    uint32_t loop_before = kNone, switch_before = kNone;
    for (; items_[step].parent != kNone; step = items_[step].parent) {
      const uint32_t parent = items_[step].parent;
      if (!Spend(1)) return false;
      if (outline_.IsLoop(parent)) {
        if (items_[step].role != Role::kAfterLoop) break;
        if (loop_before == kNone) loop_before = parent;
      } else if (switch_before == kNone && outline_.IsSwitch(parent) &&
                 items_[parent].arms_end == items_[parent].end && IsFree(parent, block)) {
        switch_before = parent;
        if (items_[parent].loop == kNone) break;
      }
    }
    if (TryContinueTarget(items_[step].parent, block)) return true;
    if (switch_before == kNone) return TryLoopMerge(loop_before, block, kMaxItemsMoved);
    Declare(switch_before).merge = block;
    return true;
  }

 private:
  bool Spend(size_t steps) {
    steps_left_ -= std::min(steps, steps_left_);
    return steps_left_ != 0;
  }

  bool IsCrowdedLatch(uint32_t block) const {
    const uint32_t loop = items_[block].loop;
    return loop != kNone && outline_.shapes[loop].crowded && outline_.shapes[loop].latch == block;
  }

  bool IsFree(uint32_t header, uint32_t merge) const {
    const std::span<const Declaration> current = declarations();
    if (current.empty() || current[header].empty()) return true;
    return current[header].inferred && (current[header].merge == kNone || current[header].merge == merge);
  }

  Declaration& Declare(uint32_t header) {
    if (declarations_.empty()) {
      declarations_ = arena_.Array<Declaration>(outline_.graph.size());
      std::ranges::copy(outline_.declarations, declarations_.begin());
    }
    declarations_[header].inferred = true;
    return declarations_[header];
  }

  uint32_t HeaderOf(uint32_t loop_item) const {
    return outline_.forest.loops[outline_.LoopOf(loop_item)].header;
  }

  bool CanMove(uint32_t begin, uint32_t end, uint32_t most_items) {
    if (end - begin > most_items || !Spend(end - begin)) return false;
    return std::ranges::none_of(outline_.item_at.subspan(begin, end - begin), [&](uint32_t item) {
      return item != kNone && !outline_.IsLoop(item) && outline_.input.blocks[item].convergent;
    });
  }

  bool TryContinueTarget(uint32_t loop_item, uint32_t block) {
    if (loop_item == kNone || !outline_.IsLoop(loop_item) || !IsFree(HeaderOf(loop_item), kNone))
      return false;
    const LoopShape& shape = outline_.shapes[outline_.LoopOf(loop_item)];
    const Item& item = items_[outline_.ItemStartingAt(block)];
    if ((shape.continue_item == kNone && !shape.crowded) || item.end != shape.continue_position ||
        !outline_.dominators.IsAncestor(block, shape.latch) ||
        !CanMove(item.position, items_[loop_item].arms_end, kMaxItemsMoved)) {
      return false;
    }
    for (const uint32_t inner : outline_.item_at.subspan(item.position, item.end - item.position)) {
      if (inner != kNone && !outline_.forest.Holds(outline_.LoopOf(loop_item), items_[inner].loop))
        return false;
    }
    Declare(HeaderOf(loop_item)).continue_target = block;
    return true;
  }

  bool TryLoopMerge(uint32_t loop_item, uint32_t block, uint32_t most_items) {
    if (loop_item == kNone || !IsFree(HeaderOf(loop_item), block)) return false;
    if (!CanMove(items_[loop_item].arms_end, items_[block].position, most_items)) return false;
    Declaration& declared = Declare(HeaderOf(loop_item));
    declared.merge = block;
    if (!declared.is_loop()) declared.continue_target = HeaderOf(loop_item);
    return true;
  }

  const Outline& outline_;
  std::span<const Item> items_;
  Arena& arena_;
  size_t steps_left_;  // Keeps the walks up the tree linear in total.
  std::span<Declaration> declarations_;
};

}  // namespace

std::span<Declaration> ReadDeclarations(const Graph& graph, Arena& arena) {
  std::span<Declaration> declarations;
  for (uint32_t index = 0; index < graph.blocks.size(); ++index) {
    const GraphBlock& block = graph.blocks[index];
    if (block.merge == kNone || block.merge == block.continue_target) continue;
    if (declarations.empty()) declarations = arena.Array<Declaration>(graph.blocks.size());
    declarations[index] = {block.merge, block.continue_target};
  }
  return declarations;
}

bool HasWrongDeclarations(const Outline& outline, Sweep& sweep) {
  return FirstFault(outline, sweep) != Fault::kNothing;
}

bool DropWrongDeclarations(const Outline& outline, Sweep& sweep, std::span<Declaration> declarations) {
  const Fault first = FirstFault(outline, sweep);
  if (first == Fault::kNothing) return false;
  for (uint32_t block = 0; block < declarations.size(); ++block) {
    if (Judge(outline, sweep, block) == first) declarations[block] = {};
  }
  return true;
}

std::optional<std::span<const Declaration>> InferDeclarations(const Outline& outline, const Sweep& sweep,
                                                              Arena& arena) {
  Inference inference(outline, arena);
  uint32_t previous = kNone;
  for (const uint32_t goal : sweep.far_goals) {
    if (goal != previous && !inference.Explain(goal)) return std::nullopt;
    previous = goal;
  }
  return inference.declarations();
}

}  // namespace spvs
