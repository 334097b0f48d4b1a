// The host's side of xenos::Host: the buffers, images and samplers that translated shaders read.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "gpu/buffer.h"
#include "gpu/guest_state.h"
#include "gpu/pipeline.h"

namespace spvs::tools::gpu {

xenos::Features XenosFeatures(const Device& device);

class XenosBindings {
 public:
  // The textures, vertex tables and size of memory are those of `state` for good. `own_buffer` is an optional
  // storage buffer of the caller's, which goes to kOwnBuffer.
  XenosBindings(const Device& device, const xenos::Host& host, const std::vector<xenos::Reflection>& shaders,
                const GuestState& state, const Buffer* own_buffer = nullptr);

  static constexpr xenos::Binding kOwnBuffer{3, 15};

  const Layout& layout() const { return *layout_; }

  // Copies constants and memory to the device.
  void Update(const GuestState& state);
  void Bind(VkCommandBuffer commands) const;
  std::vector<uint32_t> ReadMemory() const;

 private:
  struct Descriptors {
    VkDescriptorType type{};
    std::vector<VkDescriptorBufferInfo> buffers;
    std::vector<VkDescriptorImageInfo> images;
  };

  void AddBuffer(xenos::Binding binding, VkDescriptorType type, VkDescriptorBufferInfo buffer);
  void AddConstantBuffers();
  void AddMemory(const GuestState& state);
  void AddVertexTables(const GuestState& state);
  void PackFloats(const xenos::Reflection& shader, const GuestState& state);
  void AddTextures(const xenos::Reflection& shader, const GuestState& state);
  void WriteDescriptors();
  std::byte* ConstantData(xenos::ConstantBuffer buffer) const;

  const Device& device_;
  xenos::Host host_;
  Buffer constants_;  // Every xenos::ConstantBuffer, one after the other.
  Buffer memory_;
  size_t memory_words_;
  std::optional<Buffer> vertex_tables_;
  std::vector<xenos::Reflection> shaders_;
  std::vector<VkDeviceAddress> addresses_;
  std::deque<Image> images_;
  std::vector<Owned<VkSampler>> samplers_;
  std::map<std::pair<uint32_t, uint32_t>, Descriptors> descriptors_;  // By set and binding.
  std::optional<Layout> layout_;
  Layout::DescriptorSets sets_;
};

}  // namespace spvs::tools::gpu
