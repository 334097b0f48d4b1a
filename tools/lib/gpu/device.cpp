#include "gpu/device.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "gpu/shader_features.h"

namespace spvs::tools::gpu {
namespace {

std::string ResultName(VkResult result) {
  switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
      return "out of host memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
      return "out of device memory";
    case VK_ERROR_INITIALIZATION_FAILED:
      return "initialization failed";
    case VK_ERROR_DEVICE_LOST:
      return "device lost";
    case VK_ERROR_LAYER_NOT_PRESENT:
      return "the validation layer could not be loaded";
    case VK_ERROR_INCOMPATIBLE_DRIVER:
      return "no usable driver was found";
    default:
      return fmt::format("VkResult {}", static_cast<int>(result));
  }
}

Owned<VkInstance> CreateInstance(const DeviceOptions& options) {
  const std::string& driver_manifest = options.driver_manifest;
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  const char* const radv_flags = std::getenv("RADV_DEBUG");  // RADV keeps a cache in memory too.
  setenv("RADV_DEBUG", fmt::format("nocache,{}", radv_flags ? radv_flags : "").c_str(), 1);
  setenv("__GL_SHADER_DISK_CACHE", "0", 1);
  if (!driver_manifest.empty()) {
    setenv("VK_DRIVER_FILES", driver_manifest.c_str(), 1);
    setenv("VK_ICD_FILENAMES", driver_manifest.c_str(), 1);  // The name that older loaders know.
  }
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pApplicationName = "spv-structurize",
                                      .apiVersion = VK_API_VERSION_1_3};
  const bool validates = !options.validation_manifest.empty();
  if (validates) setenv("VK_LAYER_PATH", options.validation_manifest.c_str(), 1);
  const char* const layer = "VK_LAYER_KHRONOS_validation";
  const char* const extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application,
                                  .enabledLayerCount = validates,
                                  .ppEnabledLayerNames = &layer,
                                  .enabledExtensionCount = validates,
                                  .ppEnabledExtensionNames = &extension};
  VkInstance instance{};
  Check(vkCreateInstance(&info, nullptr, &instance), "starting Vulkan");
  return {instance, [](VkInstance owned) { vkDestroyInstance(owned, nullptr); }};
}

VKAPI_ATTR VkBool32 VKAPI_CALL PassOnMessage(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                             VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                             const VkDebugUtilsMessengerCallbackDataEXT* data,
                                             void* complain) {
  reinterpret_cast<decltype(DeviceOptions::complain)>(complain)(data->pMessage);
  return VK_FALSE;
}

// Advice on performance is left out, since a vertex shader may well output what no pixel shader reads.
Owned<VkDebugUtilsMessengerEXT> CreateMessenger(VkInstance instance, const DeviceOptions& options) {
  if (options.validation_manifest.empty() || !options.complain) return {};
  const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
      vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
  const auto destroy = reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
      vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"));
  const VkDebugUtilsMessengerCreateInfoEXT info{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity =
          VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .pfnUserCallback = PassOnMessage,
      .pUserData = reinterpret_cast<void*>(options.complain)};
  VkDebugUtilsMessengerEXT messenger{};
  Check(create(instance, &info, nullptr, &messenger), "vkCreateDebugUtilsMessengerEXT");
  return {messenger, [=](VkDebugUtilsMessengerEXT owned) { destroy(instance, owned, nullptr); }};
}

bool Matches(std::string_view wanted, size_t index, std::string_view name) {
  if (wanted.empty()) return true;
  // Short numbers are indices; longer ones, such as 4090, are parts of names.
  if (wanted.size() <= 2 && wanted.find_first_not_of("0123456789") == std::string_view::npos)
    return wanted == std::to_string(index);
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  return !std::ranges::search(name, wanted, {}, lower, lower).empty();
}

VkPhysicalDevice ChooseDevice(VkInstance instance, const std::string& wanted) {
  const auto devices = Enumerate(VkPhysicalDevice{}, vkEnumeratePhysicalDevices, instance);
  if (devices.empty()) throw std::runtime_error("there is no Vulkan device");
  std::string listing;
  for (size_t i = 0; i < devices.size(); ++i) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(devices[i], &properties);
    const bool usable = properties.apiVersion >= VK_API_VERSION_1_1;
    if (usable && Matches(wanted, i, properties.deviceName)) return devices[i];
    listing += fmt::format("\n  {}: {}{}", i, properties.deviceName, usable ? "" : " (lacks Vulkan 1.1)");
  }
  throw std::runtime_error(fmt::format("no Vulkan device matches '{}'. The devices are:{}", wanted, listing));
}

DeviceInfo Describe(VkPhysicalDevice device, uint32_t api_version) {
  VkPhysicalDeviceDriverProperties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
  VkPhysicalDeviceSubgroupProperties subgroup{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
  if (api_version >= VK_API_VERSION_1_2) subgroup.pNext = &driver;
  VkPhysicalDeviceIDProperties ids{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES, &subgroup};
  VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &ids};
  vkGetPhysicalDeviceProperties2(device, &all);
  const bool has_ballots = (subgroup.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT) &&
                           (subgroup.supportedOperations & VK_SUBGROUP_FEATURE_BALLOT_BIT);
  return {
      .name = all.properties.deviceName,
      .driver = driver.driverName,
      .driver_version = *driver.driverInfo ? driver.driverInfo : std::to_string(all.properties.driverVersion),
      .api_version = api_version,
      .vendor_id = all.properties.vendorID,
      .device_id = all.properties.deviceID,
      .uuid = fmt::format("{:02x}", fmt::join(ids.deviceUUID, "")),
      .hardware = all.properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU,
      .is_lavapipe = driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE,
      .compile_only = driver.driverID == VK_DRIVER_ID_MESA_RADV && std::getenv("RADV_FORCE_FAMILY"),
      .ballot_lanes = has_ballots ? subgroup.subgroupSize : 0,
  };
}

uint32_t ChooseQueueFamily(const std::vector<VkQueueFamilyProperties>& families) {
  for (const VkQueueFlags wanted : {VK_QUEUE_COMPUTE_BIT | VK_QUEUE_GRAPHICS_BIT, +VK_QUEUE_COMPUTE_BIT}) {
    for (uint32_t i = 0; i < families.size(); ++i) {
      if ((families[i].queueFlags & wanted) == wanted) return i;
    }
  }
  throw std::runtime_error("the Vulkan device has no compute queue");
}

}  // namespace

VulkanError::VulkanError(std::string_view call, VkResult result)
    : std::runtime_error(fmt::format("{}: {}", call, ResultName(result))), result_(result) {}

Device::Device(const DeviceOptions& options)
    : instance_(CreateInstance(options)),
      messenger_(CreateMessenger(instance_.get(), options)),
      physical_(ChooseDevice(instance_.get(), options.device)) {
  vkGetPhysicalDeviceProperties(physical_, &properties_);
  info_ = Describe(physical_, properties_.apiVersion);

  const auto families =
      Enumerate(VkQueueFamilyProperties{}, vkGetPhysicalDeviceQueueFamilyProperties, physical_);
  queue_family_ = ChooseQueueFamily(families);
  info_.graphics = families[queue_family_].queueFlags & VK_QUEUE_GRAPHICS_BIT;
  has_timestamps_ = families[queue_family_].timestampValidBits != 0;
  keeps_listings_ = options.listings;
  CreateDevice(options);
}

void Device::CreateDevice(const DeviceOptions& options) {
  const ShaderFeatures features(physical_, info_.api_version, options.extensions, options.robust_buffers);
  info_.statistics = features.Has(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME);
  info_.maximal_reconvergence = features.Has(kMaximalReconvergenceExtension);
  info_.quad_control = features.Has(kQuadControlExtension);
  info_.barycentrics = features.Has(VK_KHR_FRAGMENT_SHADER_BARYCENTRIC_EXTENSION_NAME);

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = queue_family_,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = features.chain(),
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = static_cast<uint32_t>(features.extensions().size()),
                                .ppEnabledExtensionNames = features.extensions().data()};
  VkDevice device{};
  Check(vkCreateDevice(physical_, &info, nullptr, &device), "vkCreateDevice");
  device_ = {device, [](VkDevice owned) { vkDestroyDevice(owned, nullptr); }};
}

Owned<VkDeviceMemory> Device::Allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags,
                                       bool addressable) const {
  const VkMemoryAllocateFlagsInfo address{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
                                          VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical_, &memory);
  for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    if ((needs.memoryTypeBits >> type & 1) && (memory.memoryTypes[type].propertyFlags & flags) == flags) {
      return Create(
          vkAllocateMemory, vkFreeMemory,
          {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, addressable ? &address : nullptr, needs.size, type});
    }
  }
  throw std::runtime_error("the Vulkan device has no suitable memory type");
}

Owned<VkShaderModule> Device::CreateShader(std::span<const uint32_t> words) const {
  return Create(vkCreateShaderModule, vkDestroyShaderModule,
                {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                 .codeSize = words.size_bytes(),
                 .pCode = words.data()});
}

void Device::Submit(const std::function<void(VkCommandBuffer)>& record) const {
  if (info_.compile_only) throw std::runtime_error(info_.name + " compiles shaders, but cannot run them");
  const auto pool =
      Create(vkCreateCommandPool, vkDestroyCommandPool,
             {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = queue_family_});
  const VkCommandBufferAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                               .commandPool = pool.get(),
                                               .commandBufferCount = 1};
  VkCommandBuffer commands{};
  Check(vkAllocateCommandBuffers(get(), &allocation, &commands), "vkAllocateCommandBuffers");

  const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  Check(vkBeginCommandBuffer(commands, &begin), "vkBeginCommandBuffer");
  record(commands);
  FullBarrier(commands);
  Check(vkEndCommandBuffer(commands), "vkEndCommandBuffer");

  VkQueue queue{};
  vkGetDeviceQueue(get(), queue_family_, 0, &queue);
  const VkSubmitInfo submit{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
  Check(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE), "vkQueueSubmit");
  Check(vkQueueWaitIdle(queue), "vkQueueWaitIdle");
}

void FullBarrier(VkCommandBuffer commands) {
  const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                                VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0,
                       nullptr, 0, nullptr);
}

}  // namespace spvs::tools::gpu
