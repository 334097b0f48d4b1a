// What a vertex shader is given, and the fixed-function state that is applied to what it exports.
#pragma once

#include "lower/context.h"

namespace spvs::xenos {

void ReadVertexInputs(Context& context);
// `unhooked` holds the exports as they were before the epilogue.
void WriteVertexOutputs(Context& context, const HookValues& exports, const HookValues& unhooked);

}  // namespace spvs::xenos
