// Sends values through Function variables, where phis would be too many or too long.
#pragma once

#include <span>

#include "rewrite/edits.h"
#include "rewrite/phi_table.h"

namespace spvs::rewrite {

// Whether SPIR-V's limit leaves room for another variable.
bool HasRoomToSpill(const Context& context, const Edits& edits);

// Whether there is room, and a variable may hold a value of `type`.
bool CanSpill(const Context& context, const Edits& edits, Id type);

Id AddSpillVariable(const Context& context, Id type, Edits& edits);

// Stores `value`, which has `type`, at the end of `node`.
void AddSpillStore(const Context& context, Id variable, Id type, Id value, NodeId node, Edits& edits);

// Turns a phi into a load, and its input for each of `edges` into a store.
void SpillPhi(const Context& context, PhiId phi, std::span<const EdgeId> edges, PhiTable& phis, Edits& edits);

}  // namespace spvs::rewrite
