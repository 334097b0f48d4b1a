// Runs translated Xenos shaders.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "gpu/graphics.h"
#include "gpu/xenos_bindings.h"
#include "spv_structurize/xenos_tessellation.h"

namespace spvs::tools::gpu {

struct TranslatedShader {
  xenos::Reflection reflection;
  std::vector<uint32_t> words;
};

// Throws unless the result is valid, since invalid SPIR-V can take a driver down.
TranslatedShader TranslateValidated(xenos::Translator& translator, const xenos::Shader& shader,
                                    const xenos::Key& key);

struct DrawCall {
  uint32_t vertex_count = 0;
  uint32_t first_vertex = 0;
  // For each vertex, one for each location that the shader reads, lowest first.
  std::vector<Vec4> attributes;
  uint32_t instance_count = 1;
  // With any, the draw takes `vertex_count` of these from `first_vertex` on.
  std::vector<uint32_t> indices;
};

// A strip of four vertices for each of `count` points or rectangles that the vertex shader expands.
DrawCall DrawStrips(uint32_t count);

// What a pipeline has besides the guest's two shaders.
struct FixedStages {
  VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  bool has_attributes = true;
  xenos::TessellationStages tessellation;  // Empty unless the topology is of patches.
  std::vector<uint32_t> geometry;          // Optional.
  Rasterization rasterization;
};

// All but the last two members, for a vertex shader of this key.
FixedStages FixedStagesFor(const xenos::Key& vertex_key, const xenos::Host& host);

class XenosPipeline {
 public:
  // The textures and the size of memory are those of `state` for good.
  XenosPipeline(const RenderTarget& target, const xenos::Host& host, const TranslatedShader& vertex,
                const TranslatedShader& pixel, const GuestState& state, const FixedStages& fixed = {});

  // Clears the target to `background`, draws, and returns guest memory as the shaders left it.
  std::vector<uint32_t> Draw(const GuestState& state, const DrawCall& call, const Vec4& background = {});

 private:
  const RenderTarget& target_;
  XenosBindings bindings_;
  Owned<VkPipeline> pipeline_;
};

// Runs a vertex shader alone. A geometry shader copies its outputs bit for bit, before any clipping.
class VertexCapture {
 public:
  static constexpr uint32_t kPosition = 62;
  static constexpr uint32_t kMaxVertices = 64;
  using Exports = std::map<uint32_t, Vec4>;  // By export number.

  // `vertex` must come from the default host, and from a key with this interpolator mask.
  VertexCapture(const Device& device, const TranslatedShader& vertex, uint16_t interpolator_mask,
                const GuestState& state);

  // The interpolators in the mask and the position, for each vertex.
  std::vector<Exports> Run(const GuestState& state, uint32_t first_vertex, uint32_t vertex_count = 1);

 private:
  std::vector<uint32_t> numbers_;  // Of the captured exports.
  RenderTarget target_;
  Buffer captured_;
  XenosBindings bindings_;
  Owned<VkPipeline> pipeline_;
};

}  // namespace spvs::tools::gpu
