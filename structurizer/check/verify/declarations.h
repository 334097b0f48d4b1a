// The verifier's view of what lies outside function bodies.
#pragma once

#include "spirv/module.h"
#include "spv_structurize/base.h"

namespace spvs::check {

// The declarations and function signatures are the same, but for those of added and removed ids, and for
// added capabilities that let a phi hold an 8- or 16-bit number.
Status VerifyDeclarations(const spirv::Module& input, const spirv::Module& output);

}  // namespace spvs::check
