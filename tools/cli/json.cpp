#include "cli/json.h"

#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/enumerators.h"
#include "text/numbers.h"

namespace spvs::cli {
namespace {

using Json = nlohmann::ordered_json;

// A container may hold a value that has no name.
template <typename Enum>
Json NameOf(Enum value) {
  constexpr auto kNames = NamesOf(Enum{});
  const auto index = static_cast<size_t>(value);
  return index < kNames.size() ? Json(kNames[index]) : Json(index);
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
    if (origin->container_size != 0) {
      object.update({{"container_size", origin->container_size},
                     {"container_hash", fmt::format("{:016X}", origin->container_hash)}});
    }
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
  return {{"usage", NameOf(semantic->usage)}, {"index", semantic->index}};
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
          {"semantic", ToJson(fetch.semantic)},
          {"source", NameOf(fetch.source)},
          {"type", NameOf(fetch.type)}};
}

Json ToJson(const xenos::TextureInfo& texture) {
  return {{"fetch_constant", texture.fetch_constant},
          {"view", NameOf(texture.view)},
          {"signed", texture.is_signed}};
}

Json ToJson(const xenos::SamplerInfo& sampler) {
  const bool inherits_anisotropy = sampler.anisotropy == xenos::kAnisotropyFromConstant;
  return {{"fetch_constant", sampler.fetch_constant},
          {"mag_filter", NameOf(sampler.mag_filter)},
          {"min_filter", NameOf(sampler.min_filter)},
          {"mip_filter", NameOf(sampler.mip_filter)},
          {"anisotropy", inherits_anisotropy ? Json("from_constant") : Json(sampler.anisotropy)}};
}

Json ToJson(const xenos::InterpolatorInfo& interpolator) {
  return {{"index", interpolator.index},
          {"location", interpolator.location},
          {"semantic", ToJson(interpolator.semantic)}};
}

Json ToJson(const xenos::NamedConstant& variable) {
  return {{"name", variable.name},
          {"set", NameOf(variable.set)},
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

Json FloatOf(uint32_t bits) {
  const auto value = std::bit_cast<float>(bits);
  if (!std::isfinite(value)) return fmt::format("0x{:08X}", bits);
  // By way of its shortest text, so that 0.1 does not get a double's digits.
  const double brief = xenos::ParseNumber<double>(xenos::NumberText(value)).value_or(value);
  return static_cast<float>(brief) == value ? brief : double{value};
}

// In the form that --constants takes.
Json LiteralsOf(const xenos::Reflection& reflection) {
  Json object = Json::object();
  for (const auto& [index, bits] : reflection.float_literals) {
    for (const uint32_t lane : bits) object[fmt::format("c{}", index)].push_back(FloatOf(lane));
  }
  for (const auto& [index, value] : reflection.bool_literals) object[fmt::format("b{}", index)] = value;
  for (const auto& [index, word] : reflection.loop_literals) {
    object[fmt::format("i{}", index)] = {
        {"count", word & 0xFF}, {"start", word >> 8 & 0xFF}, {"step", static_cast<int8_t>(word >> 16)}};
  }
  return object;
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
                 {"texture_lanes", reflection.texture_lanes},
                 {"texture_dimensions", reflection.texture_dimensions},
                 {"indexes_registers", reflection.indexes_registers},
                 {"vertex_fetches", ToJson(reflection.vertex_fetches)},
                 {"textures", ToJson(reflection.textures)},
                 {"samplers", ToJson(reflection.samplers)},
                 {"interpolators", ToJson(reflection.interpolators)},
                 {"exports", ExportsOf(reflection)},
                 {"kills", reflection.kills},
                 {"reads_parameters", reflection.reads_parameters},
                 {"may_be_tessellated", reflection.may_be_tessellated},
                 {"domain", NameOf(reflection.domain)},
                 {"literals", LiteralsOf(reflection)},
                 {"variables", ToJson(variables)}});
  return Line(object);
}

}  // namespace spvs::cli
