// What a fetch must do to the samples that its views give. The answers come from the key where it has them,
// and otherwise from the fetch constant and the draw at run time.
#pragma once

#include <cstdint>

#include "lower/context.h"
#include "lower/fact.h"

namespace spvs::xenos {

enum SignMode : uint8_t { kUnsigned, kTwosComplement, kBiased, kGamma };

class TexelFormat {
 public:
  static TexelFormat Of(Context& context, uint32_t fetch_constant);

  // What is left to run time, as one value; no value if all is known. A helper function that serves many
  // fetch constants takes it as a parameter, and gives that to With. Until then only HasMode may be asked.
  Expr words() const { return words_; }
  TexelFormat With(Expr words) const;

  // These may also hold for a component that the swizzle leaves out.
  Fact HasMode(SignMode mode) const;
  Fact NeedsSwizzle() const;
  Fact HasExponent() const { return !IsPlain(); }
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

  bool IsPlain() const { return words_.id == 0; }

  Context& context_;
  Expr words_;
  Expr layout_;     // The format's entry in a table.
  Expr selectors_;  // The guest's swizzle.
};

// Whether the fetch constant's signed views may be read.
bool MayBeSigned(const Context& context, uint32_t fetch_constant);

}  // namespace spvs::xenos
