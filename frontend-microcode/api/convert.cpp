// Shaders and reflections.
#include "api/convert.h"

#include <array>
#include <bit>
#include <optional>
#include <utility>

namespace spvs::xenos {
namespace {

static_assert(MemberCount<Shader>() == 12 && MemberCount<Reflection>() == 28 &&
                  MemberCount<VertexFetchInfo>() == 11,
              "a new member must also be converted here, and a reflection's shown in tools/cli/json.cpp");

// A value that is too large stays out of range.
template <typename Enum>
Enum Narrowed(uint32_t value) {
  return static_cast<Enum>(std::min<uint32_t>(value, UINT8_MAX));
}

spvs_xenos_semantic ToC(const std::optional<Semantic>& semantic) {
  if (!semantic) return {};
  return {1, static_cast<uint8_t>(semantic->usage), semantic->index};
}

}  // namespace

Fault FromC(const spvs_xenos_shader* pointer, Shader& shader) {
  if (pointer == nullptr) return kNullPointer;
  const spvs_xenos_shader& from = *pointer;
  if (!IsAllZeros(from.room)) return kRoomIsUsed;
  shader.stage = Narrowed<Stage>(from.stage);
  shader.register_count = from.register_count;
  shader.parameter_register =
      from.has_parameter_register ? std::optional(from.parameter_register) : std::nullopt;
  shader.is_tessellated = from.is_tessellated != 0;
  shader.domain = Domain{from.domain};
  const bool is_complete =
      ConvertList(from.microcode.data, from.microcode.count, shader.microcode) &&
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
                  [](const auto& c) { return VertexElement{c.slot, {Usage{c.usage}, c.usage_index}}; }) &&
      ConvertList(from.variables, from.variable_count, shader.variables, [](const auto& c) {
        return NamedConstant{c.name ? c.name : "", Narrowed<RegisterSet>(c.set), c.first, c.count};
      });
  if (from.interpolators == nullptr) shader.interpolators.reset();
  return is_complete ? nullptr : kNullPointer;
}

template <typename From, typename To>
void LiteralStorage::Keep(const From& from, To& to) {
  const auto word = [](const auto& literal) { return spvs_xenos_literal{literal.index, literal.value}; };
  to.float_literals = ConvertList(from.float_literals, floats, [](const FloatLiteral& literal) {
    return std::bit_cast<spvs_xenos_float_literal>(literal);
  });
  to.float_literal_count = floats.size();
  to.bool_literals = ConvertList(from.bool_literals, bools, word);
  to.bool_literal_count = bools.size();
  to.loop_literals = ConvertList(from.loop_literals, loops, word);
  to.loop_literal_count = loops.size();
}

spvs_xenos_shader ShaderStorage::Keep(Shader shader) {
  const Shader& s = shader_ = std::move(shader);
  const auto interpolator = [](const Interpolator& i) {
    return spvs_xenos_interpolator{i.index, std::to_underlying(i.semantic.usage), i.semantic.index,
                                   i.centroid};
  };
  const auto element = [](const VertexElement& e) {
    return spvs_xenos_vertex_element{e.slot, std::to_underlying(e.semantic.usage), e.semantic.index};
  };
  const auto variable = [](const NamedConstant& v) {
    return spvs_xenos_variable{v.name.c_str(), std::to_underlying(v.set), v.first, v.count};
  };
  spvs_xenos_shader to{.stage = std::to_underlying(s.stage),
                       .microcode = ToC(s.microcode),
                       .vertex_elements = ConvertList(s.vertex_elements, vertex_elements_, element),
                       .vertex_element_count = s.vertex_elements.size(),
                       .register_count = s.register_count,
                       .has_parameter_register = s.parameter_register.has_value(),
                       .parameter_register = s.parameter_register.value_or(0),
                       .is_tessellated = s.is_tessellated,
                       .domain = std::to_underlying(s.domain),
                       .variables = ConvertList(s.variables, variables_, variable),
                       .variable_count = s.variables.size()};
  literals_.Keep(s, to);
  if (s.interpolators) {
    interpolators_.reserve(1);  // An empty table is still a table, so its pointer must not be NULL.
    to.interpolators = ConvertList(*s.interpolators, interpolators_, interpolator);
    to.interpolator_count = s.interpolators->size();
  }
  return to;
}

spvs_xenos_reflection ReflectionStorage::Keep(Reflection reflection) {
  const Reflection& r = reflection_ = std::move(reflection);
  const auto vertex_fetch = [](const VertexFetchInfo& f) {
    return spvs_xenos_vertex_fetch_info{f.slot,
                                        f.fetch_constant,
                                        f.format,
                                        f.stride,
                                        f.offset,
                                        f.location,
                                        f.is_signed,
                                        f.is_integer,
                                        ToC(f.semantic),
                                        std::to_underlying(f.source),
                                        std::to_underlying(f.type)};
  };
  const auto texture = [](const TextureInfo& t) { return std::bit_cast<spvs_xenos_texture_info>(t); };
  const auto sampler = [](const SamplerInfo& s) { return std::bit_cast<spvs_xenos_sampler_info>(s); };
  const auto interpolator = [](const InterpolatorInfo& i) {
    return spvs_xenos_interpolator_info{i.index, i.location, ToC(i.semantic)};
  };
  spvs_xenos_reflection to{.stage = static_cast<uint32_t>(r.stage),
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
                           .exports_memory = r.exports_memory,
                           .may_be_tessellated = r.may_be_tessellated,
                           .domain = std::to_underlying(r.domain)};
  std::ranges::copy(r.texture_lanes, to.texture_lanes);
  std::ranges::copy(r.texture_dimensions, to.texture_dimensions);
  literals_.Keep(r, to);
  return to;
}

}  // namespace spvs::xenos
