// Numbers the tree in preorder. Siblings keep their topological order, except that the arm with the best
// claim to be its branch's merge comes last: `if (c) { return; } rest` nests less than if and else.

#include <algorithm>
#include <tuple>

#include "plan/outline.h"

namespace spvs {
namespace {

struct Extent {
  uint32_t scope = kNone;  // The innermost loop that it is placed in.
  uint32_t size = 1;
  uint32_t inner_size = 0;  // Of its arms, or of its loop's body.
  uint32_t last_arm = kNone;
  // The least dominator depth of the parents of what its subtree flows on to, without break or continue.
  uint32_t flows_to_depth = kNone;
  uint32_t next_inner = 0;  // The positions for its next children.
  uint32_t next_outer = 0;
  bool continues = false;
};

class Numbering {
 public:
  Numbering(Outline& outline, Arena& arena)
      : outline_(outline),
        items_(outline.items),
        extents_(arena.Array<Extent>(items_.size())),
        scope_depths_(arena.Array<uint32_t>(outline.shapes.size())) {}

  bool Run() {
    if (!outline_.shapes.empty() && !FindScopes()) return false;
    const std::span order = outline_.order;
    for (size_t index = order.size(); index-- > 0;) Measure(order[index]);
    if (outline_.flattening != Flattening::kNothing &&
        items_[order[0]].loop_height > kMaxFlattenedLoopHeight) {
      return false;
    }
    items_[order[0]].position = 1;
    for (const uint32_t item : order) Number(item);
    return true;
  }

 private:
  bool FindScopes() {
    for (const uint32_t item : outline_.order) {
      const uint32_t parent = items_[item].parent;
      uint32_t& scope = extents_[item].scope;
      if (parent != kNone) scope = IsInsideLoop(item) ? outline_.LoopOf(parent) : extents_[parent].scope;
      if (!outline_.IsLoop(item)) continue;
      const uint32_t depth = scope_depths_[outline_.LoopOf(item)] =
          scope == kNone ? 1 : scope_depths_[scope] + 1;
      if (depth > kMaxNestingDepth) return false;
    }
    return true;
  }

  bool IsInsideLoop(uint32_t item) const {
    return outline_.IsLoop(items_[item].parent) && items_[item].role != Role::kAfterLoop;
  }

  // An edge counts for the item that it leaves from in its goal's scope: the block, or a loop around it.
  void NoteEdges(uint32_t block) {
    outline_.ForEachEdge(block, [&](uint32_t, uint32_t hop, bool is_back_edge) {
      const uint32_t scope = is_back_edge ? outline_.LoopOf(hop) : extents_[hop].scope;
      Extent* source = &extents_[block];
      while (source->scope != scope) source = &extents_[outline_.ItemOf(source->scope)];
      if (is_back_edge || items_[hop].role == Role::kContinue) {
        source->continues = true;
      } else {
        source->flows_to_depth =
            std::min(source->flows_to_depth, outline_.dominators.Depth(items_[hop].parent));
      }
    });
  }

  auto ClaimToBeLast(uint32_t arm) const {
    const Extent& extent = extents_[arm];
    return std::tuple(extent.flows_to_depth < outline_.dominators.Depth(arm), extent.continues, extent.size);
  }

  void Measure(uint32_t index) {
    Item& item = items_[index];
    Extent& extent = extents_[index];
    if (outline_.IsLoop(index)) {
      ++extent.size;  // A place for an added continue target.
    } else {
      NoteEdges(index);
    }
    if (item.parent == kNone) return;

    Item& parent = items_[item.parent];
    Extent& above = extents_[item.parent];
    above.size += extent.size;
    parent.loop_height = std::max<uint8_t>(parent.loop_height, item.loop_height + IsInsideLoop(index));
    if (IsInsideLoop(index)) {
      if (item.role != Role::kContinue) above.inner_size += extent.size;
      return;
    }
    above.flows_to_depth = std::min(above.flows_to_depth, extent.flows_to_depth);
    above.continues |= extent.continues;
    if (item.role != Role::kArm) return;
    above.inner_size += extent.size;
    const bool is_best = above.last_arm == kNone || ClaimToBeLast(index) > ClaimToBeLast(above.last_arm);
    if (is_best && parent.merge == kNone) above.last_arm = index;
  }

  void TakePosition(uint32_t index, uint32_t& next) {
    items_[index].position = next;
    next += extents_[index].size;
  }

  void PlaceAmongSiblings(uint32_t index) {
    Item& item = items_[index];
    Extent& above = extents_[item.parent];
    if (index == above.last_arm) {
      item.position = items_[item.parent].arms_end - extents_[index].size;
    } else if (item.role == Role::kContinue) {
      item.position = outline_.shapes[outline_.LoopOf(item.parent)].continue_position;
    } else if (item.role == Role::kArm || IsInsideLoop(index)) {
      for (uint32_t next = index; next != kNone; next = items_[next].falls_into) {
        TakePosition(next, above.next_inner);
      }
    } else {
      TakePosition(index, above.next_outer);
    }
  }

  void Number(uint32_t index) {
    Item& item = items_[index];
    Extent& extent = extents_[index];
    if (item.position == 0) PlaceAmongSiblings(index);
    outline_.item_at[item.position] = index;
    item.end = item.position + extent.size;
    item.arms_end = item.position + 1 + extent.inner_size;
    if (item.dispatched) outline_.shapes[item.loop].last_dispatched = item.position;
    if (outline_.IsLoop(index)) {
      LoopShape& shape = outline_.shapes[outline_.LoopOf(index)];
      shape.continue_position = item.arms_end;
      item.arms_end += 1 + (shape.continue_item == kNone ? 0 : extents_[shape.continue_item].size);
    }
    extent.next_inner = item.position + 1;
    extent.next_outer = item.arms_end;
  }

  Outline& outline_;
  std::span<Item> items_;
  std::span<Extent> extents_;
  std::span<uint32_t> scope_depths_;
};

}  // namespace

bool AssignPositions(Outline& outline, Arena& arena) {
  outline.item_at = arena.Array<uint32_t>(1 + outline.order.size() + outline.shapes.size(), kNone);
  const Arena::Scope scratch(arena);
  return Numbering(outline, arena).Run();
}

}  // namespace spvs
