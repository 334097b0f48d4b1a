// Reads what PrepareTexture has written, and decodes samples by it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lower/context.h"
#include "lower/texel_decode.h"

namespace spvs::xenos {

// Each call loads anew, so its result may be used wherever the call is.
class PreparedReader {
 public:
  PreparedReader(Context& context, uint32_t fetch_constant)
      : context_(context), fetch_constant_(fetch_constant) {}

  // They include the filters, in the bits that these have in word 3.
  Expr Flags() const;
  Expr LodBias() const;
  Expr Size() const;
  Expr TexelSize() const;
  Fact HasSignedLanes(Expr flags) const;

  // `overrides_point_sampling`: the instruction's filters turn point sampling on or off.
  Expr Decode(Expr flags, const Samples& samples, Fact overrides_point_sampling) const;

 private:
  uint32_t WordAt(size_t offset) const;
  Expr Floats(size_t offset) const;

  Context& context_;
  uint32_t fetch_constant_;
};

}  // namespace spvs::xenos
