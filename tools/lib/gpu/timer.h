#pragma once

#include <cstdint>

#include "gpu/device.h"

namespace spvs::tools::gpu {

// Times the commands between Start and Stop.
class DeviceTimer {
 public:
  explicit DeviceTimer(const Device& device) : device_(device) {
    if (!device.has_timestamps()) return;
    queries_ = device.Create(vkCreateQueryPool, vkDestroyQueryPool,
                             {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                              .queryType = VK_QUERY_TYPE_TIMESTAMP,
                              .queryCount = 2});
  }

  void Start(VkCommandBuffer commands) const {
    if (!queries_) return;
    vkCmdResetQueryPool(commands, queries_.get(), 0, 2);
    vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries_.get(), 0);
  }

  void Stop(VkCommandBuffer commands) const {
    if (queries_) vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries_.get(), 1);
  }

  double ElapsedMs() const {
    if (!queries_) return 0;
    uint64_t ticks[2];
    Check(vkGetQueryPoolResults(device_.get(), queries_.get(), 0, 2, sizeof ticks, ticks, sizeof ticks[0],
                                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "vkGetQueryPoolResults");
    return static_cast<double>(ticks[1] - ticks[0]) * device_.properties().limits.timestampPeriod / 1e6;
  }

 private:
  const Device& device_;
  Owned<VkQueryPool> queries_;
};

}  // namespace spvs::tools::gpu
