// From the samples of a texture's views to the result of a fetch, for a format that is read at run time.
#pragma once

#include "lower/context.h"
#include "lower/fact.h"
#include "lower/texel_format.h"

namespace spvs::xenos {

struct Samples {
  Expr as_unsigned;
  Expr as_signed;  // Read only in the lanes whose mode is two's complement.
  Fact is_point_sampled;
};

class TexelDecoder {
 public:
  explicit TexelDecoder(Context& context) : context_(context) {}

  // Applies the swizzle, the sign modes, the number format and the exponent, all by one helper function.
  Expr Decode(const TexelFormat& format, const Samples& samples);

 private:
  Context& context_;
  Id function_ = 0;
};

// Whether the module has the execution mode without which Vulkan leaves open how a sum is rounded.
bool SumsRoundToEven(const Key& key);

// Rounds a number from 0 to 1 to a multiple of kFractionStep.
Expr RoundFraction(const Key& key, Expr fraction);

// A product that is rounded by itself, and not fused with a sum, unless the key allows that.
Expr RoundedProduct(const Key& key, Expr a, Expr b);

}  // namespace spvs::xenos
