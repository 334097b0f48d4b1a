#include <cstdint>
#include <vector>

#include "decode/program.h"
#include "spv_structurize/xenos_hosts.h"

namespace spvs::xenos {
namespace {

// The members of SpirvShaderTranslator::SystemConstants, as of Xenia's commit 95a5c3e. The first is a word of
// flags.
DrawLayout XeniaSystemConstants(const XeniaDevice& device) {
  DrawLayout draw;
  if (!device.full_draw_index_uint32) draw.loads_index = {0, 0};
  draw.loads_expanded_index = {0, 1};
  draw.index_is_32_bit = {0, 2};
  draw.position_xy_divided = {0, 3};
  draw.position_z_divided = {0, 4};
  draw.position_w_not_reciprocal = {0, 5};
  draw.is_polygon = {0, 6};
  draw.is_line = {0, 7};
  draw.alpha_test = {0, 11};
  draw.gamma_mask = {0, 14};
  draw.index_address = {4};
  draw.index_byte_order = {8};
  draw.index_base = {12};
  draw.viewport_scale = {16};
  draw.point_size_min = {28};
  draw.viewport_offset = {32};
  draw.point_size_max = {44};
  draw.point_size = {48};
  draw.point_to_clip_radius = {56};
  draw.tessellation_range = {};  // Xenia's Vulkan backend does not tessellate.
  draw.texture_signs = {64};
  if (!device.image_view_format_swizzle) draw.texture_swizzles = {96};
  draw.alpha_reference = {160};
  draw.color_factors = {176};
  return draw;
}

std::vector<Attribute> RecompilerAttributes() {
  using enum Usage;
  std::vector<Attribute> attributes = {{{kPosition}, 0},
                                       {{kNormal}, 1, AttributeType::kPackedNormal},
                                       {{kTangent}, 2, AttributeType::kPackedNormal},
                                       {{kBinormal}, 3, AttributeType::kPackedNormal},
                                       {{kColor}, 8},
                                       {{kBlendIndices}, 9, AttributeType::kUints},
                                       {{kBlendWeight}, 10},
                                       {{kColor, 1}, 11}};
  for (uint8_t index = 0; index < 8; ++index)
    attributes.push_back({{kTexCoord, index}, static_cast<uint8_t>(index + (index < 4 ? 4 : 8))});
  return attributes;
}

}  // namespace

Host XeniaHost(const XeniaDevice& device) {
  Host host;
  host.guest_memory = {0, 0};
  const uint32_t mebibytes = device.max_storage_buffer_range >> 20;
  host.guest_memory_buffers = mebibytes >= 512 ? 1 : mebibytes >= 256 ? 2 : 4;
  host.vertex_tables = {0, 2};  // After the EDRAM. Only a container's blank fetches need it.
  host.constant_buffers[kDrawConstants] = {1, 0};
  host.constant_buffers[kVertexFloats] = {1, 1};
  host.constant_buffers[kPixelFloats] = {1, 2};
  host.constant_buffers[kBoolsAndLoops] = {1, 3};
  host.constant_buffers[kFetchConstants] = {1, 4};
  host.vertex_textures = {2, 0};
  host.pixel_textures = {3, 0};
  host.draw = XeniaSystemConstants(device);
  host.packs_float_constants = true;
  host.binds_arrays = true;
  host.texture_swizzle = device.image_view_format_swizzle ? TextureSwizzle::kView : TextureSwizzle::kShader;
  host.lenient = true;
  return host;
}

void PackInterpolators(uint16_t mask, Key& key) {
  key.interpolator_mask = mask;
  uint8_t location = 0;
  for (uint32_t index = 0; index < kInterpolatorCount; ++index)
    key.interpolator_locations[index] = (mask >> index & 1) != 0 ? location++ : kFromShader;
}

Host RecompilerHost(ConstantSource constant_source) {
  Host host;
  host.constant_source = constant_source;
  host.vertex_source = VertexSource::kAttributes;
  host.attributes = RecompilerAttributes();

  // In HLSL an unbounded array takes a whole register space, and SPIRV-Cross makes a space of each set.
  host.texture_source = TextureSource::kBindless;
  host.has_texture_constants = false;
  host.image_arrays = {{{0, 0}, {5, 0}, {1, 0}, {2, 0}}};
  host.sampler_array = {3, 0};
  host.constant_buffers[kVertexFloats] = {4, 0};
  host.constant_buffers[kPixelFloats] = {4, 1};
  host.constant_buffers[kDrawConstants] = {4, 2};
  host.constant_buffers[kBoolsAndLoops] = {4, 3};
  host.vertex_tables = {4, 4};
  // Only memory export and a pixel shader's vertex fetches need these two.
  host.guest_memory = {4, 5};
  host.constant_buffers[kFetchConstants] = {4, 6};
  host.address_slots.fill(kNoAddress);
  host.address_slots[kVertexFloats] = 0;
  host.address_slots[kPixelFloats] = 1;
  host.address_slots[kDrawConstants] = 2;

  DrawLayout& draw = host.draw;
  draw.image_indices[static_cast<size_t>(ImageView::k2D)] = {0};
  draw.image_indices[static_cast<size_t>(ImageView::k3D)] = {128};
  draw.image_indices[static_cast<size_t>(ImageView::kCube)] = {256};
  draw.sampler_indices = {384};
  draw.bools = {512};
  draw.swapped_texcoords = {516};
  draw.float_normals = {516, 16};
  draw.vertices_per_instance = {520};
  draw.alpha_test = {524};
  draw.viewport_offset = {528};
  draw.alpha_reference = {540};
  draw.tessellation_range = {};
  return host;
}

}  // namespace spvs::xenos
