#include "lower/texel_format.h"

#include <array>
#include <initializer_list>

#include "lower/formats.h"

namespace spvs::xenos {
namespace {

// A format's layout is one word. It has a width for each of the four components, then a width of 0 for the
// constant lanes, then a flag for the narrow formats, and at the top the number of the last component.
constexpr uint32_t kWidthBits = 5;
constexpr uint32_t kWidthMask = (1U << kWidthBits) - 1;
constexpr uint32_t kNarrowFlag = 1U << 5 * kWidthBits;
constexpr uint32_t kLastComponentBit = 30;
constexpr uint32_t kFormatCount = 64;

constexpr std::array<uint32_t, kFormatCount> kLayouts = [] {
  std::array<uint32_t, kFormatCount> layouts{};
  const auto define = [&](std::initializer_list<uint32_t> formats, std::initializer_list<uint32_t> widths) {
    const auto last = static_cast<uint32_t>(widths.size() - 1);
    uint32_t layout = last << kLastComponentBit;
    for (uint32_t i = 0; i < 4; ++i) {
      const uint32_t width = widths.begin()[i < last ? i : last];
      layout |= width << i * kWidthBits | (width >= 4 && width <= 6 ? kNarrowFlag : 0);
    }
    for (const uint32_t format : formats) layouts[format] = layout;
  };
  define({2, 8, 9, 58, 59}, {8});
  define({10, 49, 60}, {8, 8});
  define({6, 14, 50, 62}, {8, 8, 8, 8});
  define({3}, {5, 5, 5, 1});
  define({4}, {5, 6, 5});
  define({5}, {5, 5, 6});
  define({7, 54}, {10, 10, 10, 2});
  define({15}, {4, 4, 4, 4});
  define({16, 55}, {11, 11, 10});
  define({17, 56}, {10, 11, 11});
  define({24}, {16});
  define({13, 25}, {16, 16});
  define({21, 26}, {16, 16, 16, 16});
  // The rest are never scaled. Format 0 has one bit, but it is also what a host that fills in only some
  // fields leaves there, so it keeps all that its view gives.
  define({1, 22, 23, 27, 30, 33, 36, 39, 41, 43, 44, 46, 47}, {0});
  define({28, 31, 34, 37, 40, 42, 45, 48}, {0, 0});
  define({11, 12, 57}, {0, 0, 0});
  define({0, 18, 19, 20, 29, 32, 35, 38, 51, 52, 53, 61, 63}, {0, 0, 0, 0});
  return layouts;
}();

constexpr uint32_t kLowModeBits = 0b01'01'01'01;

bool IsPlainTexture(const Context& context, uint32_t fetch_constant) {
  return !context.host.has_texture_constants || (context.key.plain_textures >> fetch_constant & 1) != 0;
}

bool ReadsHostSwizzle(const Host& host) {
  return host.texture_swizzle == TextureSwizzle::kShader && host.draw.texture_swizzles;
}

}  // namespace

bool MayBeSigned(const Context& context, uint32_t fetch_constant) {
  return !IsPlainTexture(context, fetch_constant) && (context.key.signed_textures >> fetch_constant & 1) != 0;
}

TexelFormat TexelFormat::Of(Context& context, uint32_t fetch_constant) {
  if (IsPlainTexture(context, fetch_constant)) return {context, {}};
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
  std::array<Id, kFormatCount> entries{};
  for (uint32_t format = 0; format < kFormatCount; ++format) entries[format] = module.Index(kLayouts[format]);
  TexelFormat format(context_, words);
  format.layout_ = module.LookUp(kUint, entries, words[kFormat] & (kFormatCount - 1));
  format.selectors_ = Fields(words[kWord3], {1, 4, 7, 10}, 7);
  return format;
}

Fact TexelFormat::HasMode(SignMode mode) const {
  if (IsPlain()) return false;
  // Both bits of a pair are set where it equals the mode.
  const Expr signs = words_[kSigns];
  const Expr matches = mode == kGamma ? signs : signs ^ ((mode ^ 3U) * kLowModeBits);
  return AnyBits(matches & matches >> 1, kLowModeBits);
}

Fact TexelFormat::NeedsSwizzle() const {
  return !IsPlain() && context_.host.texture_swizzle == TextureSwizzle::kShader;
}

Fact TexelFormat::IsInteger() const {
  if (IsPlain()) return false;
  return AnyBits(layout_, kWidthMask) && AnyBits(words_[kWord3], 1);
}

Fact TexelFormat::IsNormalized() const {
  if (IsPlain()) return false;
  return AnyBits(layout_, kWidthMask) && !AnyBits(words_[kWord3], 1);
}

Fact TexelFormat::IsNarrow() const {
  if (IsPlain()) return false;
  return AnyBits(layout_, kNarrowFlag);
}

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
