#include "bench/variants.h"

#include <algorithm>
#include <bit>

#include "spv_structurize/xenos_hosts.h"

namespace spvs::tools::bench {
namespace {

constexpr uint32_t kFormat8888 = 6;
constexpr size_t kWordsPerTexture = 6;

gpu::ImageShape ShapeFor(const xenos::Reflection& shader, uint32_t index, uint32_t side) {
  const auto reads = [&](xenos::ImageView view) {
    return std::ranges::any_of(shader.textures, [&](const xenos::TextureInfo& texture) {
      return texture.fetch_constant == index && texture.view == view;
    });
  };
  gpu::ImageShape shape{.width = side, .height = side};
  if (reads(xenos::ImageView::kCube)) {
    shape = {.type = VK_IMAGE_VIEW_TYPE_CUBE, .width = side, .height = side, .layers = 6};
  } else if (reads(xenos::ImageView::k3D)) {
    shape = {.type = VK_IMAGE_VIEW_TYPE_3D, .width = 32, .height = 32, .depth = 32};
  }
  shape.levels = std::bit_width(shape.width);
  shape.channels = gpu::Channels::kBytes;
  return shape;
}

}  // namespace

uint16_t InterpolatorMask(const xenos::Reflection& shader) {
  uint32_t mask = 0;
  for (const xenos::InterpolatorInfo& interpolator : shader.interpolators) mask |= 1U << interpolator.index;
  return static_cast<uint16_t>(mask);
}

gpu::GuestState StateWithTextures(const xenos::Reflection& shader, uint32_t side) {
  gpu::GuestState state;
  for (const uint32_t index : shader.texture_fetch_constants) {
    state.SetTexture(index, {.shape = ShapeFor(shader, index, side),
                             .address_mode = gpu::AddressMode::kRepeat,
                             .filter = xenos::Filter::kLinear,
                             .mip_filter = xenos::Filter::kLinear});
    state.fetch_constants[kWordsPerTexture * index + 1] |= kFormat8888;
  }
  return state;
}

xenos::Host HostFor(Variant variant) {
  if (variant == Variant::kXeniaHost) return xenos::XeniaHost();
  xenos::Host host;
  host.prepares_textures = variant == Variant::kPrepared;
  return host;
}

xenos::Key KeyFor(Variant variant, const xenos::Reflection& shader, bool device_flushes) {
  xenos::Key key;
  xenos::PackInterpolators(InterpolatorMask(shader), key);
  if (variant == Variant::kDefault) return key;
  key.features.denorm_flush_to_zero = device_flushes;
  if (variant == Variant::kPrepared) return key;

  const gpu::GuestState state = StateWithTextures(shader);
  for (const uint32_t index : shader.texture_fetch_constants)
    key.SetTexture(static_cast<uint8_t>(index), state.TextureWords(index));
  key.legacy_arithmetic = variant != Variant::kInexact;
  return key;
}

}  // namespace spvs::tools::bench
