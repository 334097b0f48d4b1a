// From the index that the device gives a vertex to the one that the guest's shader expects. Each step is
// taken only if the host has placed its fields.
#pragma once

#include "lower/context.h"

namespace spvs::xenos {

Expr HostVertexIndex(Module& module);

// The entry of the guest's index buffer for this vertex, in the host's byte order.
Expr IndexBufferEntry(Context& context);
// The same for the guest's vertex at `position` in the draw, which the device's index buffer knows nothing
// of.
Expr ExpandedIndexBufferEntry(Context& context, Expr position);

// Adds the base and applies the range. The result is a float.
Expr ToGuestIndex(Context& context, Expr entry);

// Refuses a layout that has a flag for loading indices, but not the rest.
Status CheckIndexFields(const DrawLayout& draw);

}  // namespace spvs::xenos
