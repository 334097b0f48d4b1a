// The size of a point, and the three ways to draw one: as the device's own point, by the host's geometry
// shader, or as a strip of four vertices.
#pragma once

#include "lower/context.h"

namespace spvs::xenos {

// Whether some path through the program leaves oPts.x unwritten, although oPts is exported.
inline bool MayLeavePointSize(const Analysis& analysis) {
  return Has(analysis.liveness.In(0)[kPointState], 0);
}

// These two go before and after the program. They leave oPts.x in the draw's range, or -1 if this vertex did
// not write it.
void InitializePointSize(Context& context);
void ClampPointSize(Context& context);

struct PointSize {
  Expr value;                    // No value if nothing gives one.
  bool may_be_negative = false;  // Then the draw's size takes its place.
};

// Writes what the key's way of drawing points needs, and returns the position to output.
Expr WritePointOutputs(Context& context, PointSize size, Expr position);

}  // namespace spvs::xenos
