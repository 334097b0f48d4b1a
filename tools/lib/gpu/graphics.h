// Drawing without a window.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "gpu/image.h"
#include "gpu/pipeline.h"
#include "gpu/timer.h"

namespace spvs::tools::gpu {

struct TargetShape {
  uint32_t width = 1;
  uint32_t height = 1;
  uint32_t color_count = 1;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  Channels channels = Channels::kFloats;
};

// Colour images and a depth image, with the render pass that draws to them.
class RenderTarget {
 public:
  RenderTarget(const Device& device, const TargetShape& shape);

  const Device& device() const { return *device_; }
  const TargetShape& shape() const { return shape_; }
  VkRenderPass render_pass() const { return render_pass_.get(); }

  // Clears the colours to `background` and depth to 1, runs the commands in the render pass, and waits.
  // The timer, if there is one, times the whole pass.
  void Render(const Vec4& background, const std::function<void(VkCommandBuffer)>& record,
              const DeviceTimer* timer = nullptr) const;

  // Row by row from the top. Samples are averaged.
  std::vector<Vec4> ReadColor(uint32_t index = 0) const;
  // Only for a target with one sample a pixel.
  std::vector<float> ReadDepth() const { return images_.back().Download<float>(); }

 private:
  void CreateRenderPass();

  const Device* device_;
  TargetShape shape_;
  std::vector<Image> images_;  // Depth is last.
  Owned<VkRenderPass> render_pass_;
  Owned<VkFramebuffer> framebuffer_;
};

// Depth is always written, nothing is blended, and clockwise triangles face the front.
struct Rasterization {
  VkPolygonMode polygon_mode = VK_POLYGON_MODE_FILL;
  VkCullModeFlags cull_mode = VK_CULL_MODE_NONE;
  VkCompareOp depth_test = VK_COMPARE_OP_ALWAYS;
  bool sample_shading = false;
};

inline constexpr uint32_t kRestartIndex = 0xFFFFFFFF;  // It ends a triangle strip.

struct GraphicsStages {
  std::span<const uint32_t> vertex;
  std::span<const uint32_t> control;  // These two are for VK_PRIMITIVE_TOPOLOGY_PATCH_LIST.
  std::span<const uint32_t> evaluation;
  std::span<const uint32_t> geometry;  // Optional.
  std::span<const uint32_t> fragment;  // Without one, nothing is rasterized.
  VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  uint32_t patch_control_points = 0;
  Rasterization rasterization;
  // The location of each Vec4 of a vertex in vertex buffer 0.
  std::vector<uint32_t> attribute_locations;
  std::map<uint32_t, VkFormat> attribute_formats;  // By location, for those that are not four floats.
  const char* vertex_entry_point = "main";
  const char* fragment_entry_point = "main";
};

Owned<VkPipeline> CreateGraphicsPipeline(const Device& device, const GraphicsStages& stages,
                                         const Layout& layout, const TargetShape& shape, VkRenderPass pass);

inline Owned<VkPipeline> CreateGraphicsPipeline(const Device& device, const GraphicsStages& stages,
                                                const Layout& layout, const RenderTarget& target) {
  return CreateGraphicsPipeline(device, stages, layout, target.shape(), target.render_pass());
}

}  // namespace spvs::tools::gpu
