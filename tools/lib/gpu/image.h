#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "gpu/device.h"

namespace spvs::tools::gpu {

using Vec4 = std::array<float, 4>;

// How a colour image keeps its four channels. The host sees floats either way.
enum class Channels : uint8_t { kFloats, kBytes };

constexpr VkFormat ColorFormat(Channels channels) {
  return channels == Channels::kBytes ? VK_FORMAT_R8G8B8A8_UNORM : VK_FORMAT_R32G32B32A32_SFLOAT;
}

struct ImageShape {
  VkImageViewType type = VK_IMAGE_VIEW_TYPE_2D;
  uint32_t width = 1;
  uint32_t height = 1;
  uint32_t depth = 1;
  uint32_t layers = 1;  // Six for a cube.
  uint32_t levels = 1;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  Channels channels = Channels::kFloats;

  VkExtent3D Extent(uint32_t level) const;
};

// An image and a view of all of it. It stays in the general layout, and can be copied from and to.
class Image {
 public:
  static constexpr VkFormat kColorFormat = ColorFormat(Channels::kFloats);
  static constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;

  // A depth image if `usage` makes it a depth attachment, otherwise one of four channels.
  Image(const Device& device, const ImageShape& shape, VkImageUsageFlags usage);

  VkImage get() const { return image_.get(); }
  VkImageView view() const { return view_.get(); }

  // `texels` runs through x, then y, then z or layer, then level.
  void Upload(std::span<const Vec4> texels) const;

  // The first level in the same order. T is Vec4, or float for a depth image.
  template <typename T>
  std::vector<T> Download() const {
    std::vector<T> texels(size_t{shape_.width} * shape_.height * shape_.depth * shape_.layers);
    DownloadTo(std::as_writable_bytes(std::span(texels)));
    return texels;
  }

 private:
  void DownloadTo(std::span<std::byte> bytes) const;
  size_t TexelBytes() const;
  VkBufferImageCopy WholeLevel(uint32_t level, size_t buffer_offset) const;

  const Device* device_;
  ImageShape shape_;
  VkImageAspectFlags aspect_;
  Owned<VkDeviceMemory> memory_;
  Owned<VkImage> image_;
  Owned<VkImageView> view_;
};

}  // namespace spvs::tools::gpu
