#include "gpu/pipeline.h"

#include <cstring>
#include <ctime>

namespace spvs::tools::gpu {
namespace {

double ToNumber(const VkPipelineExecutableStatisticKHR& statistic) {
  switch (statistic.format) {
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
      return statistic.value.b32;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR:
      return static_cast<double>(statistic.value.i64);
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR:
      return static_cast<double>(statistic.value.u64);
    default:
      return statistic.value.f64;
  }
}

// A driver may compile one stage several times, as for a binning pass.
std::vector<VkPipelineExecutableInfoKHR> ExecutablesOf(const Device& device, VkPipeline pipeline,
                                                       VkShaderStageFlagBits stage) {
  if (!device.info().statistics) return {};
  const auto list = reinterpret_cast<PFN_vkGetPipelineExecutablePropertiesKHR>(
      vkGetDeviceProcAddr(device.get(), "vkGetPipelineExecutablePropertiesKHR"));
  const VkPipelineInfoKHR info{VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, nullptr, pipeline};
  const auto all =
      Enumerate(VkPipelineExecutablePropertiesKHR{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR}, list,
                device.get(), &info);
  std::vector<VkPipelineExecutableInfoKHR> executables;
  for (uint32_t i = 0; i < all.size(); ++i) {
    if (all[i].stages & stage)
      executables.push_back({VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, nullptr, pipeline, i});
  }
  return executables;
}

}  // namespace

Layout::Layout(const Device& device, std::vector<SetBindings> sets, uint32_t push_constant_bytes)
    : device_(&device), bindings_(std::move(sets)) {
  std::vector<VkDescriptorSetLayout> handles;
  for (const SetBindings& set : bindings_) {
    set_layouts_.push_back(device.Create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                         {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                          .bindingCount = static_cast<uint32_t>(set.size()),
                                          .pBindings = set.data()}));
    handles.push_back(set_layouts_.back().get());
  }
  const VkPushConstantRange push_constants{VK_SHADER_STAGE_ALL, 0, push_constant_bytes};
  layout_ = device.Create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                          {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                           .setLayoutCount = static_cast<uint32_t>(handles.size()),
                           .pSetLayouts = handles.data(),
                           .pushConstantRangeCount = push_constant_bytes ? 1u : 0u,
                           .pPushConstantRanges = &push_constants});
}

Layout::DescriptorSets Layout::AllocateSets() const {
  std::vector<VkDescriptorPoolSize> sizes;
  std::vector<VkDescriptorSetLayout> handles;
  for (size_t set = 0; set < bindings_.size(); ++set) {
    handles.push_back(set_layouts_[set].get());
    for (const auto& binding : bindings_[set])
      sizes.push_back({binding.descriptorType, binding.descriptorCount});
  }
  const auto count = static_cast<uint32_t>(handles.size());
  DescriptorSets result{device_->Create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                        {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                         .maxSets = count,
                                         .poolSizeCount = static_cast<uint32_t>(sizes.size()),
                                         .pPoolSizes = sizes.data()}),
                        std::vector<VkDescriptorSet>(count)};
  const VkDescriptorSetAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                               .descriptorPool = result.pool.get(),
                                               .descriptorSetCount = count,
                                               .pSetLayouts = handles.data()};
  Check(vkAllocateDescriptorSets(device_->get(), &allocation, result.sets.data()),
        "vkAllocateDescriptorSets");
  return result;
}

VkPipelineCreateFlags StatisticsFlags(const Device& device) {
  if (!device.info().statistics) return 0;
  return VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR |
         (device.keeps_listings() ? VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR : 0);
}

std::vector<Statistic> ReadStatistics(const Device& device, VkPipeline pipeline,
                                      VkShaderStageFlagBits stage) {
  const auto list_statistics = reinterpret_cast<PFN_vkGetPipelineExecutableStatisticsKHR>(
      vkGetDeviceProcAddr(device.get(), "vkGetPipelineExecutableStatisticsKHR"));
  std::vector<Statistic> statistics;
  for (const VkPipelineExecutableInfoKHR& executable : ExecutablesOf(device, pipeline, stage)) {
    for (const auto& row :
         Enumerate(VkPipelineExecutableStatisticKHR{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR},
                   list_statistics, device.get(), &executable)) {
      const bool is_hash = strcasestr(row.name, "hash") != nullptr;  // RADV lists those among its figures.
      if (!is_hash) statistics.push_back({row.name, ToNumber(row)});
    }
    if (!statistics.empty()) break;
  }
  return statistics;
}

std::vector<Listing> ReadListings(const Device& device, VkPipeline pipeline, VkShaderStageFlagBits stage) {
  if (!device.keeps_listings()) return {};
  const auto list = reinterpret_cast<PFN_vkGetPipelineExecutableInternalRepresentationsKHR>(
      vkGetDeviceProcAddr(device.get(), "vkGetPipelineExecutableInternalRepresentationsKHR"));
  std::vector<Listing> listings;
  for (const VkPipelineExecutableInfoKHR& executable : ExecutablesOf(device, pipeline, stage)) {
    // This gives their names and sizes, and a further call gives their contents.
    auto parts = Enumerate(
        VkPipelineExecutableInternalRepresentationKHR{
            VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR},
        list, device.get(), &executable);
    std::vector<std::string> texts(parts.size());
    for (size_t i = 0; i < parts.size(); ++i) {
      texts[i].resize(parts[i].dataSize);
      parts[i].pData = texts[i].data();
    }
    auto count = static_cast<uint32_t>(parts.size());
    Check(list(device.get(), &executable, &count, parts.data()), "reading the driver's listings");
    for (uint32_t i = 0; i < count; ++i) {
      texts[i].erase(texts[i].find_last_not_of('\0') + 1);
      if (parts[i].isText && !texts[i].empty()) listings.push_back({parts[i].name, std::move(texts[i])});
    }
  }
  return listings;
}

double ProcessCpuMs() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

}  // namespace spvs::tools::gpu
