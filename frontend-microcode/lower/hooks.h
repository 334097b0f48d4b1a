#pragma once

#include "lower/context.h"

namespace spvs::xenos {

// Gives the embedder's hook an Emitter for the open block.
void RunHook(const Hook& hook, Context& context, HookValues& values);

}  // namespace spvs::xenos
