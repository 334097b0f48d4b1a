// The rules on values that repairing control flow can break. Real modules break some of them already, so they
// bind only what the output has and the input lacks.
#pragma once

#include "spirv/module.h"
#include "spv_structurize/base.h"

namespace spvs::check {

Status CheckAddedValues(const spirv::Module& input, const spirv::Module& output);

}  // namespace spvs::check
