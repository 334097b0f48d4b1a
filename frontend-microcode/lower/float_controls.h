// The execution modes that make a device's arithmetic the console's.
#pragma once

#include "lower/context.h"

namespace spvs::xenos {

void DeclareFloatControls(Context& context);

}  // namespace spvs::xenos
