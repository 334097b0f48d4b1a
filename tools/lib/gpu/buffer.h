#pragma once

#include <cstddef>
#include <span>

#include "gpu/device.h"

namespace spvs::tools::gpu {

enum class Memory { kHost, kDevice };

// A buffer with memory of its own, usable as source and target of transfers.
class Buffer {
 public:
  Buffer(const Device& device, size_t bytes, VkBufferUsageFlags usage, Memory memory = Memory::kHost);

  VkBuffer get() const { return buffer_.get(); }
  size_t size() const { return size_; }

  // The contents of a host buffer, which start as zeros. Empty for a device buffer.
  template <typename T = std::byte>
  std::span<T> data() const {
    return {static_cast<T*>(mapped_), mapped_ ? size_ / sizeof(T) : 0};
  }

  void BindAsStorage(const Device& device, VkDescriptorSet set, uint32_t binding) const;

 private:
  Owned<VkDeviceMemory> memory_;
  Owned<VkBuffer> buffer_;
  size_t size_;
  void* mapped_ = nullptr;
};

}  // namespace spvs::tools::gpu
