// Gives the phis that stand for one variable the same slot in every block.
//
// Slots that are handed out by rank hold one variable on the way to one block and another on the way to the
// next. A driver's register allocator then cannot coalesce them: it copies registers at every guard.
#pragma once

#include "rewrite/slots.h"

namespace spvs::rewrite {

// A set of slots is a bit mask of this length.
constexpr uint32_t kMostAlignableSlots = 256;

// Moves phis to other slots of their types.
void AlignSlots(const Context& context, const PhiTable& phis, SlotAssignment& slots);

}  // namespace spvs::rewrite
