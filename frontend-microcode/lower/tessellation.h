// The three stages of a tessellated draw. The guest's shader runs for each generated vertex, so it is the
// evaluation stage. The two before it only pass on one float for each control point, and set the levels.
#pragma once

#include "lower/context.h"

namespace spvs::xenos {

// Refuses a mode that the domain does not have.
Status CheckTessellationMode(Domain domain, TessellationMode mode);
// How many of the host's vertices make a patch.
uint32_t PatchControlPoints(Domain domain, TessellationMode mode);

// These three take the domain from the analysis.
void WriteFixedVertexStage(Context& context);
void WriteFixedControlStage(Context& context);
// Also declares the stage's execution modes.
void ReadEvaluationInputs(Context& context);
// Refuses a finished evaluation shader in which a hook has asked for what only a vertex shader has.
Status CheckEvaluationInputs(const Context& context);

}  // namespace spvs::xenos
