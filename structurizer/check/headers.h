// The rules on merge instructions and branches that can be judged without knowing how constructs nest.
#pragma once

#include <cstdint>
#include <span>

#include "check/cfg.h"

namespace spvs::check {

// Each merge instruction stands before a branch that suits it and names blocks of its own.
Status CheckMergeInstructions(const Cfg& cfg);

// The operand list of the OpSwitch that ends `header`. `falls_into` gives each case's next case, or kNone.
Status CheckCaseOrder(const Cfg& cfg, uint32_t header, std::span<const uint32_t> falls_into);

// SPIR-V 1.6 and maximal reconvergence ask that the two targets of a conditional branch differ.
Status CheckTargetsDiffer(const Cfg& cfg);

// Maximal reconvergence counts dead predecessors too. Call after CheckMergeInstructions.
Status CheckDeadJoinsAreDeclared(const Cfg& cfg);

}  // namespace spvs::check
