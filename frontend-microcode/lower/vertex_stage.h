// What a vertex shader is given, and the fixed-function state that is applied to what it exports.
#pragma once

#include "lower/context.h"

namespace spvs::xenos {

// Refuses a key that a vertex shader cannot be given, or that the host has no fields for.
Status CheckVertexState(const Analysis& analysis, const Key& key, const Host& host);

void ReadVertexInputs(Context& context);
// `unhooked` holds the exports as they were before the epilogue.
void WriteVertexOutputs(Context& context, const HookValues& exports, const HookValues& unhooked);

}  // namespace spvs::xenos
