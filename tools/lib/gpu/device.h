// One Vulkan device with one queue, for tests, benchmarks and the fuzzer.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "gpu/handle.h"
#include "gpu/shader_features.h"

namespace spvs::tools::gpu {

struct DeviceOptions {
  // The device's index, or part of its name in any case. Empty picks the first.
  std::string device;
  // A driver's JSON manifest, which then hides all other drivers from this process. Empty leaves the choice
  // to the loader.
  std::string driver_manifest;
  // The JSON manifest of Khronos's validation layer, to enable it. Its errors and warnings go to `complain`.
  std::string validation_manifest;
  void (*complain)(const char* message) = nullptr;
  // To enable with all their features, where the device has them, beside the usual ones.
  std::vector<Extension> extensions;
  bool robust_buffers = false;
  bool listings = false;  // Pipelines keep the driver's listings of their code.
};

struct DeviceInfo {
  std::string name;
  std::string driver;
  std::string driver_version;
  uint32_t api_version = 0;
  uint32_t vendor_id = 0;
  uint32_t device_id = 0;
  std::string uuid;
  bool hardware = false;  // It is not a CPU, so a shader can hang it or reset it.
  bool is_lavapipe = false;
  bool compile_only = false;  // No hardware is behind it: RADV with RADV_FORCE_FAMILY.
  bool graphics = false;
  bool statistics = false;
  bool maximal_reconvergence = false;
  bool quad_control = false;
  bool barycentrics = false;
  uint32_t ballot_lanes = 0;  // The subgroup size, or 0 if compute shaders have no ballots.
};

// Enables every shader feature that the device has, but by default not robust access. Turns the drivers'
// shader caches off for this process, so that each compile is a real one.
class Device {
 public:
  // Throws std::runtime_error, listing the devices, if none with Vulkan 1.1 matches.
  explicit Device(const DeviceOptions& options = {});

  VkDevice get() const { return device_.get(); }
  VkPhysicalDevice physical() const { return physical_; }
  const DeviceInfo& info() const { return info_; }
  const VkPhysicalDeviceProperties& properties() const { return properties_; }
  bool has_timestamps() const { return has_timestamps_; }
  bool keeps_listings() const { return keeps_listings_; }

  // For example `device.Create(vkCreateSampler, vkDestroySampler, info)`.
  template <typename Info, typename Handle>
  Owned<Handle> Create(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                       void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
                       const std::type_identity_t<Info>& info) const {
    Handle handle{};
    Check(create(get(), &info, nullptr, &handle), "creating a Vulkan object");
    return Adopt(handle, destroy);
  }

  template <typename Handle>
  Owned<Handle> Adopt(Handle handle, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) const {
    return {handle, [device = get(), destroy](Handle owned) { destroy(device, owned, nullptr); }};
  }

  Owned<VkDeviceMemory> Allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags,
                                 bool addressable = false) const;
  Owned<VkShaderModule> CreateShader(std::span<const uint32_t> words) const;

  // Records commands, runs them and waits. What they write is then visible to the host.
  void Submit(const std::function<void(VkCommandBuffer)>& record) const;

 private:
  void CreateDevice(const DeviceOptions& options);

  Owned<VkInstance> instance_;
  Owned<VkDebugUtilsMessengerEXT> messenger_;
  VkPhysicalDevice physical_ = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties_{};
  DeviceInfo info_;
  uint32_t queue_family_ = 0;
  bool has_timestamps_ = false;
  bool keeps_listings_ = false;
  Owned<VkDevice> device_;
};

// Makes all earlier writes visible to all later commands and to the host.
void FullBarrier(VkCommandBuffer commands);

}  // namespace spvs::tools::gpu
