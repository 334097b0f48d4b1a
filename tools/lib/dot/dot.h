// Graphviz drawings of what the structurizer did.
#pragma once

#include <cstdint>
#include <string>

#include "spv_structurize/base.h"

namespace spvs::tools {

// Draws each function of `before` beside its counterpart in `after`, with constructs as nested boxes and
// added blocks marked. `after` must be structured.
Result<std::string> DrawDot(View<uint32_t> before, View<uint32_t> after);

}  // namespace spvs::tools
