// The variables through which a stage meets its neighbours.
#pragma once

#include "lower/context.h"

namespace spvs::xenos {

using Storage = spv::StorageClass;

// Refuses a key or a table that the shader cannot be given.
Status CheckInterface(const Analysis& analysis, const Key& key);

uint32_t InterpolatorMask(const Analysis& analysis, const Key& key);
uint32_t LocationOf(uint32_t index, const Analysis& analysis, const Key& key);

// A variable of four floats.
Id AtLocation(Module& module, Storage storage, uint32_t location);
Expr LoadBuiltIn(Module& module, spv::BuiltIn built_in, Shape type);
// Returns the variable.
Id StoreBuiltIn(spv::BuiltIn built_in, Expr value);

}  // namespace spvs::xenos
