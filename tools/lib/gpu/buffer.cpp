#include "gpu/buffer.h"

#include <cstring>

namespace spvs::tools::gpu {

Buffer::Buffer(const Device& device, size_t bytes, VkBufferUsageFlags usage, Memory memory) : size_(bytes) {
  buffer_ =
      device.Create(vkCreateBuffer, vkDestroyBuffer,
                    {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                     .size = bytes,
                     .usage = usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT});
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device.get(), get(), &needs);
  constexpr VkMemoryPropertyFlags kMappable =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  constexpr VkMemoryPropertyFlags kLocal = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  memory_ = device.Allocate(needs, memory == Memory::kHost ? kMappable : kLocal,
                            usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
  Check(vkBindBufferMemory(device.get(), get(), memory_.get(), 0), "vkBindBufferMemory");
  if (memory == Memory::kDevice) return;
  Check(vkMapMemory(device.get(), memory_.get(), 0, VK_WHOLE_SIZE, 0, &mapped_), "vkMapMemory");
  std::memset(mapped_, 0, bytes);
}

void Buffer::BindAsStorage(const Device& device, VkDescriptorSet set, uint32_t binding) const {
  const VkDescriptorBufferInfo range{get(), 0, VK_WHOLE_SIZE};
  const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = set,
                                   .dstBinding = binding,
                                   .descriptorCount = 1,
                                   .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                   .pBufferInfo = &range};
  vkUpdateDescriptorSets(device.get(), 1, &write, 0, nullptr);
}

}  // namespace spvs::tools::gpu
