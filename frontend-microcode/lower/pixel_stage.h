// What a pixel shader is given, and the fixed-function state that is applied to what it exports.
#pragma once

#include "lower/context.h"

namespace spvs::xenos {

void ReadPixelInputs(Context& context);
void WritePixelOutputs(Context& context, const HookValues& exports);

// The column and row in the host's render target, as two uints.
Expr HostPixel(Module& module);

// A uint in which bit n says that this path wrote oCn. It is for the exit, and is 0 in a vertex shader.
// Without an epilogue hook it tells only of oC0, and only if its alpha may be tested.
Expr WrittenColors(Context& context);

}  // namespace spvs::xenos
