// The fields of a texture fetch constant, read at run time as one instruction sees them.
#pragma once

#include <array>

#include "lower/context.h"

namespace spvs::xenos {

// Loads each word once, so use it only where its first use dominates.
class TextureConstant {
 public:
  TextureConstant(Context& context, const TextureFetch& fetch) : context_(context), fetch_(fetch) {}

  Expr Word(uint32_t index);
  // In texels, along each of the instruction's Axes. The third may count layers.
  Expr Size();
  // Rather than a stack of layers.
  Expr IsVolume() { return Equal(Field(Word(5), 9, 2), 2); }
  Expr LodBias() { return SignedToFloat(SignedField(Word(4), 12, 10)) * (1.0 / 32); }
  // Whether a filter of the instruction is linear. `bit` of `word` says so if it is left to the constant.
  Expr IsLinear(Filter filter, uint32_t word, uint32_t bit);

 private:
  Context& context_;
  const TextureFetch& fetch_;
  std::array<Expr, 6> words_;
};

// How many coordinates are measured in texels. A cube's third is its face.
constexpr uint32_t Axes(Dimension dimension) {
  return dimension == Dimension::k1D ? 1 : dimension == Dimension::k3D ? 3 : 2;
}

// A vector's first `count` lanes.
Expr Head(Expr vector, uint32_t count);

// The mip level that a pixel covering this many texels in each direction would use.
Expr LodFromFootprint(Expr horizontal, Expr vertical);

// Added to every coordinate, in texels, so that a point sample exactly on an edge does not flicker between
// the two sides. It is below the precision of linear filtering.
inline constexpr double kEdgeNudge = 1.5 / 1024;

// The instruction's offsets in texels, plus `extra`.
Expr TexelOffsets(Module& module, const TextureFetch& fetch, double extra);

}  // namespace spvs::xenos
