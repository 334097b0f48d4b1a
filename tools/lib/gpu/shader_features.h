#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/handle.h"

namespace spvs::tools::gpu {

// Debian 12's Vulkan headers predate these extensions.
inline constexpr const char* kMaximalReconvergenceExtension = "VK_KHR_shader_maximal_reconvergence";
inline constexpr const char* kQuadControlExtension = "VK_KHR_shader_quad_control";

struct Extension {
  std::string name;
  int features = 0;                  // The sType of its feature structure, if it has one.
  uint32_t core_since = UINT32_MAX;  // The version of Vulkan from which the core's features stand for it.
};

// The features and extensions of a device that shaders can depend on, in the form vkCreateDevice takes.
class ShaderFeatures {
 public:
  ShaderFeatures(VkPhysicalDevice device, uint32_t api_version, std::span<const Extension> more,
                 bool robust_buffers);
  ShaderFeatures(const ShaderFeatures&) = delete;
  ShaderFeatures& operator=(const ShaderFeatures&) = delete;

  const void* chain() const { return &core_; }
  const std::vector<const char*>& extensions() const { return extensions_; }
  bool Has(std::string_view extension) const;

 private:
  // Every extension's feature structure is a header and a few booleans. The driver's answer goes back to it
  // unread, so one layout serves all, also those that are newer than our headers.
  struct AnyFeatures {
    VkStructureType type;
    void* next;
    VkBool32 flags[32];
  };

  template <typename Features>
  void Link(Features& features, void*& next) {
    next = core_.pNext;
    core_.pNext = &features;
  }

  VkPhysicalDeviceFeatures2 core_{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  VkPhysicalDeviceVulkan11Features core11_{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES};
  VkPhysicalDeviceVulkan12Features core12_{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan13Features core13_{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  std::deque<AnyFeatures> others_;
  std::vector<const char*> extensions_;
};

}  // namespace spvs::tools::gpu
