#include "analyze/texture_descriptors.h"

#include <algorithm>
#include <tuple>

#include "analyze/operands.h"

namespace spvs::xenos {
namespace {

constexpr uint8_t kHighestAnisotropy = 5;

void AddImages(const TextureFetch& fetch, const Host& host, Survey& survey) {
  const auto add = [&](ImageView view) {
    const uint8_t constant = fetch.sampler.fetch_constant;
    if (FindImage(survey, {constant, view, false}) < survey.textures.size()) return;
    survey.textures.push_back({constant, view, false});
    if (host.has_texture_constants) survey.textures.push_back({constant, view, true});
  };
  const bool may_be_stack = fetch.dimension == Dimension::k3D && host.has_texture_constants;
  if (may_be_stack && host.binds_arrays) add(ImageView::k2DArray);  // Xenia has it before the volume.
  add(ViewOf(fetch.dimension, host));
  if (may_be_stack) add(ImageView::k2DArray);
}

uint32_t AddSampler(const SamplerInfo& sampler, Survey& survey) {
  const auto fields = [](const SamplerInfo& s) {
    return std::tuple(s.fetch_constant, s.mag_filter, s.min_filter, s.mip_filter, s.anisotropy);
  };
  const auto place = static_cast<uint32_t>(std::ranges::find(survey.samplers, fields(sampler), fields) -
                                           survey.samplers.begin());
  if (place == survey.samplers.size()) survey.samplers.push_back(sampler);
  return place;
}

SamplerInfo SamplerOf(const TextureFetch& fetch, Stage stage, const Host& host) {
  // A table with one sampler for each fetch constant has no room for overrides.
  if (host.texture_source == TextureSource::kBindless && host.draw.sampler_indices)
    return {fetch.sampler.fetch_constant};
  SamplerInfo sampler = fetch.sampler;
  if (fetch.op == TextureOp::kGetComputedLod) sampler.mip_filter = Filter::kLinear;
  if (sampler.anisotropy != kAnisotropyFromConstant)
    sampler.anisotropy = std::min(sampler.anisotropy, kHighestAnisotropy);
  // Anisotropy has no footprint to follow here, and on many devices it would turn point filters linear.
  if (GradientsOf(fetch, kAllLanes, stage) == Gradients::kNone) sampler.anisotropy = 0;
  return sampler;
}

// Xenia asks the device for a computed LOD, and gives nothing to a fetch that keeps no sampled lane.
bool HasDescriptorsInXenia(const TextureFetch& fetch, Stage stage) {
  const LaneMask result = ResultLanes(fetch, kAllLanes);
  if (fetch.op == TextureOp::kFetch) return result != 0;
  return fetch.op == TextureOp::kGetComputedLod && (result & kLaneX) != 0 && stage == Stage::kPixel &&
         fetch.computed_lod && !fetch.register_gradients;
}

}  // namespace

uint32_t ListDescriptors(const TextureFetch& fetch, Stage stage, const Host& host, Survey& survey) {
  const bool samples =
      host.binds_arrays ? HasDescriptorsInXenia(fetch, stage) : fetch.op == TextureOp::kFetch;
  const bool needs_size = fetch.op == TextureOp::kGetComputedLod || fetch.op == TextureOp::kGetWeights;
  if (samples || (needs_size && !host.has_texture_constants)) AddImages(fetch, host, survey);
  return samples ? AddSampler(SamplerOf(fetch, stage, host), survey) : 0;
}

uint32_t FindImage(const Survey& survey, const TextureInfo& image) {
  const auto fields = [](const TextureInfo& t) { return std::tuple(t.fetch_constant, t.view, t.is_signed); };
  return static_cast<uint32_t>(std::ranges::find(survey.textures, fields(image), fields) -
                               survey.textures.begin());
}

}  // namespace spvs::xenos
