#pragma once

#include <cstdint>
#include <vector>

#include "analyze/analysis.h"
#include "hooks/hook_module.h"
#include "lower/module.h"

namespace spvs::xenos {

// Replaces `words` with the analysed shader, as a module with bare jumps.
Status Lower(const Analysis& analysis, const Key& key, const Host& host, const HookModule& linked,
             Module& module, std::vector<uint32_t>& words);

}  // namespace spvs::xenos
