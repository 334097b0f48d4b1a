#pragma once

#include "spv_structurize/xenos.h"

namespace spvs::xenos {

// Refuses any field that is out of its range, so that later stages can index by them.
Status CheckArguments(const Shader& shader, const Key& key, const Host& host);

}  // namespace spvs::xenos
