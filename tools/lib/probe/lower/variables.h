// Moves values between SSA form and Function variables. With its values in variables, a function's blocks
// can be rewired freely.
#pragma once

#include "probe/lower/module.h"

namespace spvs::tools::probe::lower {

struct Temporary {
  Id type;
  Id phi_block = 0;  // The label of the block whose phi it replaces, or 0 if it holds another value.
};

// By variable.
using Temporaries = std::map<Id, Temporary>;

// Leaves no phi, and no value used outside its block unless the entry block defines it. Pointers, images and
// samplers, which no variable can hold, are computed again where they are used.
Temporaries DemoteValues(Module& module, Function& function);

// Replaces with phis each variable that is only loaded and stored whole. One that is read before it is
// written gives OpUndef. The time is linear in the sum of the variables' live ranges.
void PromoteVariables(Module& module, Function& function);

}  // namespace spvs::tools::probe::lower
