// The two ways in which the alpha of oC0 decides what is drawn.
#pragma once

#include "lower/context.h"

namespace spvs::xenos {

// Applies the alpha test and alpha to mask, as far as the key and the host ask for them. They are skipped
// where `is_written` is false; it is no value if it always holds.
void ApplyAlpha(Context& context, Expr alpha, Expr is_written);

}  // namespace spvs::xenos
