#include <algorithm>
#include <bit>

#include "analyze/prepared_layout.h"
#include "analyze/texture_class.h"
#include "spv_structurize/xenos_textures.h"

namespace spvs::xenos {
namespace {

// The shader rounds every lane of a fixed-point format. A step this small leaves a sample as it is.
constexpr double kNoStep = 0x1p-64;

void PrepareLane(const TextureClass& texture, uint32_t lane, bool is_point_sampled,
                 PreparedLayout& prepared) {
  const double exponent = texture.ExponentFactor();
  prepared.divisions[lane] = 1;
  if (texture.lanes[lane].IsConstant()) {
    // Its factor stays 0, so it does not matter that a texture of signed components has no unsigned view.
    prepared.offsets[lane] = texture.lanes[lane].source == kOneSource ? static_cast<float>(exponent) : 0;
    return;
  }
  for (size_t set = 0; set < prepared.numbers.size(); ++set) {
    const LaneRule rule = texture.Rule(lane, is_point_sampled == (set == 0));
    const double step = rule.step != 0 ? rule.step : kNoStep;
    const bool is_rounded = (prepared.flags & PreparedLayout::kIsFixedPoint) != 0;
    // The middle of a biased range must give exactly 0, so its inexact factor comes after the offset.
    const double factor = rule.stops_at_minus_one ? 1 : rule.factor;
    prepared.numbers[set].scales[lane] = static_cast<float>(rule.scale / step);
    prepared.numbers[set].factors[lane] =
        static_cast<float>((is_rounded ? step : rule.scale) * factor * exponent);
    prepared.offsets[lane] = static_cast<float>(-rule.bias * exponent);
    if (rule.mode == kTwosComplement) prepared.flags |= PreparedLayout::kFirstSignedLane << lane;
    if (rule.mode == kGamma) prepared.flags |= PreparedLayout::kFirstGammaLane << lane;
    if (rule.stops_at_minus_one) {
      prepared.flags |= PreparedLayout::kHasBiasedFractions;
      prepared.divisions[lane] = static_cast<float>(rule.factor);
    }
  }
}

}  // namespace

PreparedTexture PrepareTexture(const TextureWords& fetch_constant) {
  const TextureClass texture = TextureClass::Of(fetch_constant);
  const auto lod_bias = static_cast<int32_t>(fetch_constant[4] << 10) >> 22;
  PreparedLayout prepared{.flags = texture.FilterBits(),
                          .lod_bias = static_cast<float>(lod_bias) / 32,
                          .lowest = static_cast<float>(-texture.ExponentFactor())};
  if (std::ranges::any_of(texture.lanes, &TexelLane::width)) prepared.flags |= PreparedLayout::kIsFixedPoint;
  for (uint32_t axis = 0; axis < 2; ++axis) {
    prepared.size[axis] = static_cast<float>((fetch_constant[2] >> kSideBits * axis & kSideMask) + 1);
    prepared.texel_size[axis] = 1 / prepared.size[axis];
  }
  const bool is_point_sampled = PointSampling({}).HoldsFor(texture.FilterBits());
  for (uint32_t lane = 0; lane < 4; ++lane) PrepareLane(texture, lane, is_point_sampled, prepared);
  return std::bit_cast<PreparedTexture>(prepared);
}

}  // namespace spvs::xenos
