// Makes a finding smaller while its fault stays the same. Both functions change it in place, so it holds the
// progress so far if they throw Stopped.
#pragma once

#include "driver-fuzz/judge.h"

namespace spvs::tools::fuzz {

// Does as much as naming the fault's group takes: drops each variation of the form and the probe that the
// fault does not need, and each such statement of a program.
void Simplify(Driver& driver, Finding& finding, const Deadline& deadline);

// Shrinks the graph or the program as far as it goes. Its effort is counted in runs and not in seconds, so
// that a seed always gives the same findings.
void Shrink(Driver& driver, Finding& finding, const Deadline& deadline);

}  // namespace spvs::tools::fuzz
