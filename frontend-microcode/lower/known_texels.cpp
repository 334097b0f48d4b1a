#include "lower/known_texels.h"

#include <array>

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

}  // namespace

// Each rule is applied to a whole sample, once. A driver drops the work on the components that go unused.
Expr DecodeKnown(Context& context, const TextureClass& texture, const Samples& samples) {
  SPVS_ASSERT(samples.is_point_sampled.IsKnown());
  Module& module = context.module;
  std::array<LaneRule, 4> rules;
  std::array<Expr, 4> decoded;
  Lanes result;
  for (uint32_t i = 0; i < 4; ++i) {
    const TexelLane lane = texture.lanes[i];
    if (lane.IsConstant()) {
      result[i] = ConstantLane(module, lane.source == kOneSource ? 1 : 0);
      continue;
    }
    rules[i] = texture.Rule(i, samples.is_point_sampled.IsAlways());
    for (uint32_t earlier = 0; earlier < i; ++earlier) {
      if (decoded[earlier].id != 0 && rules[earlier] == rules[i]) decoded[i] = decoded[earlier];
    }
    if (decoded[i].id == 0) decoded[i] = Apply(context.key, rules[i], samples);
    result[i] = Spread(decoded[i])[ViewsSwizzle(context.host) ? i : lane.source];
  }
  const Expr texel = Gather(module, result);
  return texture.exponent_bits == 0 ? texel : texel * texture.ExponentFactor();
}

}  // namespace spvs::xenos
