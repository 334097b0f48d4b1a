// Runs the functions of ShaderWithValues, structured or not, as a witness that owes nothing to the verifier.
#pragma once

#include <cstdint>

#include "support/module_edits.h"

namespace spvs::test {

// The first stores to the buffer, as pairs of address and value. Most instructions are given an arbitrary
// meaning, which `seed` picks, so that any wrong operand shows and the branches go both ways.
Words TraceOfStores(const Words& module, uint32_t seed);

}  // namespace spvs::test
