#include <algorithm>
#include <cstring>
#include <type_traits>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "analyze/pixel_state.h"
#include "analyze/texture_class.h"
#include "decode/program.h"
#include "spv_structurize/xenos.h"

namespace spvs::xenos {
namespace {

static_assert(std::has_unique_object_representations_v<Key>, "Key is compared and hashed as bytes");

void CopyKnownConstants(const Key& key, const Reflection& shader, Key& normal) {
  for (const uint32_t index : shader.bool_constants) {
    if (const std::optional<bool> value = key.Bool(static_cast<uint8_t>(index))) {
      normal.SetBool(static_cast<uint8_t>(index), *value);
    }
  }
  for (const uint32_t index : shader.loop_constants) {
    if (const std::optional<uint32_t> value = key.Loop(static_cast<uint8_t>(index))) {
      normal.SetLoop(static_cast<uint8_t>(index), *value & 0xFFFFFF);
    }
  }
}

void CopyTextures(const Key& key, const Reflection& shader, Key& normal) {
  normal.signed_textures = 0;
  for (const TextureInfo& texture : shader.textures) {
    const uint32_t bit = 1U << texture.fetch_constant;
    normal.plain_textures |= key.plain_textures & bit;
    normal.signed_textures |= key.signed_textures & ~key.plain_textures & bit;
    normal.linear_textures |= key.linear_textures & ~key.plain_textures & bit;
  }
  for (const uint32_t index : shader.texture_fetch_constants) {
    const auto texture = KnownTexture(
        key, {index, shader.texture_lanes[index], shader.texture_dimensions[index], shader.samplers});
    if (!texture) continue;
    texture->PutInKey(index, normal);
    normal.signed_textures &= ~(1U << index);
    normal.linear_textures &= ~(1U << index);
  }
}

void CopyVertexByteOrders(const Key& key, const Reflection& shader, Key& normal) {
  if (!std::ranges::contains(shader.vertex_fetches, FetchSource::kGuestMemory, &VertexFetchInfo::source))
    return;
  for (const VertexFetchInfo& fetch : shader.vertex_fetches) {
    const auto index = static_cast<uint8_t>(fetch.fetch_constant);
    if (const auto order = key.VertexByteOrder(index)) normal.SetVertexByteOrder(index, *order);
  }
}

void CopyVertexState(const Key& key, const Reflection& shader, Key& normal) {
  normal.interpolator_mask = key.interpolator_mask;
  normal.domain = key.domain != Domain::kNone ? key.domain : shader.domain;
  if (normal.domain != Domain::kNone) normal.tessellation_mode = key.tessellation_mode;
  normal.expansion = key.expansion;
  if (key.primitive == Primitive::kPoints && normal.domain == Domain::kNone &&
      key.expansion == Expansion::kNone) {
    normal.primitive = Primitive::kPoints;
  }
  if (shader.kills_vertices) normal.vertex_kill = key.vertex_kill;
  normal.clip_planes = key.clip_planes;
  normal.clip_planes_cull = key.clip_planes != 0 && key.clip_planes_cull;
  normal.position_xy_divided = key.position_xy_divided;
  normal.position_z_divided = key.position_z_divided;
  normal.position_w_reciprocal = key.position_w_reciprocal;
}

// The host may test alpha at run time, so what a test needs is kept even if the key asks for none.
void CopyOutputState(const Key& key, const Reflection& shader, Key& normal) {
  const bool has_alpha = (shader.color_mask & 1) != 0;
  if (has_alpha) {
    normal.alpha_test = key.alpha_test;
    normal.alpha_test_tolerance = key.alpha_test_tolerance;
    normal.alpha_to_mask = key.alpha_to_mask;
  }
  for (uint32_t index = 0; index < kColorCount; ++index) {
    if ((shader.color_mask >> index & 1) != 0) normal.color_exponents[index] = key.color_exponents[index];
  }
  normal.gamma_mask = key.gamma_mask & shader.color_mask;
  if (shader.writes_depth || HasFloat24Depth(key)) normal.depth = key.depth;
  if (has_alpha || (HasFloat24Depth(key) && !shader.writes_depth)) normal.samples = key.samples;
  normal.early_tests = key.early_tests && !shader.kills && !shader.exports_memory && !shader.writes_depth &&
                       !HasFloat24Depth(key);
}

void CopyPixelState(const Key& key, const Reflection& shader, Key& normal) {
  normal.interpolator_mask = 0;
  for (const InterpolatorInfo& interpolator : shader.interpolators) {
    normal.interpolator_mask |= key.interpolator_mask & 1 << interpolator.index;
  }
  normal.centroid_mask = key.centroid_mask & normal.interpolator_mask;
  normal.parameter_register = key.parameter_register;
  normal.exact_interpolation = key.exact_interpolation && normal.interpolator_mask != 0 && !DrawsPoints(key);
  if (shader.reads_parameters || key.parameter_register != kFromShader) {
    normal.primitive = key.primitive;
    normal.expansion = key.expansion;
    // The sprite coordinates follow all of the interpolators, read or not.
    if (HasExpandedPoints(key)) normal.interpolator_mask = key.interpolator_mask;
  }
  normal.sample_shading = key.sample_shading && shader.exports_memory;
  CopyOutputState(key, shader, normal);
}

bool AreLinked(const InterpolatorInfo& output, const InterpolatorInfo& input) {
  return output.semantic && input.semantic ? *output.semantic == *input.semantic
                                           : output.index == input.index;
}

}  // namespace

void Key::SetTexture(uint8_t index, const TextureWords& fetch_constant) {
  TextureClass::Of(fetch_constant).PutInKey(index % kTextureCount, *this);
}

bool operator==(const Key& a, const Key& b) { return std::memcmp(&a, &b, sizeof(Key)) == 0; }

uint64_t Hash(const Key& key) { return XXH3_64bits(&key, sizeof(Key)); }

Key Normalize(const Key& key, const Reflection& shader) {
  Key normal;
  CopyKnownConstants(key, shader, normal);
  if (shader.stage == Stage::kVertex) {
    CopyVertexState(key, shader, normal);
  } else {
    CopyPixelState(key, shader, normal);
  }
  for (uint32_t index = 0; index < kInterpolatorCount; ++index) {
    if ((normal.interpolator_mask >> index & 1) == 0) continue;
    normal.interpolator_locations[index] = key.interpolator_locations[index];
  }
  CopyTextures(key, shader, normal);
  CopyVertexByteOrders(key, shader, normal);
  if (shader.indexes_registers) normal.register_count = key.register_count;
  normal.legacy_arithmetic = key.legacy_arithmetic;
  normal.allow_contraction = key.allow_contraction && key.legacy_arithmetic;
  normal.round_toward_zero = key.round_toward_zero;
  normal.features = key.features;
  normal.user = key.user;
  return normal;
}

void LinkInterpolators(const Reflection& vertex, const Reflection& pixel, Key& vertex_key, Key& pixel_key) {
  vertex_key.interpolator_mask = pixel_key.interpolator_mask = 0;
  vertex_key.interpolator_locations = pixel_key.interpolator_locations = Key{}.interpolator_locations;
  uint8_t location = 0;
  for (const InterpolatorInfo& input : pixel.interpolators) {
    const auto output = std::ranges::find_if(
        vertex.interpolators, [&](const InterpolatorInfo& other) { return AreLinked(other, input); });
    if (output == vertex.interpolators.end()) continue;
    vertex_key.interpolator_mask |= 1 << output->index;
    pixel_key.interpolator_mask |= 1 << input.index;
    vertex_key.interpolator_locations[output->index] = pixel_key.interpolator_locations[input.index] =
        location++;
  }
}

}  // namespace spvs::xenos
