#include "gpu/compute.h"

#include <algorithm>

#include "gpu/buffer.h"
#include "gpu/timer.h"

namespace spvs::tools::gpu {
namespace {

void Copy(VkCommandBuffer commands, const Buffer& from, const Buffer& to) {
  const VkBufferCopy whole{0, 0, from.size()};
  vkCmdCopyBuffer(commands, from.get(), to.get(), 1, &whole);
}

}  // namespace

Owned<VkPipeline> CreateComputePipeline(const Device& device, std::span<const uint32_t> words,
                                        const Layout& layout, const char* entry_point,
                                        VkPipelineShaderStageCreateFlags stage_flags) {
  const auto shader = device.CreateShader(words);
  const VkComputePipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .flags = StatisticsFlags(device),
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .flags = stage_flags,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = shader.get(),
                .pName = entry_point},
      .layout = layout.get()};
  VkPipeline pipeline{};
  Check(vkCreateComputePipelines(device.get(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
        "vkCreateComputePipelines");
  return device.Adopt(pipeline, vkDestroyPipeline);
}

ComputeProgram::ComputeProgram(const Device& device, std::span<const uint32_t> words,
                               VkPipelineShaderStageCreateFlags stage_flags)
    : device_(&device),
      layout_(device, {{{0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT}}}) {
  const double start = ProcessCpuMs();
  pipeline_ = CreateComputePipeline(device, words, layout_, "main", stage_flags);
  compile_ms_ = ProcessCpuMs() - start;
}

std::vector<Statistic> ComputeProgram::Statistics() const {
  return ReadStatistics(*device_, pipeline_.get(), VK_SHADER_STAGE_COMPUTE_BIT);
}

double ComputeProgram::Run(std::span<uint32_t> cells, uint32_t workgroups) const {
  // The shader works in the device's own memory, so that the bus stays out of its timing.
  const Buffer staging(*device_, cells.size_bytes(), 0);
  const Buffer storage(*device_, cells.size_bytes(), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, Memory::kDevice);
  std::ranges::copy(cells, staging.data<uint32_t>().begin());

  const auto descriptors = layout_.AllocateSets();
  storage.BindAsStorage(*device_, descriptors.sets[0], 0);

  const DeviceTimer timer(*device_);
  device_->Submit([&](VkCommandBuffer commands) {
    Copy(commands, staging, storage);
    FullBarrier(commands);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_.get());
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_.get(), 0, 1,
                            descriptors.sets.data(), 0, nullptr);
    timer.Start(commands);
    vkCmdDispatch(commands, workgroups, 1, 1);
    timer.Stop(commands);
    FullBarrier(commands);
    Copy(commands, storage, staging);
  });
  std::ranges::copy(staging.data<uint32_t>(), cells.begin());
  return timer.ElapsedMs();
}

}  // namespace spvs::tools::gpu
