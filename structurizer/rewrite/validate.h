// Slow checks of the rewriter's state between passes, for builds with assertions. They hold for any input, so
// a failure is a fault of ours.
#pragma once

#include "rewrite/edits.h"
#include "rewrite/phi_table.h"

namespace spvs::rewrite {

// Checks what the rewriter relies on in a plan.
void ValidatePlan(const Context& context);

enum class Stage : uint8_t {
  kRepaired,   // Each phi has an input for each arrival.
  kForwarded,  // Each has one for each incoming edge.
  kFinished,   // Besides, none is too long.
};

// Checks that each new value is defined where it is used.
void ValidateValues(const Context& context, const PhiTable& phis, const Edits& edits, Stage stage);

}  // namespace spvs::rewrite
