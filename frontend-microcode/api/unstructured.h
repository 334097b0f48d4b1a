// The translator's output before the structurizer has seen it, for tools that draw, verify or compare it.
#pragma once

#include <cstdint>
#include <vector>

#include "spv_structurize/xenos.h"

namespace spvs::xenos {

// A module with bare jumps and no merge instructions. Registers are Function variables, and there are no
// phis. Structurizing it gives exactly what Translator::Translate gives.
Result<std::vector<uint32_t>> TranslateUnstructured(const Shader& shader, const Key& key = {},
                                                    const Host& host = {});

}  // namespace spvs::xenos
