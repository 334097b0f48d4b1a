#pragma once

#include <string>

#include "probe/program/program.h"

namespace spvs::tools::probe::program {

// What is most telling in a shrunk program, such as "loop" or "barrier". Programs that show the same bug
// tend to get the same name.
std::string TraitOf(const Node& program);

}  // namespace spvs::tools::probe::program
