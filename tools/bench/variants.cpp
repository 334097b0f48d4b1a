#include "bench/variants.h"

#include <algorithm>
#include <bit>
#include <map>
#include <variant>

#include "decode/program.h"
#include "io/failure.h"
#include "spv_structurize/xenos_hosts.h"

namespace spvs::tools::bench {
namespace {

constexpr uint32_t kFormat8888 = 6;
constexpr size_t kWordsPerTexture = 6;

// By fetch constant, the highest dimension that a fetch asks of it.
std::map<uint32_t, xenos::Dimension> DimensionsOf(const xenos::Shader& shader) {
  xenos::Program program;
  Unwrap(xenos::Decode(shader.stage, shader.microcode, program));
  std::map<uint32_t, xenos::Dimension> dimensions;
  for (const xenos::Instruction& instruction : program.instructions) {
    if (const auto* fetch = std::get_if<xenos::TextureFetch>(&instruction.operation)) {
      xenos::Dimension& dimension = dimensions[fetch->sampler.fetch_constant];
      dimension = std::max(dimension, fetch->dimension);
    }
  }
  return dimensions;
}

gpu::ImageShape ShapeFor(xenos::Dimension dimension, uint32_t side) {
  gpu::ImageShape shape{.width = side, .height = dimension == xenos::Dimension::k1D ? 1 : side};
  if (dimension == xenos::Dimension::kCube) {
    shape = {.type = VK_IMAGE_VIEW_TYPE_CUBE, .width = side, .height = side, .layers = 6};
  } else if (dimension == xenos::Dimension::k3D) {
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

gpu::GuestState StateWithTextures(const xenos::Shader& shader, uint32_t side) {
  gpu::GuestState state;
  for (const auto& [index, dimension] : DimensionsOf(shader)) {
    state.SetTexture(index, {.shape = ShapeFor(dimension, side),
                             .is_1d = dimension == xenos::Dimension::k1D,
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
  host.prepares_textures = variant == Variant::kPrepared || variant == Variant::kPromised;
  return host;
}

xenos::Key KeyFor(Variant variant, const xenos::Shader& shader, bool device_flushes) {
  xenos::Key key;
  xenos::PackInterpolators(InterpolatorMask(Unwrap(xenos::Translator().Reflect(shader))), key);
  if (variant == Variant::kDefault) return key;
  key.features.denorm_flush_to_zero = device_flushes;
  key.features.rounding_mode_rte = true;
  if (variant == Variant::kPromised) {
    key.signed_textures = 0;
    key.linear_textures = ~0U;
  }
  if (HostFor(variant).prepares_textures) return key;

  const gpu::GuestState state = StateWithTextures(shader);
  for (const auto& [index, texture] : state.textures)
    key.SetTexture(static_cast<uint8_t>(index), state.TextureWords(index));
  key.legacy_arithmetic = variant != Variant::kInexact;
  return key;
}

}  // namespace spvs::tools::bench
