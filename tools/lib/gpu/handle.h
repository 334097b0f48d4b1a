// Vulkan results as exceptions, and Vulkan objects as values.
#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <type_traits>
#include <vector>

namespace spvs::tools::gpu {

class VulkanError : public std::runtime_error {
 public:
  VulkanError(std::string_view call, VkResult result);
  VkResult result() const { return result_; }

 private:
  VkResult result_;
};

inline void Check(VkResult result, std::string_view call) {
  if (result < VK_SUCCESS) throw VulkanError(call, result);
}

// Owns a Vulkan object. Its parent must outlive it.
template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, std::function<void(Handle)>>;

// Runs Vulkan's count-then-fill protocol. `blank` presets the elements' sType.
template <typename T, typename Query, typename... Args>
std::vector<T> Enumerate(const T& blank, Query query, Args... args) {
  uint32_t count = 0;
  query(args..., &count, nullptr);
  std::vector<T> items(count, blank);
  query(args..., &count, items.data());
  items.resize(count);
  return items;
}

}  // namespace spvs::tools::gpu
