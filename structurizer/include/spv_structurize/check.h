// A second opinion on the structurizer's output, from code that shares only the SPIR-V reader with it.
// All words are in the host's byte order. A broken rule gives ErrorCode::kCheckFailed with a message that
// names the function, the block and the rule; words that cannot be read give the reader's error.
#pragma once

#include <cstdint>

#include "spv_structurize/base.h"

namespace spvs {

// What a validator's running time depends on: spirv-val is quadratic in the length of a function and cubic
// in its depth.
struct ModuleShape {
  uint32_t blocks = 0;            // In all functions.
  uint32_t largest_function = 0;  // In blocks.
  uint32_t depth = 0;             // The deepest nesting of selections, switches and loops.
};

// Succeeds if every function is structured with every join declared, its blocks are in a legal order, its
// phis match its edges and its definitions dominate their uses. Near-linear in the size of the module.
SPVS_API Result<ModuleShape> Check(View<uint32_t> module);

// The same for `output`, and also holds whatever was added or moved since `input` to the rules on values:
// no pointer, image or storage-only number in a phi, a sampled image in the block of its users, and so on.
// An input whose own definitions do not dominate their uses, or that uses an id out of scope, gives
// ErrorCode::kMalformed.
SPVS_API Result<ModuleShape> CheckRewrite(View<uint32_t> input, View<uint32_t> output);

// Proves that `output` runs the instructions of `input` in the same order with the same operands on every
// path. It does not ask whether `output` is structured: CheckRewrite does.
SPVS_API Status Verify(View<uint32_t> input, View<uint32_t> output);

}  // namespace spvs
