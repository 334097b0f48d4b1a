// One value that a vertex passes on, and where it goes.
#pragma once

#include <cstdint>
#include <limits>

#include "lower/interface.h"

namespace spvs::xenos {

struct VertexOutput {
  enum Kind : uint8_t { kInterpolator, kPosition, kClipDistance, kCullDistance };

  void Store(Expr value) const {
    Module& module = *value.module;
    const bool is_element = kind == kClipDistance || kind == kCullDistance;
    module.Store(
        is_element ? module.Chain(Storage::Output, kFloat, variable, {module.Index(element)}) : variable,
        value);
  }

  Kind kind = kInterpolator;
  Id variable = 0;
  uint32_t element = 0;  // Of an array of distances.
};

// Devices drop every primitive that has a vertex at NaN.
inline Expr DropIf(Expr condition, Expr position) {
  return Select(condition, std::numeric_limits<float>::quiet_NaN(), position);
}

}  // namespace spvs::xenos
