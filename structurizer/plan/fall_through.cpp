// A case that one other case also leads to is a join, with a guard: NVIDIA has miscompiled fall-through, and
// invocations need not rejoin there. But in a switch that the input declared, it is the input's own, and
// stays.

#include "plan/outline.h"

namespace spvs {
namespace {

struct Sources {
  uint32_t from_switch = 0;
  uint32_t from_case = kNone;
  bool from_several = false;
};

bool IsJoinInDeclaredSwitch(const Outline& outline, const Item& item) {
  return item.role == Role::kJoin && !item.is_merge && !outline.IsLoop(item.parent) &&
         outline.items[item.parent].merge != kNone && outline.IsSwitch(item.parent) &&
         outline.IsDeclaredByInput(item.parent);
}

}  // namespace

void KeepFallThroughs(Outline& outline, Arena& arena) {
  if (outline.declarations.empty() || outline.flattening != Flattening::kNothing) return;
  const std::span items = outline.items;
  const Arena::Scope scratch(arena);
  const std::span sources = arena.Array<Sources>(items.size());
  for (const uint32_t item : outline.order) {
    const Sources& own = sources[item];
    if (own.from_switch == 1 && own.from_case != kNone && !own.from_several) {
      Item& previous = items[own.from_case];
      if (previous.role == Role::kArm && previous.falls_into == kNone) {
        previous.falls_into = item;
        items[item].role = Role::kArm;
      }
    }
    if (outline.IsLoop(item)) continue;
    outline.ForEachEdge(item, [&](uint32_t, uint32_t hop, bool is_back_edge) {
      if (is_back_edge || !IsJoinInDeclaredSwitch(outline, items[hop])) return;
      Sources& theirs = sources[hop];
      if (item == items[hop].parent) {
        ++theirs.from_switch;
        return;
      }
      const uint32_t from_case = outline.dominators.AncestorAt(item, outline.dominators.Depth(hop));
      theirs.from_several |= theirs.from_case != kNone && theirs.from_case != from_case;
      theirs.from_case = from_case;
    });
  }
}

}  // namespace spvs
