#include "lower/formats.h"

#include "analyze/texture_formats.h"

namespace spvs::xenos {
namespace {

constexpr uint32_t kHalfSign = 0x8000;
constexpr uint32_t kSmallestHalf = 0x400;
constexpr uint32_t kLargestHalf = 0x7FFF;
constexpr uint32_t kDroppedBits = 13;
constexpr uint32_t kExponentRebias = (127 - 15) << 23;

// The curve is convex, so it is the greatest of its four lines: slope * encoded - offset, with `encoded` out
// of 255 and the result out of 1023.
struct GammaLine {
  double slope;
  double offset;
};
constexpr GammaLine kSteeperGammaLines[] = {{2, 64}, {4, 256}, {8, 1024}};

Expr SwapInHalves(Expr words) {
  const Expr low = (words & 0x00FF00FF) << 8;
  return low | (words >> 8 & 0x00FF00FF);
}

Expr SwapHalves(Expr words) {
  const Expr high = words << 16;
  return high | words >> 16;
}

}  // namespace

Expr SwapBytes(Expr words, Expr order) {
  const Expr swaps_bytes = order - 1 < 2;
  const Expr halves = Select(swaps_bytes, SwapInHalves(words), words);
  const Expr swaps_halves = order >= 2;
  return Select(swaps_halves, SwapHalves(halves), halves);
}

Expr SwapBytes(Expr words, uint32_t order) {
  const Expr halves = order == 1 || order == 2 ? SwapInHalves(words) : words;
  return order >= 2 ? SwapHalves(halves) : halves;
}

Expr UnpackHalves(Expr halves) {
  const Expr sign = (halves & kHalfSign) << 16;
  const Expr magnitude = halves & kLargestHalf;
  const Expr widened = (magnitude << kDroppedBits) + kExponentRebias;
  return FloatFromBits(Select(magnitude < kSmallestHalf, 0, widened) | sign);
}

Expr PackHalves(Expr values) {
  const Expr sign = BitsOf(values) >> 16 & kHalfSign;
  const Expr bits = BitsOf(Clamp(Abs(values), 0, 131008));
  const Expr round_to_even = Field(bits, kDroppedBits, 1) + ((1U << (kDroppedBits - 1)) - 1);
  const Expr narrowed = (bits - kExponentRebias + round_to_even) >> kDroppedBits;
  return Select(bits < kExponentRebias + (kSmallestHalf << kDroppedBits), 0, narrowed) | sign;
}

Expr GammaSteps(Expr saturated) {
  const Expr level = saturated * 255;
  Expr linear = level;
  for (const GammaLine& line : kSteeperGammaLines)
    linear = Glsl(spv::GlslStd450::FMax, linear, level * line.slope - line.offset);
  // The console adds the whole part of linear * slope / 1024. That is 0 on the first two lines, as it would
  // be with the third's slope, and the last line starts at 512.
  const Expr carry = Trunc(linear * Select(linear < 512, linear.type, 4.0 / 1024, 8.0 / 1024));
  return linear + carry;
}

Expr DecodeGamma(Expr encoded) { return GammaSteps(Clamp(encoded, 0, 1)) * kGammaStep; }

Expr EncodeGamma(Expr linear) {
  const Expr scaled = Clamp(linear, 0, 1) * 1023;
  Expr level = scaled;
  for (const GammaLine& line : kSteeperGammaLines) {
    level = Glsl(spv::GlslStd450::FMin, level, (scaled + line.offset) * (1 / line.slope));
  }
  // The margin keeps a decoded level, which may be a rounding error low, from encoding as the one below.
  return Trunc(level + 1.0 / 1024) * (1.0 / 255);
}

}  // namespace spvs::xenos
