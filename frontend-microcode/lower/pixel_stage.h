// What a pixel shader is given, and the fixed-function state that is applied to what it exports.
#pragma once

#include "lower/context.h"

namespace spvs::xenos {

void ReadPixelInputs(Context& context);
void WritePixelOutputs(Context& context, const HookValues& exports);

}  // namespace spvs::xenos
