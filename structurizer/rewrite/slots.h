// The slots in which values travel through added nodes.
//
// Control is headed for one block at a time, so the phis of different blocks share them: the second float phi
// of every block travels in the second float slot.
#pragma once

#include <span>

#include "rewrite/edits.h"
#include "rewrite/phi_table.h"

namespace spvs::rewrite {

using SlotId = Index<struct SlotTag>;

constexpr SlotId kSelectorSlot{0};

// Says in which slot the inputs of a block's phi travel.
struct PhiSlot {
  SlotId slot;
  PhiId phi;
};

struct SlotAssignment {
  struct Range {
    uint32_t first = 0, count = 0;
  };

  // The list is empty unless added nodes lead to the block.
  std::span<const PhiSlot> Of(BlockId block) const {
    return {phi_slots.begin() + ranges[block].first, ranges[block].count};
  }

  List<SlotId, Id> types;  // The selector's type varies, and is given as 0.
  Vector<PhiSlot> phi_slots;
  Table<BlockId, Range> ranges;
};

// Variable pointers that meet in a phi may have to point into one object, so they share nothing.
inline bool MayShareSlot(const Context& context, Id type) {
  return context.globals.classes()[type] != ValueClass::kPointer;
}

// Gives a slot to each phi of each block that added nodes lead to. If forwarding them all would take more
// than `input_budget` phi inputs, it spills all but the first few of each block.
SlotAssignment AssignSlots(const Context& context, size_t input_budget, PhiTable& phis, Edits& edits);

}  // namespace spvs::rewrite
