// The variables through which a stage meets its neighbours.
#pragma once

#include "lower/context.h"

namespace spvs::xenos {

using Storage = spv::StorageClass;

// Refuses a key or a table that the shader cannot be given.
Status CheckInterface(const Analysis& analysis, const Key& key);

uint32_t InterpolatorMask(const Analysis& analysis, const Key& key);
uint32_t LocationOf(uint32_t index, const Analysis& analysis, const Key& key);
// Where a point's size or sprite coordinates go. It follows the key's mask, which both stages share.
uint32_t LocationAfterInterpolators(const Analysis& analysis, const Key& key);

// The error for a `need` that cannot be met without a `field` of the host's DrawLayout.
Error NotPlaced(const char* need, const char* field);

Id AtLocation(Module& module, Storage storage, uint32_t location, Shape type = kVec4);
// For a built-in that GLSL declares as an int.
Expr LoadIntegerBuiltIn(Module& module, spv::BuiltIn built_in, bool is_flat = false);
Expr LoadBuiltIn(Module& module, spv::BuiltIn built_in, Shape type);
// A pointer to the first word of the input or output SampleMask, which is a signed integer.
Id SampleMaskWord(Module& module, Storage storage);
// Returns the variable.
Id StoreBuiltIn(spv::BuiltIn built_in, Expr value);

}  // namespace spvs::xenos
