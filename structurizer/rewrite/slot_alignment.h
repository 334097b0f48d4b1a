// Gives the phis that stand for one variable the same slot in every block.
//
// Slots that are handed out by rank hold one variable on the way to one block and another on the way to the
// next. A driver's register allocator then cannot coalesce them: it copies registers at every guard.
#pragma once

#include <span>

#include "rewrite/rewrite.h"
#include "rewrite/slots.h"

namespace spvs::rewrite {

// With more slots than a GPU has registers there is nothing to gain.
constexpr uint32_t kMaxAlignedSlots = 256;

// Moves loads to other slots of their types. Each is of a phi of some block; those of one block are adjacent.
void AlignSlots(Rewrite& rewrite, const Slots& slots, std::span<Load> loads);

}  // namespace spvs::rewrite
