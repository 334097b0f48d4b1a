// Decodes the samples of a texture whose class the key knows, with no step that the class does not need.
#pragma once

#include "analyze/texture_class.h"
#include "lower/context.h"
#include "lower/texel_decode.h"

namespace spvs::xenos {

// A view that no lane reads need have no sample.
Lanes DecodeKnown(Context& context, const TextureClass& texture, const Samples& samples);

}  // namespace spvs::xenos
