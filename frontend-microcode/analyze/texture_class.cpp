#include "analyze/texture_class.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace spvs::xenos {
namespace {

constexpr uint32_t kFilterPatterns = 16;
constexpr uint8_t kUsualWidth = 8;

uint8_t Bits(uint32_t word, uint32_t first, uint32_t count) {
  return static_cast<uint8_t>(word >> first & ((1U << count) - 1));
}

// Calls `visit(member, bits)` in the order in which a key packs the members, from its lowest bit.
template <typename Class, typename Visit>
void ForEachField(Class& texture, const Visit& visit) {
  for (auto& lane : texture.lanes) {
    visit(lane.source, 3);
    visit(lane.mode, 2);
    visit(lane.width, kWidthBits);
  }
  visit(texture.is_integer, 1);
  visit(texture.exponent_bits, 6);
  visit(texture.filters, 4);
  visit(texture.volume_filters, 2);
  visit(texture.is_volume, 1);
  visit(texture.has_height, 1);
  visit(texture.is_wide, 1);
  visit(texture.has_lod_bias, 1);
}

constexpr uint64_t kIsKnown = uint64_t{1} << 63;

FilterTest AllFiltersAre(bool is_linear, std::span<const Filter> filters) {
  FilterTest test;
  uint32_t bit = kLinearMag;
  for (const Filter filter : filters) {
    if (filter == Filter::kFromConstant) {
      test.bits |= bit;
    } else if ((filter == Filter::kLinear) != is_linear) {
      test.can_hold = false;
    }
    bit <<= 2;
  }
  test.value = is_linear ? test.bits : 0;
  return test;
}

// One width for all those that give the lane the same rule.
uint8_t WidthThatMatters(TexelLane lane, bool is_integer, bool is_point_sampled) {
  if (lane.mode == kGamma || lane.width == 0) return 0;
  if (is_integer) return lane.width;
  if (lane.mode == kUnsigned) return is_point_sampled && IsNarrowWidth(lane.width) ? lane.width : kUsualWidth;
  return lane.mode == kBiased && lane.width > 1 ? lane.width : 0;
}

}  // namespace

FilterTest PointSampling(const SamplerInfo& sampler) {
  FilterTest test =
      AllFiltersAre(false, std::array{sampler.mag_filter, sampler.min_filter, sampler.mip_filter});
  if (sampler.anisotropy == kAnisotropyFromConstant) {
    test.bits |= kAnisotropyBits;
  } else if (sampler.anisotropy != 0) {
    test.can_hold = false;
  }
  return test;
}

FilterTest BilinearSampling(const SamplerInfo& sampler) {
  return AllFiltersAre(true, std::array{sampler.mag_filter, sampler.min_filter});
}

TextureClass TextureClass::Of(const TextureWords& words) {
  TextureClass texture;
  const uint32_t layout = kTextureLayouts[words[1] % kTextureFormatCount];
  for (uint32_t i = 0; i < 4; ++i) {
    const uint8_t selector = Bits(words[3], 1 + 3 * i, 3);
    if (selector >= kZeroSource) {
      texture.lanes[i].source = selector % 2 == 0 ? kZeroSource : kOneSource;
      continue;
    }
    texture.lanes[i] = {.source = std::min(selector, Bits(layout, kLastComponentBit, 2)),
                        .mode = Bits(words[0], 2 + 2 * selector, 2),
                        .width = Bits(layout, kWidthBits * selector, kWidthBits)};
  }
  texture.is_integer = Bits(words[3], 0, 1);
  texture.exponent_bits = Bits(words[3], 13, 6);
  uint32_t bit = 1;
  for (const uint32_t filter : {kLinearMag, kLinearMin, kLinearMip, kAnisotropyBits}) {
    if ((words[3] & filter) != 0) texture.filters |= bit;
    bit <<= 1;
  }
  texture.volume_filters = Bits(words[4], 0, 2);
  texture.has_lod_bias = (words[4] >> 12 & 0x3FF) != 0;
  texture.is_volume = Bits(words[5], 9, 2) == 2;
  texture.has_height = Bits(words[5], 9, 2) != 0;
  texture.is_wide = texture.has_height == 0 && (words[2] & kWidthMask1D & ~kSideMask) != 0;
  return texture;
}

std::optional<TextureClass> TextureClass::InKey(const Key& key, uint32_t fetch_constant) {
  const auto [low, high] = key.textures[fetch_constant];
  uint64_t packed = uint64_t{high} << 32 | low;
  if ((packed & kIsKnown) == 0) return std::nullopt;
  TextureClass texture;
  ForEachField(texture, [&](uint8_t& member, uint32_t bits) {
    member = Bits(static_cast<uint32_t>(packed), 0, bits);
    packed >>= bits;
  });
  return texture;
}

void TextureClass::PutInKey(uint32_t fetch_constant, Key& key) const {
  uint64_t packed = kIsKnown;
  uint32_t first = 0;
  ForEachField(*this, [&](uint8_t member, uint32_t bits) {
    packed |= uint64_t{member} << first;
    first += bits;
  });
  key.textures[fetch_constant] = {static_cast<uint32_t>(packed), static_cast<uint32_t>(packed >> 32)};
}

TextureClass TextureClass::For(const TextureUse& use) const {
  TextureClass least = *this;
  // Bit n stays set while the pattern n of filters gives every sampler the answers that the real one does.
  uint32_t alike = (1U << kFilterPatterns) - 1;
  bool is_point_sampled = false;
  for (const SamplerInfo& sampler : use.samplers) {
    if (sampler.fetch_constant != use.fetch_constant) continue;
    is_point_sampled |= PointSampling(sampler).HoldsFor(FilterBits());
    for (const FilterTest& test : {PointSampling(sampler), BilinearSampling(sampler)}) {
      for (least.filters = 0; least.filters < kFilterPatterns; ++least.filters) {
        if (test.HoldsFor(least.FilterBits()) != test.HoldsFor(FilterBits())) alike &= ~(1U << least.filters);
      }
    }
  }
  least.filters = static_cast<uint8_t>(std::countr_zero(alike));

  for (uint32_t i = 0; i < 4; ++i) {
    TexelLane& lane = least.lanes[i];
    if ((use.lanes >> i & 1) == 0) {
      lane = {};
    } else if (lane.IsConstant()) {
      lane = {.source = lane.source % 2 == 0 ? kZeroSource : kOneSource};
    } else {
      lane.width = WidthThatMatters(lane, is_integer != 0, is_point_sampled);
    }
  }
  if (std::ranges::none_of(least.lanes, &TexelLane::width)) least.is_integer = 0;
  if (use.lanes == 0) least.exponent_bits = 0;

  const auto is_used_as = [&](Dimension dimension) {
    return (use.dimensions >> std::to_underlying(dimension) & 1) != 0;
  };
  if (!is_used_as(Dimension::k1D)) least.has_height = least.is_wide = 0;
  if (!is_used_as(Dimension::k3D)) least.is_volume = 0;
  if (!is_used_as(Dimension::k3D) || is_volume != 0) least.volume_filters = 0;
  return least;
}

LaneRule TextureClass::Rule(uint32_t index, bool is_point_sampled) const {
  const TexelLane lane = lanes[index];
  LaneRule rule{.mode = SignMode{lane.mode}};
  if (lane.mode == kGamma) return rule;
  // A two's-complement view reaches 1 with one bit fewer.
  const double range = std::ldexp(1.0, lane.width - (lane.mode == kTwosComplement));
  const bool is_biased = lane.mode == kBiased;
  const bool needs_stored_number =
      is_integer != 0 ? lane.width != 0
      : is_biased     ? lane.width > 1
                      : lane.mode == kUnsigned && is_point_sampled && IsNarrowWidth(lane.width);
  if (needs_stored_number) {
    rule.scale = range - 1;
    rule.bias = is_biased ? range / 2 : 0;
    rule.step = is_point_sampled ? 1 : 0;
    if (is_integer != 0) return rule;
    rule.factor = is_biased ? 1 / (rule.bias - 1) : (range + 1) / (range * range);
    rule.stops_at_minus_one = is_biased;
  } else if (is_biased) {
    rule.scale = 2;
    rule.bias = 1;
  } else if (lane.mode == kUnsigned && lane.width != 0) {
    rule.step = kFractionStep;
  }
  return rule;
}

bool TextureClass::HasMode(SignMode mode) const {
  return std::ranges::any_of(lanes, [&](TexelLane lane) { return !lane.IsConstant() && lane.mode == mode; });
}

uint32_t TextureClass::FilterBits() const {
  return ((filters & 1U) | (filters & 2U) << 1 | (filters & 4U) << 2 | (filters & 8U) << 3) * kLinearMag;
}

double TextureClass::ExponentFactor() const { return std::ldexp(1.0, Exponent()); }

std::optional<TextureClass> KnownTexture(const Key& key, TextureUse use) {
  const std::optional<TextureClass> texture = TextureClass::InKey(key, use.fetch_constant);
  if (!texture) return std::nullopt;
  if ((key.plain_textures >> use.fetch_constant & 1) != 0) use.lanes = 0;
  return texture->For(use);
}

}  // namespace spvs::xenos
