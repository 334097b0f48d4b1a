#include <array>
#include <bit>

#include "analyze/prepared_layout.h"
#include "analyze/texture_class.h"
#include "spv_structurize/xenos_textures.h"

namespace spvs::xenos {
namespace {

// Floats near it are one apart, for sums with numbers of either sign.
constexpr double kRounder = 1.5 * (1 << 23);

void SetNumbers(const LaneRule& rule, double exponent_factor, uint32_t lane,
                PreparedLayout::Numbers& numbers) {
  const double step = rule.step != 0 ? rule.step : 1;
  const double rounder = rule.step != 0 ? kRounder : -0.0;  // Adding +0 would change a sample of -0.
  numbers.scales[lane] = static_cast<float>(rule.scale / step);
  numbers.rounders[lane] = static_cast<float>(rounder);
  numbers.offsets[lane] = static_cast<float>(rounder + rule.bias);
  numbers.factors[lane] = static_cast<float>(step * rule.factor * exponent_factor);
}

void SetCurve(const LaneRule& rule, uint32_t lane, PreparedLayout& prepared) {
  if (rule.mode != kGamma && !rule.stops_at_minus_one) return;
  prepared.flags |= PreparedLayout::kIsCurved;
  if (rule.mode == kGamma) {
    prepared.thresholds[lane] = 2;
    prepared.weights[lane] = static_cast<float>(kGammaStep);
  } else {
    // A stored 1 already stands for -1.
    prepared.thresholds[lane] = prepared.floors[lane] = static_cast<float>(1 / rule.scale);
  }
}

void PrepareLane(const TextureClass& texture, uint32_t lane, PreparedLayout& prepared) {
  const bool is_point_sampled = PointSampling({}).HoldsFor(texture.FilterBits());
  std::array rules{texture.Rule(lane, is_point_sampled), texture.Rule(lane, !is_point_sampled)};
  if (texture.lanes[lane].IsConstant()) {
    // The sample is not trusted, since a texture of signed components may have no unsigned view.
    rules.fill({.scale = 0, .bias = texture.lanes[lane].source == kOneSource ? -1.0 : 0.0});
  }
  for (size_t set = 0; set < rules.size(); ++set)
    SetNumbers(rules[set], texture.ExponentFactor(), lane, prepared.numbers[set]);
  SetCurve(rules[0], lane, prepared);
  if (rules[0].mode == kTwosComplement) prepared.flags |= PreparedLayout::kFirstSignedLane << lane;
}

}  // namespace

PreparedTexture PrepareTexture(const TextureWords& fetch_constant) {
  const TextureClass texture = TextureClass::Of(fetch_constant);
  const auto lod_bias = static_cast<int32_t>(fetch_constant[4] << 10) >> 22;
  PreparedLayout prepared{.flags = texture.FilterBits(), .lod_bias = static_cast<float>(lod_bias) / 32};
  for (uint32_t axis = 0; axis < 2; ++axis) {
    prepared.size[axis] = static_cast<float>((fetch_constant[2] >> kSideBits * axis & kSideMask) + 1);
    prepared.texel_size[axis] = 1 / prepared.size[axis];
  }
  for (uint32_t lane = 0; lane < 4; ++lane) PrepareLane(texture, lane, prepared);
  return std::bit_cast<PreparedTexture>(prepared);
}

}  // namespace spvs::xenos
