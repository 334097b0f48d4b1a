#include "lower/known_texels.h"

#include <array>
#include <cmath>

#include "analyze/texture_descriptors.h"
#include "base/assert.h"
#include "lower/formats.h"

namespace spvs::xenos {
namespace {

Expr Apply(const Key& key, const LaneRule& rule, const Samples& samples) {
  Expr value = rule.mode == kTwosComplement ? samples.as_signed : samples.as_unsigned;
  if (rule.mode == kGamma) value = DecodeGamma(value);
  if (rule.scale != 1) value = RoundedProduct(key, value, value.module->Literal(kVec4, rule.scale));
  if (rule.bias != 0) value = value - rule.bias;
  if (rule.step == kFractionStep) value = RoundFraction(key, value);
  if (rule.step == 1) value = RoundEven(value);
  if (rule.factor != 1) value = value * rule.factor;
  return rule.stops_at_minus_one ? Glsl(spv::GlslStd450::FMax, value, -1) : value;
}

// Only the commonest lanes are worth a range. An unsigned fraction comes from a UNORM view.
ValueRange RangeOf(const TextureClass& texture, uint32_t lane) {
  const auto exponent = static_cast<int16_t>(texture.Exponent());
  const auto [source, mode, width] = texture.lanes[lane];
  if (mode == kGamma) return {ValueRange::kPositive | ValueRange::kZeros, ValueRange::kDenormal, exponent};
  if (mode != kUnsigned || width == 0 || texture.is_integer != 0) return {};
  return {ValueRange::kPositive | ValueRange::kPlusZero,
          static_cast<int8_t>(exponent + std::ilogb(kFractionStep)), exponent};
}

}  // namespace

// Each rule is applied to a whole sample, once. A driver drops the work on the components that go unused.
Lanes DecodeKnown(Context& context, const TextureClass& texture, const Samples& samples) {
  SPVS_ASSERT(samples.is_point_sampled.IsKnown());
  Module& module = context.module;
  const auto factor = static_cast<float>(texture.ExponentFactor());
  std::array<LaneRule, 4> rules;
  std::array<Expr, 4> decoded;
  Lanes result;
  for (uint32_t i = 0; i < 4; ++i) {
    const TexelLane lane = texture.lanes[i];
    if (lane.IsConstant()) {
      result[i] = ConstantLane(module, lane.source == kOneSource ? factor : 0);
      continue;
    }
    rules[i] = texture.Rule(i, samples.is_point_sampled.IsAlways());
    for (uint32_t earlier = 0; earlier < i; ++earlier) {
      if (decoded[earlier].id != 0 && rules[earlier] == rules[i]) decoded[i] = decoded[earlier];
    }
    if (decoded[i].id == 0) {
      decoded[i] = Apply(context.key, rules[i], samples);
      if (factor != 1) decoded[i] = decoded[i] * factor;
    }
    result[i] = Lane(decoded[i], ViewsSwizzle(context.host) ? i : lane.source).Within(RangeOf(texture, i));
  }
  return result;
}

}  // namespace spvs::xenos
