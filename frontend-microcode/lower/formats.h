// The console's data formats, as shader code.
#pragma once

#include "lower/expression.h"

namespace spvs::xenos {

// Order 0 leaves each word, 1 swaps the bytes within each half, 2 reverses all four, and 3 swaps the halves.
Expr SwapBytes(Expr words, Expr order);
Expr SwapBytes(Expr words, uint32_t order);

// Halves have the IEEE layout, but no infinity, NaN or denormals. Each is the low 16 bits of its lane.
Expr UnpackHalves(Expr halves);
Expr PackHalves(Expr values);

// The piecewise linear gamma curve.
Expr DecodeGamma(Expr encoded);
// The same for a value from 0 to 1, in units of kGammaStep.
Expr GammaSteps(Expr saturated);
Expr EncodeGamma(Expr linear);

// 2 to the power of a signed integer from -126 to 127, exactly.
inline Expr PowerOfTwo(Expr exponent) { return FloatFromBits((exponent + 127) << 23); }

}  // namespace spvs::xenos
