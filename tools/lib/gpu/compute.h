#pragma once

#include <span>
#include <vector>

#include "gpu/pipeline.h"

namespace spvs::tools::gpu {

Owned<VkPipeline> CreateComputePipeline(const Device& device, std::span<const uint32_t> words,
                                        const Layout& layout, const char* entry_point = "main",
                                        VkPipelineShaderStageCreateFlags stage_flags = 0);

// A compute shader "main" that works in place on one storage buffer, at set 0 and binding 0.
class ComputeProgram {
 public:
  ComputeProgram(const Device& device, std::span<const uint32_t> words,
                 VkPipelineShaderStageCreateFlags stage_flags = 0);

  // CPU time of creating the pipeline. Lavapipe generates code later, in the first Run.
  double compile_ms() const { return compile_ms_; }
  std::vector<Statistic> Statistics() const;

  // Runs `workgroups` along x with `cells` as the buffer. Returns the dispatch's time on the device's clock
  // in milliseconds, or 0 if it has no clock.
  double Run(std::span<uint32_t> cells, uint32_t workgroups) const;

 private:
  const Device* device_;
  Layout layout_;
  Owned<VkPipeline> pipeline_;
  double compile_ms_ = 0;
};

}  // namespace spvs::tools::gpu
