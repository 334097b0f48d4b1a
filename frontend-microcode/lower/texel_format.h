// What a fetch must do to the samples that its views give, as the fetch constant and the draw say at run
// time.
#pragma once

#include <cstdint>

#include "analyze/texture_formats.h"
#include "lower/context.h"
#include "lower/fact.h"

namespace spvs::xenos {

class TexelFormat {
 public:
  static TexelFormat Of(Context& context, uint32_t fetch_constant);

  // The format as one value. A helper function that serves many fetch constants takes it as a parameter, and
  // gives that to With. Until then only HasMode may be asked.
  Expr words() const { return words_; }
  TexelFormat With(Expr words) const;

  // These may also hold for a component that the swizzle leaves out.
  Fact HasMode(SignMode mode) const;
  bool NeedsSwizzle() const;
  // The components are fixed-point numbers of known widths, and are read as whole numbers.
  Fact IsInteger() const;
  // They are such numbers, and are read as fractions.
  Fact IsNormalized() const;
  // They are such numbers, of 4 to 6 bits.
  Fact IsNarrow() const;

  // Each has a lane for each lane of the result. Ask only where a fact above calls for it.
  Expr Sources() const;  // 0 to 3: a component of the view. 4 is zero, and 5 is one.
  Expr Modes() const;
  Expr Widths() const;  // In bits; 0 where the width is unknown or the lane is a constant.

  Expr ExponentFactor() const;

 private:
  enum Word : uint8_t { kSigns, kFormat, kWord3, kHostSwizzle };

  TexelFormat(Context& context, Expr words) : context_(context), words_(words) {}

  Context& context_;
  Expr words_;
  Expr layout_;     // The format's entry in a table.
  Expr selectors_;  // The guest's swizzle.
};

// Whether the shader swizzles by values of the host's, which no fetch constant tells.
bool ReadsHostSwizzle(const Host& host);

}  // namespace spvs::xenos
