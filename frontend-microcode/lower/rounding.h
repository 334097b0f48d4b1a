// Sums and products that are rounded toward zero, on a device that rounds to the nearest.
//
// Each takes the device's result, finds out exactly whether that lies beyond the true one, and if so steps
// to the next float toward zero. From an overflow, that step leads to the largest finite float.
#pragma once

#include "lower/expression.h"

namespace spvs::xenos {

Expr SumTowardZero(Expr a, Expr b);
// Neither factor may be zero or denormal. A denormal result is flushed.
Expr ProductTowardZero(Expr a, Expr b);

}  // namespace spvs::xenos
