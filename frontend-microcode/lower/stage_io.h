// What comes before the program and after it: inputs, hooks, the key's fixed-function state, and outputs.
#pragma once

#include "lower/context.h"

namespace spvs::xenos {

// Refuses a key or a table that the shader cannot be given.
Status CheckInterface(const Analysis& analysis, const Key& key);

void WritePrologue(Context& context);
void WriteEpilogue(Context& context);

}  // namespace spvs::xenos
