// Judges declared structure by the plan that came of it, and makes up declarations that would save guards.
#pragma once

#include <optional>

#include "plan/outline.h"
#include "plan/sweep.h"

namespace spvs {

// Empty if the graph declares nothing.
std::span<Declaration> ReadDeclarations(const Graph& graph, Arena& arena);

// A merge is right if the plan could keep it.
bool HasWrongDeclarations(const Outline& outline, Sweep& sweep);
// Clears the wrong ones that are most likely to have spoilt the others, and returns whether there were any.
bool DropWrongDeclarations(const Outline& outline, Sweep& sweep, std::span<Declaration> declarations);

// An edge that passes over a guard could sometimes be a break or a continue instead, had a switch, a loop or
// a continue construct ended elsewhere, or a crowded latch been a continue target. If that holds for every
// guard, returns the outline's declarations with those ends added.
std::optional<std::span<const Declaration>> InferDeclarations(const Outline& outline, const Sweep& sweep,
                                                              Arena& arena);

}  // namespace spvs
