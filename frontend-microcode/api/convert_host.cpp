// Hosts and keys.
#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

#include "api/convert.h"
#include "base/assert.h"

namespace spvs::xenos {
namespace {

static_assert(MemberCount<Host>() == 34 && MemberCount<Key>() == 41 && MemberCount<Features>() == 7,
              "a new member must also be converted here, and read in tools/cli/host_and_key.cpp");
static_assert(offsetof(spvs_xenos_key, interpolator_locations) == offsetof(Key, interpolator_locations) &&
              offsetof(spvs_xenos_key, alpha_test) == offsetof(Key, alpha_test) &&
              offsetof(spvs_xenos_key, demote) == offsetof(Key, features) &&
              offsetof(spvs_xenos_key, depth) == offsetof(Key, depth) &&
              offsetof(spvs_xenos_key, room) == sizeof(Key));
static_assert(offsetof(spvs_xenos_draw_layout, alpha_reference) == offsetof(DrawLayout, alpha_reference) &&
              offsetof(spvs_xenos_draw_layout, texture_signs) == offsetof(DrawLayout, texture_signs) &&
              offsetof(spvs_xenos_draw_layout, room) == sizeof(DrawLayout));
static_assert(int{SPVS_XENOS_CONSTANT_BUFFER_COUNT} == kConstantBufferCount &&
              SPVS_XENOS_FROM_SHADER == kFromShader && SPVS_XENOS_NO_ADDRESS == kNoAddress);

// For structs of one layout, of which one may have room at its end.
template <typename To, typename From>
void CopyBits(To& to, const From& from) {
  static_assert(sizeof(To) == sizeof(From) || requires { to.room; } || requires { from.room; });
  std::memcpy(static_cast<void*>(&to), &from, std::min(sizeof(To), sizeof(From)));
}

// The members that the two hosts have in the same form.
template <typename To, typename From>
void CopyShared(To& to, const From& from) {
  to.spirv_version = from.spirv_version;
  to.push_constant_offset = from.push_constant_offset;
  CopyBits(to.constant_buffers, from.constant_buffers);
  CopyBits(to.guest_memory, from.guest_memory);
  CopyBits(to.vertex_tables, from.vertex_tables);
  CopyBits(to.vertex_textures, from.vertex_textures);
  CopyBits(to.pixel_textures, from.pixel_textures);
  CopyBits(to.image_arrays, from.image_arrays);
  CopyBits(to.sampler_array, from.sampler_array);
  if (!IsAllZeros(from.resolution_scale)) CopyBits(to.resolution_scale, from.resolution_scale);
  if (!IsAllZeros(from.address_slots)) CopyBits(to.address_slots, from.address_slots);
  if (from.guest_memory_buffers != 0) to.guest_memory_buffers = from.guest_memory_buffers;
  to.first_bool_id = from.first_bool_id;
  to.defers_kill = from.defers_kill;
  to.packs_float_constants = from.packs_float_constants;
  to.binds_arrays = from.binds_arrays;
  to.lenient = from.lenient;
  to.names = from.names;
  to.prepares_textures = from.prepares_textures;
}

// Both layouts are nothing but fields, in one order.
using Fields = std::array<DrawField, sizeof(DrawLayout) / sizeof(DrawField)>;
using CFields = std::array<spvs_xenos_draw_field, sizeof(spvs_xenos_draw_layout) / sizeof(DrawField)>;

DrawLayout FromC(const spvs_xenos_draw_layout& layout) {
  const auto from = std::bit_cast<CFields>(layout);
  Fields to;
  for (size_t i = 0; i < to.size(); ++i) {
    if (from[i].is_placed) to[i] = {from[i].offset, from[i].bit};
  }
  return std::bit_cast<DrawLayout>(to);
}

spvs_xenos_draw_layout ToC(const DrawLayout& layout) {
  const auto from = std::bit_cast<Fields>(layout);
  CFields to{};
  for (size_t i = 0; i < from.size(); ++i) {
    if (from[i]) to[i] = {1, static_cast<uint8_t>(from[i].bit), from[i].offset};
  }
  return std::bit_cast<spvs_xenos_draw_layout>(to);
}

}  // namespace

Fault FromC(const spvs_xenos_key* from, Key& key) {
  if (from == nullptr) return kNullPointer;
  spvs_xenos_key c = *from;
  for (uint8_t* flag :
       {&c.position_xy_divided, &c.position_z_divided, &c.position_w_reciprocal, &c.legacy_arithmetic,
        &c.demote, &c.signed_zero_inf_nan_preserve, &c.denorm_flush_to_zero, &c.rounding_mode_rte,
        &c.vertex_stores, &c.rounding_mode_rtz, &c.quad_derivatives, &c.allow_contraction,
        &c.round_toward_zero, &c.clip_planes_cull, &c.alpha_to_mask, &c.alpha_test_tolerance, &c.early_tests,
        &c.sample_shading, &c.exact_interpolation}) {
    *flag = *flag != 0;
  }
  if (c.samples == 0) c.samples = 1;
  CopyBits(key, c);
  return IsAllZeros(c.room) ? nullptr : kRoomIsUsed;
}

spvs_xenos_key ToC(const Key& key) {
  spvs_xenos_key to{};
  CopyBits(to, key);
  return to;
}

Fault FromC(const spvs_xenos_host& from, Host& host) {
  if (!IsAllZeros(from.room) || !IsAllZeros(from.draw.room)) return kRoomIsUsed;
  if (from.attribute_count > SPVS_XENOS_MAX_ATTRIBUTES) return "the host's attribute_count is too large";
  CopyShared(host, from);
  if (from.uses_buffer_addresses) host.constant_source = ConstantSource::kBufferAddresses;
  if (from.uses_vertex_attributes) host.vertex_source = VertexSource::kAttributes;
  if (from.uses_bindless_textures) host.texture_source = TextureSource::kBindless;
  if (from.uses_specialization_constants) host.bool_source = BoolSource::kSpecializationConstants;
  if (from.uses_swizzled_views) host.texture_swizzle = TextureSwizzle::kView;
  host.has_texture_constants = !from.lacks_texture_constants;
  if (!IsAllZeros(from.draw)) host.draw = FromC(from.draw);
  ConvertList(from.attributes, from.attribute_count, host.attributes,
              [](spvs_xenos_attribute attribute) { return std::bit_cast<Attribute>(attribute); });
  const bool is_complete = ConvertList(from.vertex_hooks.data, from.vertex_hooks.count, host.vertex_hooks) &&
                           ConvertList(from.pixel_hooks.data, from.pixel_hooks.count, host.pixel_hooks);
  return is_complete ? nullptr : kNullPointer;
}

spvs_xenos_host ToC(const Host& host) {
  spvs_xenos_host to{
      .uses_buffer_addresses = host.constant_source == ConstantSource::kBufferAddresses,
      .uses_vertex_attributes = host.vertex_source == VertexSource::kAttributes,
      .uses_bindless_textures = host.texture_source == TextureSource::kBindless,
      .draw = ToC(host.draw),
      .uses_specialization_constants = host.bool_source == BoolSource::kSpecializationConstants,
      .uses_swizzled_views = host.texture_swizzle == TextureSwizzle::kView,
      .lacks_texture_constants = !host.has_texture_constants};
  CopyShared(to, host);
  SPVS_ASSERT(host.attributes.size() <= SPVS_XENOS_MAX_ATTRIBUTES);
  for (const Attribute& attribute : host.attributes) CopyBits(to.attributes[to.attribute_count++], attribute);
  return to;
}

}  // namespace spvs::xenos
