// A texture's size and filters as one instruction sees them. They come from the key if it knows them, then
// from what the host has prepared, and otherwise from the fetch constant. A host that has no fetch constants
// gives the size by its image, and every other field reads as 0.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "analyze/operands.h"
#include "analyze/texture_class.h"
#include "lower/context.h"
#include "lower/descriptors.h"
#include "lower/fact.h"
#include "lower/prepared_texture.h"

namespace spvs::xenos {

// An address mode's lowest bit mirrors. Modes below the first of these wrap, and those from the second up
// clamp to the border.
inline constexpr uint32_t kFirstClampMode = 2, kBorderAddressMode = 6;

// Works out each word, and the size, only once, so use it only where its first use dominates.
class TextureConstant {
 public:
  TextureConstant(Context& context, Descriptors& descriptors, const TextureFetch& fetch);

  const std::optional<TextureClass>& known() const { return known_; }
  // Its views give the result as it is.
  bool IsPlain() const;
  // Whether its signed views may be read.
  bool MayBeSigned() const;
  // The key promises that no component is gamma or biased, and does not know the class.
  bool IsLinear() const;
  PreparedReader Prepared() const { return {context_, fetch_.sampler.fetch_constant}; }
  Expr PreparedFlags();

  Expr Word(uint32_t index);
  // In the host's texels, along each of the instruction's Axes. The third may count layers.
  Expr Size();
  // From the instruction's units to the host's texels, for coordinates or gradients along its Axes.
  Expr ToTexels(Expr position);
  // From the host's texels to Vulkan's coordinates.
  Expr Normalized(Expr texels);

  // Rather than a stack of layers.
  Fact IsVolume();
  // Whether the texture of a 1D instruction has a y, because it is not 1D itself.
  Fact HasHeight();
  // Whether it is 1D, and too wide for one row of a 2D texture.
  Fact IsWide();

  // Adds the constant's LOD bias. No value stands for 0, in the argument and in the result.
  Expr WithLodBias(Expr bias);
  Fact MagnifiesLinearly();
  // Whether the layers of a stack are blended, under magnification and under minification.
  std::array<Fact, 2> VolumeFiltersAreLinear();
  // Ask only for the tests of the shader's samplers, since a normalised key keeps no other answers.
  Fact Passes(const FilterTest& test);

 private:
  bool Exists() const { return context_.host.has_texture_constants; }
  Expr DataDimension() { return Field(Word(5), 9, 2); }
  bool IsScaled() const;
  bool MayLockLevel() const;
  bool HasPreparedSize() const;
  Expr GuestSize();
  Expr AtLockedLevel(Expr size);
  Expr ApplyResolutionScale(Expr texels);

  Context& context_;
  Descriptors& descriptors_;
  const TextureFetch& fetch_;
  std::optional<TextureClass> known_;
  std::array<Expr, 6> words_;
  Expr prepared_flags_;
  Expr size_;
};

// How many coordinates are measured in texels. A cube's third is its face.
constexpr uint32_t Axes(const TextureFetch& fetch) {
  return fetch.dimension == Dimension::kCube ? 2 : SourceWidth(fetch);
}

// A vector's first `count` lanes.
Expr Head(Expr vector, uint32_t count);

// The mip level that a pixel covering this many texels in each direction would use.
Expr LodFromFootprint(Expr horizontal, Expr vertical);

// Added to coordinates, in texels, so that a point sample exactly on an edge does not flicker between the two
// sides. It is below the precision of linear filtering.
inline constexpr double kEdgeNudge = 1.5 / 1024;

// The instruction's offsets in texels, plus `extra`.
Expr TexelOffsets(Module& module, const TextureFetch& fetch, double extra);

}  // namespace spvs::xenos
