// The members of DrawLayout, for code that treats them all alike.
#pragma once

#include <algorithm>
#include <cstdint>

#include "spv_structurize/xenos_draw.h"

namespace spvs::xenos {

// Calls `visit(name, field, size in bits)` for each member of a DrawLayout, which may be const.
template <typename Layout, typename Visit>
void ForEachDrawField(Layout& layout, const Visit& visit) {
  visit("closing_index", layout.closing_index, 32);
  visit("loads_index", layout.loads_index, 1);
  visit("loads_expanded_index", layout.loads_expanded_index, 1);
  visit("index_is_32_bit", layout.index_is_32_bit, 1);
  visit("index_address", layout.index_address, 32);
  visit("index_byte_order", layout.index_byte_order, 2);
  visit("index_base", layout.index_base, 32);
  visit("index_range", layout.index_range, 64);
  visit("position_xy_divided", layout.position_xy_divided, 1);
  visit("position_z_divided", layout.position_z_divided, 1);
  visit("position_w_not_reciprocal", layout.position_w_not_reciprocal, 1);
  visit("clip_planes", layout.clip_planes, 768);
  visit("viewport_scale", layout.viewport_scale, 96);
  visit("viewport_offset", layout.viewport_offset, 96);
  visit("point_size", layout.point_size, 64);
  visit("point_size_min", layout.point_size_min, 32);
  visit("point_size_max", layout.point_size_max, 32);
  visit("point_to_clip_radius", layout.point_to_clip_radius, 64);
  visit("tessellation_range", layout.tessellation_range, 64);
  visit("alpha_reference", layout.alpha_reference, 32);
  visit("alpha_test", layout.alpha_test, 3);
  visit("alpha_to_mask", layout.alpha_to_mask, 1);
  visit("alpha_to_mask_offsets", layout.alpha_to_mask_offsets, 8);
  visit("color_factors", layout.color_factors, 128);
  visit("gamma_mask", layout.gamma_mask, 4);
  visit("is_polygon", layout.is_polygon, 1);
  visit("is_line", layout.is_line, 1);
  visit("window_offset", layout.window_offset, 64);
  visit("texture_signs", layout.texture_signs, 256);
  visit("texture_swizzles", layout.texture_swizzles, 512);
  visit("scaled_textures", layout.scaled_textures, 32);
  for (auto& field : layout.image_indices) visit("image_indices", field, 1024);
  visit("sampler_indices", layout.sampler_indices, 1024);
  visit("bools", layout.bools, 32);
  visit("vertices_per_instance", layout.vertices_per_instance, 32);
  visit("swapped_texcoords", layout.swapped_texcoords, 16);
  visit("float_normals", layout.float_normals, 1);
}

// In bytes: a multiple of 16, and never 0.
inline uint32_t DrawBufferSize(const DrawLayout& layout) {
  uint32_t end = 1;
  ForEachDrawField(layout, [&](const char*, DrawField field, uint32_t bits) {
    if (field) end = std::max(end, field.offset + (bits + 7) / 8);
  });
  return (end + 15) / 16 * 16;
}

}  // namespace spvs::xenos
