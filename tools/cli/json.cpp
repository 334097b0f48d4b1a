#include "cli/json.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace spvs::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kUsageNames[] = {
    "position", "blend_weight", "blend_indices",        "normal", "point_size", "texcoord", "tangent",
    "binormal", "tess_factor",  "transformed_position", "color",  "fog",        "depth",    "sample"};
constexpr const char* kRegisterSetNames[] = {"bool", "loop", "float", "sampler"};
constexpr const char* kViewNames[] = {"2d", "2d_array", "3d", "cube"};
constexpr const char* kFilterNames[] = {"point", "linear", "base_level", "from_constant"};

// A container may hold a value that has no name.
template <typename Enum, size_t kCount>
Json NameOf(Enum value, const char* const (&names)[kCount]) {
  const auto index = static_cast<size_t>(value);
  return index < kCount ? Json(names[index]) : Json(index);
}

// File names need not be UTF-8, but JSON must.
std::string Line(const Json& object) {
  return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json Identity(const std::filesystem::path& input, const std::optional<Origin>& origin) {
  Json object = {{"input", input.string()}};
  if (origin) {
    object.update({{"shader", origin->index},
                   {"offset", origin->offset},
                   {"stage", StageName(origin->stage)},
                   {"hash", fmt::format("{:016X}", origin->hash)}});
  }
  return object;
}

Json StatisticsOf(const Product& product) {
  const Statistics& statistics = *product.statistics;
  return {{"functions", statistics.functions},
          {"changed_functions", statistics.changed_functions},
          {"blocks", statistics.blocks},
          {"loops", statistics.loops},
          {"irreducible_loops", statistics.irreducible_loops},
          {"added_blocks", statistics.added_blocks},
          {"removed_blocks", statistics.removed_blocks},
          {"selectors", statistics.selectors},
          {"added_phis", statistics.added_phis},
          {"depth", statistics.depth},
          {"reconvergence_choices", statistics.reconvergence_choices},
          {"time_ms", std::round(product.time.count() * 1e4) / 1e4}};
}

Json ToJson(const std::optional<xenos::Semantic>& semantic) {
  if (!semantic) return nullptr;
  return {{"usage", NameOf(semantic->usage, kUsageNames)}, {"index", semantic->index}};
}

Json ToJson(const xenos::VertexFetchInfo& fetch) {
  return {{"slot", fetch.slot},
          {"fetch_constant", fetch.fetch_constant},
          {"format", fetch.format},
          {"stride", fetch.stride},
          {"offset", fetch.offset},
          {"signed", fetch.is_signed},
          {"integer", fetch.is_integer},
          {"location", fetch.location},
          {"semantic", ToJson(fetch.semantic)}};
}

Json ToJson(const xenos::TextureInfo& texture) {
  return {{"fetch_constant", texture.fetch_constant},
          {"view", NameOf(texture.view, kViewNames)},
          {"signed", texture.is_signed}};
}

Json ToJson(const xenos::SamplerInfo& sampler) {
  const bool inherits_anisotropy = sampler.anisotropy == xenos::kAnisotropyFromConstant;
  return {{"fetch_constant", sampler.fetch_constant},
          {"mag_filter", NameOf(sampler.mag_filter, kFilterNames)},
          {"min_filter", NameOf(sampler.min_filter, kFilterNames)},
          {"mip_filter", NameOf(sampler.mip_filter, kFilterNames)},
          {"anisotropy", inherits_anisotropy ? Json("from_constant") : Json(sampler.anisotropy)}};
}

Json ToJson(const xenos::InterpolatorInfo& interpolator) {
  return {{"index", interpolator.index},
          {"location", interpolator.location},
          {"semantic", ToJson(interpolator.semantic)}};
}

Json ToJson(const xenos::NamedConstant& variable) {
  return {{"name", variable.name},
          {"set", NameOf(variable.set, kRegisterSetNames)},
          {"first", variable.first},
          {"count", variable.count}};
}

template <typename T>
Json ToJson(const std::vector<T>& elements) {
  Json array = Json::array();
  for (const T& element : elements) array.push_back(ToJson(element));
  return array;
}

Json ExportsOf(const xenos::Reflection& reflection) {
  Json colors = Json::array();
  for (uint32_t target = 0; target < 4; ++target) {
    if (reflection.color_mask >> target & 1) colors.push_back(target);
  }
  return {{"position", reflection.writes_position},
          {"point_size", reflection.writes_point_size},
          {"vertex_kill", reflection.kills_vertices},
          {"colors", colors},
          {"depth", reflection.writes_depth},
          {"memory", reflection.exports_memory},
          {"stream_constants", reflection.export_stream_constants}};
}

}  // namespace

std::string StatisticsLine(const Outcome& outcome) {
  Json object = Identity(outcome.input, outcome.origin);
  object.update(StatisticsOf(*outcome.product));
  return Line(object);
}

std::string ReportLine(const Outcome& outcome) {
  Json object = Identity(outcome.input, outcome.origin);
  const std::optional<Product>& product = outcome.product;
  object["status"] = !product ? "failed" : product->verdict.input_at_fault ? "input_fault" : "ok";
  if (outcome.output) object["output"] = outcome.output->string();
  const std::string& message = product ? product->verdict.message : outcome.error;
  if (!message.empty()) object["message"] = message;
  if (product && product->statistics) object["stats"] = StatisticsOf(*product);
  return Line(object);
}

std::string ReflectionLine(const std::filesystem::path& input, const Origin& origin,
                           const xenos::Reflection& reflection,
                           const std::vector<xenos::NamedConstant>& variables) {
  Json object = Identity(input, origin);
  object.update({{"instructions", reflection.instructions},
                 {"float_constants", reflection.float_constants},
                 {"indexes_float_constants", reflection.indexes_float_constants},
                 {"bool_constants", reflection.bool_constants},
                 {"loop_constants", reflection.loop_constants},
                 {"texture_fetch_constants", reflection.texture_fetch_constants},
                 {"indexes_registers", reflection.indexes_registers},
                 {"vertex_fetches", ToJson(reflection.vertex_fetches)},
                 {"textures", ToJson(reflection.textures)},
                 {"samplers", ToJson(reflection.samplers)},
                 {"interpolators", ToJson(reflection.interpolators)},
                 {"exports", ExportsOf(reflection)},
                 {"kills", reflection.kills},
                 {"variables", ToJson(variables)}});
  return Line(object);
}

}  // namespace spvs::cli
