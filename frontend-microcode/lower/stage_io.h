// What comes before the program and after it: inputs, hooks, the key's fixed-function state, and outputs.
#pragma once

#include "lower/context.h"

namespace spvs::xenos {

void WritePrologue(Context& context);
void WriteEpilogue(Context& context);

}  // namespace spvs::xenos
