// The translator's own code that hooks can call, through the Emitter or from GLSL.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "lower/module.h"

namespace spvs::xenos {

class Context;

struct Service {
  std::string_view name;  // In xenos_hooks.glsl.
  Shape type;             // Of the result and of each parameter.
  uint32_t parameter_count;
  Expr (*write)(Context& context, Expr first, Expr second);
};

enum ServiceName : uint8_t { kGuestWord, kSwapBytes, kEncodeGamma, kDecodeGamma, kServiceCount };

extern const std::array<Service, kServiceCount> kServices;

}  // namespace spvs::xenos
