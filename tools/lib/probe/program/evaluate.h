// The CPU model of a program. It works on the tree, and so shares nothing with the emitter or the
// interpreter.
#pragma once

#include "probe/probe.h"

namespace spvs::tools::probe::program {

enum class Ballots : uint8_t {
  kZero,
  kCounted,  // With each workgroup as one subgroup under maximal reconvergence.
};

// The result for each input. The inputs fill whole workgroups, and the program keeps the rules.
std::vector<uint32_t> Evaluate(const Probe& probe, std::span<const uint32_t> inputs, Ballots ballots);

}  // namespace spvs::tools::probe::program
