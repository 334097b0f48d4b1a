// Sends the values that a switch changes through variables, where they are many.
//
// Mesa turns a switch into a row of ifs, and does not know that only one of them runs. With phis it holds a
// value's old version up to the last case, and its new one from the first case on. It also keeps the new one
// alive round every loop around the switch, unless the header itself branches to the merge. With a variable
// the two share a register:
//
//     switch (k) {                          v = x0; switch (k) {
//       case 0: x1 = f(x0); break;            case 0: v = f(v); break;
//       case 1: use(x0); break;       =>      case 1: use(v); break;
//     }                                     }
//     x2 = phi(x1, x0)                      x2 = v
//
// A driver that keeps the switch whole makes the same phis again.
#pragma once

#include "rewrite/edits.h"
#include "rewrite/phi_table.h"

namespace spvs::rewrite {

// The phis must be final.
void UseVariablesInSwitches(const Context& context, PhiTable& phis, Edits& edits);

}  // namespace spvs::rewrite
