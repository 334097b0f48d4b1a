// What compute and graphics pipelines have in common: layouts, descriptor sets and the cost of compiling.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "gpu/device.h"

namespace spvs::tools::gpu {

using SetBindings = std::vector<VkDescriptorSetLayoutBinding>;

// A pipeline layout. `sets` is indexed by set number.
class Layout {
 public:
  Layout(const Device& device, std::vector<SetBindings> sets, uint32_t push_constant_bytes = 0);

  VkPipelineLayout get() const { return layout_.get(); }

  struct DescriptorSets {
    Owned<VkDescriptorPool> pool;
    std::vector<VkDescriptorSet> sets;
  };
  // One unwritten descriptor set for each of the layout's, which must have a binding.
  DescriptorSets AllocateSets() const;

 private:
  const Device* device_;
  std::vector<SetBindings> bindings_;
  std::vector<Owned<VkDescriptorSetLayout>> set_layouts_;
  Owned<VkPipelineLayout> layout_;
};

// One figure that a driver reports about compiled code, such as "VGPRs".
struct Statistic {
  std::string name;
  double value = 0;
};

// The flags that a pipeline needs for ReadStatistics.
VkPipelineCreateFlags StatisticsFlags(const Device& device);

// The driver's figures for one stage of a pipeline. Empty if the driver gives none.
std::vector<Statistic> ReadStatistics(const Device& device, VkPipeline pipeline, VkShaderStageFlagBits stage);

// The driver's text for one step of compiling, such as "NIR" or "Assembly".
struct Listing {
  std::string name;
  std::string text;
};

// Empty unless the driver gives some and the device was opened with DeviceOptions::listings.
std::vector<Listing> ReadListings(const Device& device, VkPipeline pipeline, VkShaderStageFlagBits stage);

// CPU time that all threads of this process have used. Unlike wall time, it ignores the machine's load.
double ProcessCpuMs();

}  // namespace spvs::tools::gpu
