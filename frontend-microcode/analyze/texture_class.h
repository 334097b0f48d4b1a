// The part of a texture's fetch constant that selects code, and the arithmetic that it calls for. A key holds
// it for known textures, and prepared textures are made from it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "analyze/texture_formats.h"
#include "decode/program.h"
#include "spv_structurize/xenos.h"

namespace spvs::xenos {

inline constexpr uint32_t kTextureCount = 32;

// Of a 2D texture's width or height, in word 2.
inline constexpr uint32_t kSideBits = 13;
inline constexpr uint32_t kSideMask = (1U << kSideBits) - 1;
// The same for a 1D texture's width.
inline constexpr uint32_t kWidthMask1D = 0xFFFFFF;

// Bits of word 3. The first three are set for a linear filter.
inline constexpr uint32_t kLinearMag = 1U << 19, kLinearMin = 1U << 21, kLinearMip = 1U << 23;
inline constexpr uint32_t kAnisotropyBits = 7U << 25;

// A question about a sampler, as far as the instruction leaves it open: do these bits of word 3 have this
// value?
struct FilterTest {
  bool can_hold = true;
  uint32_t bits = 0;
  uint32_t value = 0;

  bool operator==(const FilterTest&) const = default;
  bool HoldsFor(uint32_t word3) const { return can_hold && (word3 & bits) == value; }
};

// Every sample is exactly one texel of one level.
FilterTest PointSampling(const SamplerInfo& sampler);
// Both magnification and minification are linear.
FilterTest BilinearSampling(const SamplerInfo& sampler);

inline constexpr uint8_t kZeroSource = 4, kOneSource = 5;

// One lane of a fetch's result, after the swizzle.
struct TexelLane {
  uint8_t source = kZeroSource;  // Below that, a component of a view that has the identity swizzle.
  uint8_t mode = kUnsigned;
  uint8_t width = 0;  // In bits; 0 unless the component is a fixed-point number.

  bool IsConstant() const { return source >= kZeroSource; }
};

// The console's filter gives 16 bits after the point.
inline constexpr double kFractionStep = 1.0 / 65536;

// The steps from a view's sample to a lane, before the exponent, in the order in which they apply.
struct LaneRule {
  SignMode mode = kUnsigned;  // It picks the view, and whether the gamma curve comes first.
  double scale = 1;
  double bias = 0;  // Subtracted.
  double step = 0;  // Unless it is 0, the value is rounded to a multiple of it.
  double factor = 1;
  bool stops_at_minus_one = false;

  bool operator==(const LaneRule&) const = default;
};

// What the fetches of one shader take from a fetch constant.
struct TextureUse {
  uint32_t fetch_constant = 0;
  LaneMask lanes = 0;                     // Those that are decoded.
  uint8_t dimensions = 0;                 // A bit for each Dimension.
  std::span<const SamplerInfo> samplers;  // It lists other fetch constants' as well.
};

struct TextureClass {
  static TextureClass Of(const TextureWords& words);
  static std::optional<TextureClass> InKey(const Key& key, uint32_t fetch_constant);
  void PutInKey(uint32_t fetch_constant, Key& key) const;

  // Gives one value to whatever makes no difference to the code of that use.
  TextureClass For(const TextureUse& use) const;

  LaneRule Rule(uint32_t lane, bool is_point_sampled) const;
  bool HasMode(SignMode mode) const;
  // The bits of word 3 that a FilterTest reads.
  uint32_t FilterBits() const;
  int Exponent() const { return (exponent_bits ^ 32) - 32; }
  double ExponentFactor() const;

  std::array<TexelLane, 4> lanes;
  uint8_t is_integer = 0;
  uint8_t exponent_bits = 0;  // Signed, of 6 bits.
  uint8_t filters = 0;        // A bit each for mag, min, mip and anisotropy.
  uint8_t volume_filters = 0;
  uint8_t is_volume = 0;
  uint8_t has_height = 0;
  uint8_t is_wide = 0;  // It is 1D, and too wide for one row of a 2D texture.
  uint8_t has_lod_bias = 0;
};

// What the key knows of a texture, as far as it matters to the use. A plain texture has no lanes to decode.
std::optional<TextureClass> KnownTexture(const Key& key, TextureUse use);

}  // namespace spvs::xenos
