#include "gpu/graphics.h"

#include <tuple>

namespace spvs::tools::gpu {
namespace {

class ShaderStages {
 public:
  ShaderStages(const Device& device, const GraphicsStages& stages) {
    for (const auto& [stage, words, name] :
         {std::tuple{VK_SHADER_STAGE_VERTEX_BIT, stages.vertex, stages.vertex_entry_point},
          std::tuple{VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, stages.control, "main"},
          std::tuple{VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, stages.evaluation, "main"},
          std::tuple{VK_SHADER_STAGE_GEOMETRY_BIT, stages.geometry, "main"},
          std::tuple{VK_SHADER_STAGE_FRAGMENT_BIT, stages.fragment, stages.fragment_entry_point}}) {
      if (words.empty()) continue;
      modules_.push_back(device.CreateShader(words));
      infos_.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                        .stage = stage,
                        .module = modules_.back().get(),
                        .pName = name});
    }
  }

  uint32_t size() const { return static_cast<uint32_t>(infos_.size()); }
  const VkPipelineShaderStageCreateInfo* data() const { return infos_.data(); }

 private:
  std::vector<Owned<VkShaderModule>> modules_;
  std::vector<VkPipelineShaderStageCreateInfo> infos_;
};

}  // namespace

RenderTarget::RenderTarget(const Device& device, const TargetShape& shape) : device_(&device), shape_(shape) {
  if (!device.info().graphics) throw std::runtime_error(device.info().name + " cannot draw");
  std::vector<VkImageView> views;
  for (uint32_t i = 0; i <= shape.color_count; ++i) {
    const Channels channels = i < shape.color_count ? shape.channels : Channels::kFloats;
    images_.emplace_back(
        device,
        ImageShape{
            .width = shape.width, .height = shape.height, .samples = shape.samples, .channels = channels},
        i < shape.color_count ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                              : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
    views.push_back(images_.back().view());
  }
  CreateRenderPass();
  framebuffer_ = device.Create(vkCreateFramebuffer, vkDestroyFramebuffer,
                               {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                .renderPass = render_pass(),
                                .attachmentCount = shape.color_count + 1,
                                .pAttachments = views.data(),
                                .width = shape.width,
                                .height = shape.height,
                                .layers = 1});
}

void RenderTarget::CreateRenderPass() {
  std::vector<VkAttachmentDescription> attachments;
  std::vector<VkAttachmentReference> references;
  for (uint32_t i = 0; i <= shape_.color_count; ++i) {
    attachments.push_back(
        {.format = i < shape_.color_count ? ColorFormat(shape_.channels) : Image::kDepthFormat,
         .samples = shape_.samples,
         .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
         .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
         .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
         .finalLayout = VK_IMAGE_LAYOUT_GENERAL});
    references.push_back({i, VK_IMAGE_LAYOUT_GENERAL});
  }
  const VkSubpassDescription subpass{.colorAttachmentCount = shape_.color_count,
                                     .pColorAttachments = references.data(),
                                     .pDepthStencilAttachment = &references.back()};
  render_pass_ = device_->Create(vkCreateRenderPass, vkDestroyRenderPass,
                                 {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                  .attachmentCount = shape_.color_count + 1,
                                  .pAttachments = attachments.data(),
                                  .subpassCount = 1,
                                  .pSubpasses = &subpass});
}

void RenderTarget::Render(const Vec4& background, const std::function<void(VkCommandBuffer)>& record,
                          const DeviceTimer* timer) const {
  std::vector<VkClearValue> clears(shape_.color_count,
                                   {.color = {{background[0], background[1], background[2], background[3]}}});
  clears.push_back({.depthStencil = {1, 0}});
  const VkRenderPassBeginInfo begin{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                    .renderPass = render_pass(),
                                    .framebuffer = framebuffer_.get(),
                                    .renderArea = {{0, 0}, {shape_.width, shape_.height}},
                                    .clearValueCount = shape_.color_count + 1,
                                    .pClearValues = clears.data()};
  device_->Submit([&](VkCommandBuffer commands) {
    if (timer) timer->Start(commands);
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    record(commands);
    vkCmdEndRenderPass(commands);
    if (timer) timer->Stop(commands);
  });
}

std::vector<Vec4> RenderTarget::ReadColor(uint32_t index) const {
  const Image& color = images_.at(index);
  if (shape_.samples == VK_SAMPLE_COUNT_1_BIT) return color.Download<Vec4>();
  const Image resolved(*device_,
                       {.width = shape_.width, .height = shape_.height, .channels = shape_.channels},
                       VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
  const VkImageSubresourceLayers layer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
  const VkImageResolve whole{layer, {}, layer, {}, {shape_.width, shape_.height, 1}};
  device_->Submit([&](VkCommandBuffer commands) {
    vkCmdResolveImage(commands, color.get(), VK_IMAGE_LAYOUT_GENERAL, resolved.get(), VK_IMAGE_LAYOUT_GENERAL,
                      1, &whole);
  });
  return resolved.Download<Vec4>();
}

Owned<VkPipeline> CreateGraphicsPipeline(const Device& device, const GraphicsStages& stages,
                                         const Layout& layout, const TargetShape& shape, VkRenderPass pass) {
  const ShaderStages shaders(device, stages);

  VkVertexInputBindingDescription vertex_buffer{};
  std::vector<VkVertexInputAttributeDescription> attributes;
  for (const uint32_t location : stages.attribute_locations) {
    const auto given = stages.attribute_formats.find(location);
    const VkFormat format = given == stages.attribute_formats.end() ? Image::kColorFormat : given->second;
    attributes.push_back({location, 0, format, vertex_buffer.stride});
    vertex_buffer.stride += sizeof(Vec4);
  }
  const VkPipelineVertexInputStateCreateInfo vertex_input{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = attributes.empty() ? 0u : 1u,
      .pVertexBindingDescriptions = &vertex_buffer,
      .vertexAttributeDescriptionCount = static_cast<uint32_t>(attributes.size()),
      .pVertexAttributeDescriptions = attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = stages.topology,
      .primitiveRestartEnable = stages.topology == VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
  const VkPipelineTessellationStateCreateInfo tessellation{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
      .patchControlPoints = stages.patch_control_points};

  const VkViewport viewport{0, 0, static_cast<float>(shape.width), static_cast<float>(shape.height), 0, 1};
  const VkRect2D scissor{{0, 0}, {shape.width, shape.height}};
  const VkPipelineViewportStateCreateInfo viewports{
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &scissor};
  const VkPipelineRasterizationStateCreateInfo rasterization{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .rasterizerDiscardEnable = stages.fragment.empty(),
      .polygonMode = stages.rasterization.polygon_mode,
      .cullMode = stages.rasterization.cull_mode,
      .frontFace = VK_FRONT_FACE_CLOCKWISE,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo multisample{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = shape.samples,
      .sampleShadingEnable = stages.rasterization.sample_shading,
      .minSampleShading = 1};
  const VkPipelineDepthStencilStateCreateInfo depth{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = VK_TRUE,
      .depthWriteEnable = VK_TRUE,
      .depthCompareOp = stages.rasterization.depth_test};
  const std::vector<VkPipelineColorBlendAttachmentState> colors(shape.color_count, {.colorWriteMask = 0xF});
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = shape.color_count,
      .pAttachments = colors.data()};

  const VkGraphicsPipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .flags = StatisticsFlags(device),
      .stageCount = shaders.size(),
      .pStages = shaders.data(),
      .pVertexInputState = &vertex_input,
      .pInputAssemblyState = &assembly,
      .pTessellationState = stages.control.empty() ? nullptr : &tessellation,
      .pViewportState = &viewports,
      .pRasterizationState = &rasterization,
      .pMultisampleState = &multisample,
      .pDepthStencilState = &depth,
      .pColorBlendState = &blend,
      .layout = layout.get(),
      .renderPass = pass};
  VkPipeline pipeline{};
  Check(vkCreateGraphicsPipelines(device.get(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
        "vkCreateGraphicsPipelines");
  return device.Adopt(pipeline, vkDestroyPipeline);
}

}  // namespace spvs::tools::gpu
