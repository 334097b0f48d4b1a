// The state of a draw that shaders read at run time, and where a host keeps it.
#pragma once

#include <array>
#include <cstdint>

namespace spvs::xenos {

// A place in the buffer kDrawConstants. Vectors and arrays are tightly packed from there.
struct DrawField {
  static constexpr uint16_t kAbsent = 0xFFFF;

  uint16_t offset = kAbsent;  // In bytes; a multiple of 4.
  uint16_t bit = 0;           // The lowest bit, for a value that is narrower than a word.

  explicit operator bool() const { return offset != kAbsent; }
};

// A value that the host places is read at run time, and the key's member of the same meaning is ignored. For
// one that it leaves out, the key decides; or, if the key has no such member, the step is left out.
struct DrawLayout {
  // ---- Vertices ----
  DrawField closing_index;              // The index that stands for vertex 0, to close a line loop.
  DrawField loads_index;                // A flag: the index, of 32 bits, is read from guest memory.
  DrawField loads_expanded_index;       // A flag: expanded points and rectangles read theirs from there.
  DrawField index_is_32_bit;            // A flag for the latter; otherwise they have 16 bits.
  DrawField index_address;              // Of the index buffer in guest memory, in bytes.
  DrawField index_byte_order;           // 2 bits.
  DrawField index_base;                 // VGT_INDX_OFFSET.
  DrawField index_range;                // VGT_MIN_VTX_INDX, then VGT_MAX_VTX_INDX.
  DrawField position_xy_divided;        // A flag.
  DrawField position_z_divided;         // A flag.
  DrawField position_w_not_reciprocal;  // A flag.
  DrawField clip_planes;                // 6 times 4 floats.
  DrawField viewport_scale;             // 3 floats.
  DrawField viewport_offset;            // 3 floats.
  DrawField point_size;                 // 2 floats: the width and height where the shader writes no size.
  DrawField point_size_min;             // A float.
  DrawField point_size_max;             // A float.
  DrawField point_to_clip_radius;       // 2 floats: from a diameter in pixels to a radius in clip space.
  DrawField tessellation_range{8};      // 2 floats: the lowest and the highest level, each with 1 added.

  // ---- Pixels ----
  DrawField alpha_reference{0};     // A float.
  DrawField alpha_test;             // 3 bits: a Compare.
  DrawField alpha_to_mask;          // A flag.
  DrawField alpha_to_mask_offsets;  // 8 bits: the top byte of RB_COLORCONTROL.
  DrawField color_factors;          // 4 floats: 2 to the power of each target's exponent.
  DrawField gamma_mask;             // 4 bits.
  DrawField is_polygon;             // A flag. Other primitives always face the front.
  DrawField is_line;                // A flag.
  DrawField window_offset;          // 2 floats, added to the pixel's position.

  // ---- Textures ----
  DrawField texture_signs;     // A byte for each fetch constant: its sign modes, in swizzled order.
  DrawField texture_swizzles;  // 12 bits for each fetch constant, two to a word, for TextureSwizzle::kShader.
  DrawField scaled_textures;   // A bit for each fetch constant whose image is larger by the resolution scale.
  // Bindless: for each ImageView, and for samplers, a word for each fetch constant. They take the place of
  // kVertexDescriptors and kPixelDescriptors. A signed image has the index after its unsigned one. A table
  // need only reach the highest fetch constant in use.
  std::array<DrawField, 4> image_indices;
  DrawField sampler_indices;

  // ---- Constants ----
  DrawField bools;  // b0 to b15, then b128 to b143, in one word. It takes the place of kBoolsAndLoops' bools.

  // ---- Attributes ----
  DrawField vertices_per_instance;  // This times the instance's number is added to the vertex index.
  DrawField swapped_texcoords;      // 16 bits. Bit n: the attribute of texture coordinate n is read as yxwz.
  DrawField float_normals;  // A flag: a kPackedNormal attribute holds the bits of four floats instead.
};

}  // namespace spvs::xenos
