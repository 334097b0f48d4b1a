#pragma once

#include <algorithm>
#include <cmath>

namespace spvs::test {

// The console's piecewise-linear curve.
inline float GammaToLinear(float encoded) {
  const float g = 255 * std::clamp(encoded, 0.0F, 1.0F);
  const float slope = g < 64 ? 1.0F : g < 96 ? 2.0F : g < 192 ? 4.0F : 8.0F;
  const float u = slope * g - (g < 64 ? 0.0F : g < 96 ? 64.0F : g < 192 ? 256.0F : 1024.0F);
  return (u + std::trunc(u * slope / 1024)) / 1023;
}

}  // namespace spvs::test
