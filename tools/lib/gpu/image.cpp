#include "gpu/image.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <ranges>

#include "gpu/buffer.h"

namespace spvs::tools::gpu {
namespace {

VkImageType ImageType(VkImageViewType view) {
  if (view == VK_IMAGE_VIEW_TYPE_1D || view == VK_IMAGE_VIEW_TYPE_1D_ARRAY) return VK_IMAGE_TYPE_1D;
  return view == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
}

}  // namespace

VkExtent3D ImageShape::Extent(uint32_t level) const {
  return {std::max(width >> level, 1u), std::max(height >> level, 1u), std::max(depth >> level, 1u)};
}

Image::Image(const Device& device, const ImageShape& shape, VkImageUsageFlags usage)
    : device_(&device), shape_(shape) {
  const bool is_depth = usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  const VkFormat format = is_depth ? kDepthFormat : ColorFormat(shape.channels);
  aspect_ = is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  image_ =
      device.Create(vkCreateImage, vkDestroyImage,
                    {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                     .flags = shape.type == VK_IMAGE_VIEW_TYPE_CUBE
                                  ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT}
                                  : 0,
                     .imageType = ImageType(shape.type),
                     .format = format,
                     .extent = shape.Extent(0),
                     .mipLevels = shape.levels,
                     .arrayLayers = shape.layers,
                     .samples = shape.samples,
                     .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device.get(), get(), &needs);
  memory_ = device.Allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  Check(vkBindImageMemory(device.get(), get(), memory_.get(), 0), "vkBindImageMemory");

  const VkImageSubresourceRange all{aspect_, 0, shape.levels, 0, shape.layers};
  view_ = device.Create(vkCreateImageView, vkDestroyImageView,
                        {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                         .image = get(),
                         .viewType = shape.type,
                         .format = format,
                         .subresourceRange = all});
  device.Submit([&](VkCommandBuffer commands) {
    const VkImageMemoryBarrier to_general{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
                                          .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .image = get(),
                                          .subresourceRange = all};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0,
                         0, nullptr, 0, nullptr, 1, &to_general);
  });
}

size_t Image::TexelBytes() const { return shape_.channels == Channels::kBytes ? 4 : sizeof(Vec4); }

VkBufferImageCopy Image::WholeLevel(uint32_t level, size_t buffer_offset) const {
  return {.bufferOffset = buffer_offset,
          .imageSubresource = {aspect_, level, 0, shape_.layers},
          .imageExtent = shape_.Extent(level)};
}

void Image::Upload(std::span<const Vec4> texels) const {
  std::vector<VkBufferImageCopy> copies;
  size_t count = 0;
  for (uint32_t level = 0; level < shape_.levels; ++level) {
    copies.push_back(WholeLevel(level, count * TexelBytes()));
    const VkExtent3D extent = shape_.Extent(level);
    count += size_t{extent.width} * extent.height * extent.depth * shape_.layers;
  }
  if (count != texels.size()) throw std::invalid_argument("the texels do not fit the image");

  const Buffer staging(*device_, count * TexelBytes(), 0);
  if (shape_.channels == Channels::kBytes) {
    std::ranges::transform(texels | std::views::join, staging.data<uint8_t>().begin(), [](float channel) {
      return static_cast<uint8_t>(std::lround(std::clamp(channel, 0.0F, 1.0F) * 255));
    });
  } else {
    std::ranges::copy(texels, staging.data<Vec4>().begin());
  }
  device_->Submit([&](VkCommandBuffer commands) {
    vkCmdCopyBufferToImage(commands, staging.get(), get(), VK_IMAGE_LAYOUT_GENERAL, shape_.levels,
                           copies.data());
  });
}

void Image::DownloadTo(std::span<std::byte> bytes) const {
  const Buffer staging(*device_, bytes.size(), 0);
  const VkBufferImageCopy copy = WholeLevel(0, 0);
  device_->Submit([&](VkCommandBuffer commands) {
    vkCmdCopyImageToBuffer(commands, get(), VK_IMAGE_LAYOUT_GENERAL, staging.get(), 1, &copy);
  });
  std::ranges::copy(staging.data(), bytes.begin());
  if (shape_.channels == Channels::kFloats) return;
  // The image's bytes fill the first quarter, so they are widened from the last one down.
  for (size_t i = bytes.size() / sizeof(float); i-- > 0;) {
    const float channel = static_cast<float>(bytes[i]) / 255.0F;
    std::memcpy(&bytes[i * sizeof channel], &channel, sizeof channel);
  }
}

}  // namespace spvs::tools::gpu
