#include "driver-fuzz/any_pipeline.h"

#include "driver-fuzz/partner.h"
#include "gpu/compute.h"
#include "gpu/graphics.h"
#include "io/failure.h"

namespace spvs::tools::fuzz {
namespace {

VkFormat FormatOf(const Slot& slot) {
  // By Slot::Kind.
  constexpr VkFormat kFour32[] = {VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_R32G32B32A32_SINT,
                                  VK_FORMAT_R32G32B32A32_UINT};
  constexpr VkFormat kTwo64[] = {VK_FORMAT_R64G64_SFLOAT, VK_FORMAT_R64G64_SINT, VK_FORMAT_R64G64_UINT};
  constexpr VkFormat kFour64[] = {VK_FORMAT_R64G64B64A64_SFLOAT, VK_FORMAT_R64G64B64A64_SINT,
                                  VK_FORMAT_R64G64B64A64_UINT};
  return (slot.bits < 64 ? kFour32 : slot.count <= 2 ? kTwo64 : kFour64)[static_cast<size_t>(slot.kind)];
}

// One subpass, with an attachment for each slot and one for depth.
class RenderPass {
 public:
  RenderPass(const gpu::Device& device, const std::vector<Slot>& colors, const std::vector<Slot>& inputs) {
    const std::vector<VkAttachmentReference> color_references = Attach(colors);
    const std::vector<VkAttachmentReference> input_references = Attach(inputs);
    const VkAttachmentReference depth = Attach(gpu::Image::kDepthFormat);
    shape_.color_count = static_cast<uint32_t>(color_references.size());
    const VkSubpassDescription subpass{.inputAttachmentCount = static_cast<uint32_t>(input_references.size()),
                                       .pInputAttachments = input_references.data(),
                                       .colorAttachmentCount = shape_.color_count,
                                       .pColorAttachments = color_references.data(),
                                       .pDepthStencilAttachment = &depth};
    pass_ = device.Create(vkCreateRenderPass, vkDestroyRenderPass,
                          {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                           .attachmentCount = static_cast<uint32_t>(attachments_.size()),
                           .pAttachments = attachments_.data(),
                           .subpassCount = 1,
                           .pSubpasses = &subpass});
  }

  VkRenderPass get() const { return pass_.get(); }
  const gpu::TargetShape& shape() const { return shape_; }

 private:
  VkAttachmentReference Attach(VkFormat format) {
    attachments_.push_back({.format = format,
                            .samples = VK_SAMPLE_COUNT_1_BIT,
                            .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                            .finalLayout = VK_IMAGE_LAYOUT_GENERAL});
    return {static_cast<uint32_t>(attachments_.size() - 1), VK_IMAGE_LAYOUT_GENERAL};
  }

  std::vector<VkAttachmentReference> Attach(const std::vector<Slot>& slots) {
    std::vector<VkAttachmentReference> references;
    for (const Slot& slot : slots) {
      references.resize(std::max<size_t>(references.size(), slot.location + 1), {VK_ATTACHMENT_UNUSED});
      references[slot.location] = Attach(FormatOf(slot));
    }
    return references;
  }

  std::vector<VkAttachmentDescription> attachments_;
  gpu::TargetShape shape_;
  gpu::Owned<VkRenderPass> pass_;
};

template <typename Create>
Reply Measure(const gpu::Device& device, VkShaderStageFlagBits stage, Create create) {
  const double start = gpu::ProcessCpuMs();
  const gpu::Owned<VkPipeline> pipeline = create();
  return {.compile_ms = gpu::ProcessCpuMs() - start,
          .statistics = ReadStatistics(device, pipeline.get(), stage),
          .listings = ReadListings(device, pipeline.get(), stage)};
}

Reply CompileGraphics(const gpu::Device& device, const Needs& needs, const gpu::Layout& layout) {
  if (!device.info().graphics) throw Failure("{} cannot draw", device.info().name);
  const bool is_vertex = needs.stage == VK_SHADER_STAGE_VERTEX_BIT;
  const std::vector<uint32_t> partner =
      is_vertex ? FragmentShaderReading(needs.outputs) : VertexShaderWriting(needs.inputs);
  gpu::GraphicsStages stages{.vertex = needs.module, .fragment = partner};
  if (is_vertex) {
    stages.vertex_entry_point = needs.entry_point.c_str();
    for (const Slot& slot : needs.inputs) {
      const bool is_new = stages.attribute_formats.emplace(slot.location, FormatOf(slot)).second;
      if (is_new) stages.attribute_locations.push_back(slot.location);
    }
  } else {
    stages = {.vertex = partner, .fragment = needs.module, .fragment_entry_point = needs.entry_point.c_str()};
  }
  const RenderPass pass(device, is_vertex ? std::vector<Slot>(1) : needs.outputs, needs.input_attachments);
  return Measure(device, needs.stage,
                 [&] { return CreateGraphicsPipeline(device, stages, layout, pass.shape(), pass.get()); });
}

}  // namespace

Reply CompileAnyModule(const gpu::Device& device, std::span<const uint32_t> module,
                       const std::string& entry_point) {
  const Needs needs = Reflect(module, entry_point);
  const VkPhysicalDeviceLimits& limits = device.properties().limits;
  if (needs.sets.size() > limits.maxBoundDescriptorSets) {
    throw Failure("the module needs {} descriptor sets, and the device has {}", needs.sets.size(),
                  limits.maxBoundDescriptorSets);
  }
  const gpu::Layout layout(device, needs.sets, needs.push_constants ? limits.maxPushConstantsSize : 0);
  if (needs.stage != VK_SHADER_STAGE_COMPUTE_BIT) return CompileGraphics(device, needs, layout);
  return Measure(device, needs.stage, [&] {
    return CreateComputePipeline(device, needs.module, layout, needs.entry_point.c_str());
  });
}

}  // namespace spvs::tools::fuzz
