#pragma once

#include <cstdint>
#include <vector>

#include "analyze/analysis.h"
#include "lower/module.h"

namespace spvs::xenos {

// Replaces `words` with the analysed shader, as a module with bare jumps. On failure they are as they were.
Status Lower(const Analysis& analysis, const Key& key, const Host& host, Module& module,
             std::vector<uint32_t>& words);

}  // namespace spvs::xenos
