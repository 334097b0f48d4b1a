// Reads what PrepareTexture has written, and decodes samples by it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lower/context.h"
#include "lower/fact.h"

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

  // Replaces the texel's signed lanes with those of `sample_signed()`, which runs only if there are some.
  template <typename SampleSigned>
  static Expr WithSignedLanes(Expr flags, Expr texel, const SampleSigned& sample_signed) {
    return ReplaceIf(HasSignedLanes(flags), texel,
                     [&] { return InSignedLanes(flags, sample_signed(), texel); });
  }

  // Applies gamma and the floor of biased fractions, if the texture has either.
  Expr WithCurve(Expr flags, Expr texel) const;

  // The last step. `overrides_point_sampling`: the instruction's filters turn point sampling on or off.
  Expr Decode(Expr texel, Fact overrides_point_sampling) const;

 private:
  static Fact HasSignedLanes(Expr flags);
  static Expr InSignedLanes(Expr flags, Expr chosen, Expr rest);
  uint32_t WordAt(size_t offset) const;
  Expr Floats(size_t offset) const;

  Context& context_;
  uint32_t fetch_constant_;
};

}  // namespace spvs::xenos
