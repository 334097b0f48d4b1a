#include "api/convert.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <functional>
#include <utility>

namespace spvs::xenos {
namespace {

static_assert(offsetof(spvs_xenos_key, interpolator_locations) == offsetof(Key, interpolator_locations) &&
              offsetof(spvs_xenos_key, alpha_test) == offsetof(Key, alpha_test) &&
              offsetof(spvs_xenos_key, demote) == offsetof(Key, features));
static_assert(int{SPVS_XENOS_CONSTANT_BUFFER_COUNT} == kConstantBufferCount &&
              SPVS_XENOS_FROM_SHADER == kFromShader);

template <typename From, typename To, typename Convert>
bool ConvertList(const From* data, size_t count, std::vector<To>& list, const Convert& convert) {
  if (data == nullptr && count != 0) return false;
  list.resize(count);
  std::transform(data, data + count, list.begin(), convert);
  return true;
}

template <typename From, typename To, typename Convert>
const To* ConvertList(const std::vector<From>& from, std::vector<To>& list, const Convert& convert) {
  ConvertList(from.data(), from.size(), list, convert);
  return list.data();
}

// For structs of one layout.
template <typename To, typename From>
void CopyBits(To& to, const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  std::memcpy(static_cast<void*>(&to), &from, sizeof(To));
}

template <typename To, typename From>
void CopyBindings(To& to, const From& from) {
  to.spirv_version = from.spirv_version;
  to.push_constant_offset = from.push_constant_offset;
  CopyBits(to.constant_buffers, from.constant_buffers);
  CopyBits(to.guest_memory, from.guest_memory);
  CopyBits(to.vertex_textures, from.vertex_textures);
  CopyBits(to.pixel_textures, from.pixel_textures);
  CopyBits(to.image_arrays, from.image_arrays);
  CopyBits(to.sampler_array, from.sampler_array);
}

spvs_xenos_semantic ToC(const std::optional<Semantic>& semantic) {
  if (!semantic) return {};
  return {1, static_cast<uint8_t>(semantic->usage), semantic->index};
}

spvs_words ToC(const std::vector<uint32_t>& words) { return {words.data(), words.size()}; }

}  // namespace

bool FromC(const spvs_xenos_shader& from, Shader& shader) {
  shader.stage = static_cast<Stage>(std::min<uint32_t>(from.stage, UINT8_MAX));
  shader.register_count = from.register_count;
  shader.parameter_register =
      from.has_parameter_register ? std::optional(from.parameter_register) : std::nullopt;
  const bool is_complete =
      ConvertList(from.microcode.data, from.microcode.count, shader.microcode, std::identity()) &&
      ConvertList(from.float_literals, from.float_literal_count, shader.float_literals,
                  [](const auto& c) { return FloatLiteral{c.index, std::to_array(c.bits)}; }) &&
      ConvertList(from.bool_literals, from.bool_literal_count, shader.bool_literals,
                  [](const auto& c) { return BoolLiteral{c.index, c.value != 0}; }) &&
      ConvertList(from.loop_literals, from.loop_literal_count, shader.loop_literals,
                  [](const auto& c) { return LoopLiteral{c.index, c.value}; }) &&
      ConvertList(from.interpolators, from.interpolator_count, shader.interpolators.emplace(),
                  [](const auto& c) {
                    return Interpolator{c.index, {Usage{c.usage}, c.usage_index}, c.centroid != 0};
                  }) &&
      ConvertList(from.vertex_elements, from.vertex_element_count, shader.vertex_elements,
                  [](const auto& c) { return VertexElement{c.slot, {Usage{c.usage}, c.usage_index}}; });
  if (from.interpolators == nullptr) shader.interpolators.reset();
  return is_complete;
}

Key FromC(spvs_xenos_key key) {
  for (uint8_t* flag : {&key.position_xy_divided, &key.position_z_divided, &key.position_w_reciprocal,
                        &key.legacy_arithmetic, &key.demote, &key.signed_zero_inf_nan_preserve,
                        &key.denorm_flush_to_zero, &key.rounding_mode_rte, &key.vertex_stores}) {
    *flag = *flag != 0;
  }
  return std::bit_cast<Key>(key);
}

spvs_xenos_key ToC(const Key& key) { return std::bit_cast<spvs_xenos_key>(key); }

Host FromC(const spvs_xenos_host& from) {
  Host host;
  CopyBindings(host, from);
  if (from.uses_buffer_addresses) host.constant_source = ConstantSource::kBufferAddresses;
  if (from.uses_vertex_attributes) host.vertex_source = VertexSource::kAttributes;
  if (from.uses_bindless_textures) host.texture_source = TextureSource::kBindless;
  return host;
}

spvs_xenos_host ToC(const Host& host) {
  spvs_xenos_host to{.uses_buffer_addresses = host.constant_source == ConstantSource::kBufferAddresses,
                     .uses_vertex_attributes = host.vertex_source == VertexSource::kAttributes,
                     .uses_bindless_textures = host.texture_source == TextureSource::kBindless};
  CopyBindings(to, host);
  return to;
}

spvs_xenos_reflection ReflectionStorage::Keep(Reflection reflection) {
  const Reflection& r = reflection_ = std::move(reflection);
  const auto vertex_fetch = [](const VertexFetchInfo& f) {
    return spvs_xenos_vertex_fetch_info{f.slot,     f.fetch_constant, f.format,     f.stride,       f.offset,
                                        f.location, f.is_signed,      f.is_integer, ToC(f.semantic)};
  };
  const auto texture = [](const TextureInfo& t) { return std::bit_cast<spvs_xenos_texture_info>(t); };
  const auto sampler = [](const SamplerInfo& s) { return std::bit_cast<spvs_xenos_sampler_info>(s); };
  const auto interpolator = [](const InterpolatorInfo& i) {
    return spvs_xenos_interpolator_info{i.index, i.location, ToC(i.semantic)};
  };
  return {.stage = static_cast<uint32_t>(r.stage),
          .instructions = r.instructions,
          .float_constants = ToC(r.float_constants),
          .bool_constants = ToC(r.bool_constants),
          .loop_constants = ToC(r.loop_constants),
          .texture_fetch_constants = ToC(r.texture_fetch_constants),
          .export_stream_constants = ToC(r.export_stream_constants),
          .vertex_fetches = ConvertList(r.vertex_fetches, vertex_fetches_, vertex_fetch),
          .vertex_fetch_count = r.vertex_fetches.size(),
          .textures = ConvertList(r.textures, textures_, texture),
          .texture_count = r.textures.size(),
          .samplers = ConvertList(r.samplers, samplers_, sampler),
          .sampler_count = r.samplers.size(),
          .interpolators = ConvertList(r.interpolators, interpolators_, interpolator),
          .interpolator_count = r.interpolators.size(),
          .color_mask = r.color_mask,
          .indexes_float_constants = r.indexes_float_constants,
          .indexes_registers = r.indexes_registers,
          .reads_parameters = r.reads_parameters,
          .writes_position = r.writes_position,
          .writes_point_size = r.writes_point_size,
          .kills_vertices = r.kills_vertices,
          .writes_depth = r.writes_depth,
          .kills = r.kills,
          .exports_memory = r.exports_memory};
}

}  // namespace spvs::xenos
