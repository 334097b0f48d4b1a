#pragma once

#include "probe/probe.h"
#include "probe/random.h"

namespace spvs::tools::probe::program {

// What the device has beyond Vulkan 1.1's minimum.
struct Abilities {
  bool broadcasts = true;  // Compute shaders have subgroup ballots and broadcasts.
  bool demotion = true;    // Fragment shaders can demote and terminate, as Vulkan 1.3 requires.
};

bool CanRun(Abilities abilities, const Node& program);

// Gives the probe a program that keeps the rules, for its stage and ballots. Each program uses its own random
// subset of the features, so that some are dense in what others lack.
void Generate(Probe& probe, Abilities abilities, Random& random);

}  // namespace spvs::tools::probe::program
