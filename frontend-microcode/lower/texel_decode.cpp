#include "lower/texel_decode.h"

#include <array>

#include "analyze/texture_class.h"
#include "lower/formats.h"

namespace spvs::xenos {
namespace {

// Writes the code for one format. Each step is behind a fact, which is the same for a whole draw. The swizzle
// comes first, so that a driver can drop all work on the lanes that a fetch does not keep.
class DecodeWriter {
 public:
  DecodeWriter(const Key& key, const TexelFormat& format, const Samples& samples)
      : key_(key), format_(format), samples_(samples) {}

  Expr Write() {
    const auto [has_signed, has_biased, has_gamma, is_integer, is_normalized] =
        std::array{format_.HasMode(kTwosComplement), format_.HasMode(kBiased), format_.HasMode(kGamma),
                   format_.IsInteger(), format_.IsNormalized()};
    const Fact needs_widths = has_biased || is_integer || (format_.IsNarrow() && samples_.is_point_sampled);
    modes_ = format_.Modes();
    if (format_.NeedsSwizzle()) PrepareSwizzle();

    Expr texel = Swizzle(samples_.as_unsigned);
    texel = ReplaceIf(has_signed, texel,
                      [&] { return InLanesOf(kTwosComplement, Swizzle(samples_.as_signed), texel); });
    texel = ReplaceIf(has_gamma, texel, [&] { return InLanesOf(kGamma, DecodeGamma(texel), texel); });
    texel = ReplaceIf(needs_widths, texel, [&] { return Rescale(texel, is_integer); });
    texel = ReplaceIf(is_normalized, texel,
                      [&] { return InLanesOf(kUnsigned, RoundFraction(key_, texel), texel); });
    return texel * format_.ExponentFactor();
  }

 private:
  Expr InLanesOf(SignMode mode, Expr chosen, Expr rest) const {
    return Select(Equal(modes_, mode), chosen, rest);
  }

  void PrepareSwizzle() {
    const Expr sources = format_.Sources();
    source_bits_ = {AnyBits(sources, 1), AnyBits(sources, 2), AnyBits(sources, 4)};
  }

  Expr Swizzle(Expr texel) const {
    if (!format_.NeedsSwizzle()) return texel;
    const auto one_of_pair = [&](uint32_t c) {
      const Expr even = Shuffle(texel, {c, c, c, c});
      return Select(source_bits_[0], Shuffle(texel, {c + 1, c + 1, c + 1, c + 1}), even);
    };
    const auto [x_or_y, z_or_w, constant] =
        std::array{one_of_pair(0), one_of_pair(2), OneIf(source_bits_[0])};
    return Select(source_bits_[2], constant, Select(source_bits_[1], z_or_w, x_or_y));
  }

  // The cases that depend on a component's width: integers, biased numbers, and the few bits that the console
  // widens by repeating them. Each first recovers the stored number from the view's fraction.
  Expr Rescale(Expr texel, Fact is_integer) const {
    const Expr widths = format_.Widths();
    const Expr is_biased = Equal(modes_, kBiased);
    // A two's-complement view reaches 1 with one bit fewer.
    const Expr magnitude_bits = widths - (modes_ & kTwosComplement);
    const Expr range = PowerOfTwo(magnitude_bits);
    const Expr stored = RoundedProduct(key_, texel, range - 1);
    const Expr bias = range * Select(is_biased, kVec4, 0.5, 0);
    const Expr filtered = stored - bias;
    const Expr number = Choose(samples_.is_point_sampled, RoundEven(filtered), filtered);

    // The rounding of unsigned fractions comes later, and makes up for an inexact division.
    const Expr divisor = Select(is_biased, bias - 1, range);
    const Expr step = texel.module->Literal(kVec4, 1) / divisor;
    const Expr factor = Select(is_biased, step, step * step + step);
    const Expr rescaled = Choose(is_integer, number, Glsl(spv::GlslStd450::FMax, number * factor, -1));
    const Expr regardless_of_width = Select(is_biased, texel * 2 - 1, texel);
    return Select(IsRescaled(widths, is_integer), rescaled, regardless_of_width);
  }

  // Looks each lane up in a set that has a byte for each sign mode, and in it a bit for each width up to 7.
  // That is less machine code than the comparisons.
  Expr IsRescaled(Expr widths, Fact is_integer) const {
    constexpr uint32_t kFromOneBit = 0b1111'1110, kFromTwoBits = 0b1111'1100, kNarrow = 0b0111'0000;
    constexpr uint32_t kIntegers =
        kFromOneBit << 8 * kUnsigned | kFromOneBit << 8 * kTwosComplement | kFromOneBit << 8 * kBiased;
    constexpr uint32_t kFractions = kFromTwoBits << 8 * kBiased;
    Module& module = *widths.module;
    const auto [integers, point_fractions, fractions] = std::array{
        module.Literal(kUint, kIntegers), module.Literal(kUint, kFractions | kNarrow << 8 * kUnsigned),
        module.Literal(kUint, kFractions)};
    const Expr set =
        Choose(is_integer, integers, Choose(samples_.is_point_sampled, point_fractions, fractions));
    const Expr first_bit = modes_ << 3;
    const Expr bit = first_bit + Glsl(spv::GlslStd450::UMin, widths, 7);
    return AnyBits(Splat(set, 4) >> bit, 1);
  }

  const Key& key_;
  const TexelFormat& format_;
  const Samples& samples_;
  Expr modes_;
  std::array<Expr, 3> source_bits_;
};

}  // namespace

Expr TexelDecoder::Decode(const TexelFormat& format, const Samples& samples) {
  Module& module = context_.module;
  return module.Call(
      function_, kVec4,
      {format.words(), samples.as_unsigned, samples.as_signed, samples.is_point_sampled.ToExpr(module)},
      [&](const Module::Parameters& in) {
        return DecodeWriter(context_.key, format.With(in[0]), {in[1], in[2], in[3]}).Write();
      });
}

bool SumsRoundToEven(const Key& key) {
  return key.legacy_arithmetic && key.features.rounding_mode_rte && !key.round_toward_zero;
}

Expr RoundFraction(const Key& key, Expr fraction) {
  if (!SumsRoundToEven(key)) return RoundEven(fraction * (1 / kFractionStep)) * kFractionStep;
  // Floats from 128 to 256 are one step apart, so a sum in that range does the rounding.
  constexpr double kRounder = kFractionStep * (1 << 23);
  return Precise(Precise(fraction + kRounder) - kRounder);
}

Expr RoundedProduct(const Key& key, Expr a, Expr b) {
  return key.legacy_arithmetic && !key.allow_contraction ? Precise(a * b) : a * b;
}

}  // namespace spvs::xenos
