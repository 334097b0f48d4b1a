#include "lower/texel_format.h"

#include <array>

#include "analyze/texture_descriptors.h"
#include "lower/formats.h"

namespace spvs::xenos {
namespace {

// Few layouts are distinct, so this saves looking most of the constants up.
constexpr auto kFirstWithLayout = [] {
  std::array<uint8_t, kTextureFormatCount> first{};
  for (uint32_t format = 0; format < kTextureFormatCount; ++format) {
    while (kTextureLayouts[first[format]] != kTextureLayouts[format]) ++first[format];
  }
  return first;
}();

constexpr uint32_t kLowModeBits = 0b01'01'01'01;

}  // namespace

bool ReadsHostSwizzle(const Host& host) { return !ViewsSwizzle(host) && host.draw.texture_swizzles; }

TexelFormat TexelFormat::Of(Context& context, uint32_t fetch_constant) {
  Resources& resources = context.resources;
  const DrawLayout& draw = context.host.draw;
  const auto word = [&](uint32_t index) { return resources.FetchConstantWord(6 * fetch_constant + index); };
  const Expr signs = draw.texture_signs ? Field(resources.DrawWord(draw.texture_signs, fetch_constant / 4),
                                                fetch_constant % 4 * 8, 8)
                                        : Field(word(0), 2, 8);
  if (!ReadsHostSwizzle(context.host)) return {context, Join({signs, word(1), word(3)})};
  const Expr swizzle =
      resources.DrawWord(draw.texture_swizzles, fetch_constant / 2) >> fetch_constant % 2 * 12;
  return {context, Join({signs, word(1), word(3), swizzle})};
}

TexelFormat TexelFormat::With(Expr words) const {
  Module& module = context_.module;
  std::array<Id, kTextureFormatCount> entries{};
  for (uint32_t format = 0; format < kTextureFormatCount; ++format) {
    const uint32_t first = kFirstWithLayout[format];
    entries[format] = first == format ? module.Index(kTextureLayouts[format]) : entries[first];
  }
  TexelFormat format(context_, words);
  format.layout_ = module.LookUp(kUint, entries, words[kFormat] & (kTextureFormatCount - 1));
  format.selectors_ = Fields(words[kWord3], {1, 4, 7, 10}, 7);
  return format;
}

Fact TexelFormat::HasMode(SignMode mode) const {
  // Both bits of a pair are set where it equals the mode.
  const Expr signs = words_[kSigns];
  const Expr matches = mode == kGamma ? signs : signs ^ ((mode ^ 3U) * kLowModeBits);
  return AnyBits(matches & matches >> 1, kLowModeBits);
}

bool TexelFormat::NeedsSwizzle() const { return !ViewsSwizzle(context_.host); }

Fact TexelFormat::IsInteger() const { return AnyBits(layout_, kWidthMask) && AnyBits(words_[kWord3], 1); }

Fact TexelFormat::IsNormalized() const { return AnyBits(layout_, kWidthMask) && !AnyBits(words_[kWord3], 1); }

Fact TexelFormat::IsNarrow() const { return AnyBits(layout_, kNarrowFlag); }

Expr TexelFormat::Sources() const {
  if (ReadsHostSwizzle(context_.host)) return Fields(words_[kHostSwizzle], {0, 3, 6, 9}, 7);
  const Expr stored = Glsl(spv::GlslStd450::UMin, selectors_, layout_ >> kLastComponentBit);
  return Select(selectors_ < 4, stored, selectors_);
}

Expr TexelFormat::Modes() const {
  const Expr signs = words_[kSigns];
  if (context_.host.draw.texture_signs) return Fields(signs, {0, 2, 4, 6}, 3);
  const Expr shifts = selectors_ << 1;
  return Splat(signs, 4) >> shifts & 3;
}

Expr TexelFormat::Widths() const {
  const Expr shifts = Glsl(spv::GlslStd450::UMin, selectors_, 4) * kWidthBits;
  return Splat(layout_, 4) >> shifts & kWidthMask;
}

Expr TexelFormat::ExponentFactor() const { return PowerOfTwo(SignedField(words_[kWord3], 13, 6)); }

}  // namespace spvs::xenos
