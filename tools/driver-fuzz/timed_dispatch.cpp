#include "driver-fuzz/timed_dispatch.h"

#include <algorithm>
#include <deque>
#include <limits>
#include <numeric>
#include <ranges>

#include "gpu/buffer.h"
#include "gpu/compute.h"
#include "gpu/timer.h"
#include "io/failure.h"

namespace spvs::tools::fuzz {
namespace {

void RequireWithinLimits(const gpu::Device& device, const Dispatch& dispatch) {
  const VkPhysicalDeviceLimits& limits = device.properties().limits;
  if (!device.has_timestamps()) throw Failure("{} has no clock", device.info().name);
  if (dispatch.buffer_bytes > limits.maxStorageBufferRange) {
    throw Failure("the device's buffers have at most {} bytes", limits.maxStorageBufferRange);
  }
  for (size_t axis = 0; axis < dispatch.workgroups.size(); ++axis) {
    if (dispatch.workgroups[axis] <= limits.maxComputeWorkGroupCount[axis]) continue;
    throw Failure("the device runs at most {} workgroups along {}; see --workgroups",
                  limits.maxComputeWorkGroupCount[axis], "xyz"[axis]);
  }
}

// All the descriptors of an array get the same buffer.
void Bind(const gpu::Device& device, const gpu::Buffer& buffer, VkDescriptorSet set,
          const VkDescriptorSetLayoutBinding& binding) {
  VkDeviceSize range = buffer.size();
  if (binding.descriptorType == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER) {
    range = std::min<VkDeviceSize>(range, device.properties().limits.maxUniformBufferRange);
  }
  const std::vector<VkDescriptorBufferInfo> elements(binding.descriptorCount, {buffer.get(), 0, range});
  const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = set,
                                   .dstBinding = binding.binding,
                                   .descriptorCount = binding.descriptorCount,
                                   .descriptorType = binding.descriptorType,
                                   .pBufferInfo = elements.data()};
  vkUpdateDescriptorSets(device.get(), 1, &write, 0, nullptr);
}

}  // namespace

void RequireDispatchable(const Needs& needs) {
  if (needs.stage != VK_SHADER_STAGE_COMPUTE_BIT) throw Failure("--run takes only compute shaders");
  // Robust access does not cover those, so a made-up one would be a fault on the GPU.
  if (needs.buffer_addresses) throw Failure("--run cannot make up the addresses of buffers");
  for (const auto [set, bindings] : std::views::enumerate(needs.sets)) {
    for (const VkDescriptorSetLayoutBinding& binding : bindings) {
      const VkDescriptorType type = binding.descriptorType;
      if (type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER || type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER) continue;
      throw Failure("--run provides only storage and uniform buffers, and binding {} of set {} is neither",
                    binding.binding, set);
    }
  }
}

Reply TimeDispatch(const gpu::Device& device, const Job& job) {
  const Dispatch& dispatch = job.dispatch;
  RequireWithinLimits(device, dispatch);
  const Needs needs = Reflect(job.module, job.entry_point);
  const uint32_t push_bytes = needs.push_constants ? device.properties().limits.maxPushConstantsSize : 0;
  const gpu::Layout layout(device, needs.sets, push_bytes);
  const auto pipeline = CreateComputePipeline(device, needs.module, layout, needs.entry_point.c_str());

  const gpu::Buffer contents(device, std::max<size_t>(dispatch.buffer_bytes, push_bytes), 0);
  std::ranges::iota(contents.data<uint32_t>(), 0u);
  const auto descriptors = needs.sets.empty() ? gpu::Layout::DescriptorSets{} : layout.AllocateSets();
  std::deque<gpu::Buffer> buffers;
  for (size_t set = 0; set < needs.sets.size(); ++set) {
    for (const VkDescriptorSetLayoutBinding& binding : needs.sets[set]) {
      buffers.emplace_back(device, dispatch.buffer_bytes,
                           VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                           gpu::Memory::kDevice);
      Bind(device, buffers.back(), descriptors.sets[set], binding);
    }
  }

  const gpu::DeviceTimer timer(device);
  const auto record = [&](VkCommandBuffer commands) {
    const VkBufferCopy whole{0, 0, dispatch.buffer_bytes};
    for (const gpu::Buffer& buffer : buffers)
      vkCmdCopyBuffer(commands, contents.get(), buffer.get(), 1, &whole);
    gpu::FullBarrier(commands);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.get());
    if (!buffers.empty()) {
      vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout.get(), 0,
                              static_cast<uint32_t>(descriptors.sets.size()), descriptors.sets.data(), 0,
                              nullptr);
    }
    if (push_bytes != 0)
      vkCmdPushConstants(commands, layout.get(), VK_SHADER_STAGE_ALL, 0, push_bytes, contents.data().data());
    timer.Start(commands);
    vkCmdDispatch(commands, dispatch.workgroups[0], dispatch.workgroups[1], dispatch.workgroups[2]);
    timer.Stop(commands);
  };
  AnnounceRun();
  device.Submit(record);  // The first run pays for uploading the code, and on lavapipe for generating it.
  Reply reply{.run_ms = std::numeric_limits<double>::infinity()};
  for (uint32_t i = 0; i < dispatch.repeat; ++i) {
    device.Submit(record);
    reply.run_ms = std::min(reply.run_ms, timer.ElapsedMs());
  }
  return reply;
}

}  // namespace spvs::tools::fuzz
