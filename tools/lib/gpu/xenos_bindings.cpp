#include "gpu/xenos_bindings.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "spv_structurize/xenos_textures.h"

namespace spvs::tools::gpu {
namespace {

using xenos::Filter;

constexpr size_t kConstantBufferBytes =
    8192;  // Enough for the largest, and a multiple of any device's alignment.

VkBufferUsageFlags ConstantUsage(const xenos::Host& host) {
  return host.constant_source == xenos::ConstantSource::kBufferAddresses
             ? VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT
             : VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
}

// A view that the texture does not have must still be bound. Its magenta shows if it is ever sampled.
Image CreateImage(const Device& device, const GuestTexture& texture, const xenos::TextureInfo& info) {
  constexpr VkImageViewType kViews[] = {VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                                        VK_IMAGE_VIEW_TYPE_3D, VK_IMAGE_VIEW_TYPE_CUBE};
  const VkImageViewType type = kViews[static_cast<size_t>(info.view)];
  const std::vector<Vec4>& texels = info.is_signed ? texture.signed_texels : texture.texels;
  ImageShape shape = texture.shape;
  if (shape.type == VK_IMAGE_VIEW_TYPE_2D && type == VK_IMAGE_VIEW_TYPE_2D_ARRAY) shape.type = type;
  const bool exists = shape.type == type && !texels.empty();
  const ImageShape placeholder{.type = type, .layers = type == VK_IMAGE_VIEW_TYPE_CUBE ? 6U : 1U};
  Image image(device, exists ? shape : placeholder, VK_IMAGE_USAGE_SAMPLED_BIT);
  image.Upload(exists ? texels : std::vector<Vec4>(placeholder.layers, {1, 0, 1, 1}));
  return image;
}

VkSamplerAddressMode ToVulkan(AddressMode mode) {
  if (mode == AddressMode::kClampToBorder) return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER;
  return static_cast<VkSamplerAddressMode>(mode);  // The others have Vulkan's numbers.
}

// Anisotropy stays off, since devices are free to differ in it.
Owned<VkSampler> CreateSampler(const Device& device, const GuestTexture& texture,
                               const xenos::SamplerInfo& info) {
  const auto choose = [](Filter wanted, Filter constant) {
    return wanted == Filter::kFromConstant ? constant : wanted;
  };
  const auto filter = [&](Filter wanted) {
    return choose(wanted, texture.filter) == Filter::kLinear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  };
  const Filter mip_filter = choose(info.mip_filter, texture.mip_filter);
  return device.Create(vkCreateSampler, vkDestroySampler,
                       {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                        .magFilter = filter(info.mag_filter),
                        .minFilter = filter(info.min_filter),
                        .mipmapMode = mip_filter == Filter::kLinear ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                                    : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                        .addressModeU = ToVulkan(texture.address_mode),
                        .addressModeV = ToVulkan(texture.address_mode),
                        .addressModeW = ToVulkan(texture.address_mode),
                        // A quarter keeps to the base level and still tells minification from magnification.
                        .maxLod = mip_filter == Filter::kBaseLevel ? 0.25F : VK_LOD_CLAMP_NONE,
                        .borderColor = texture.white_border ? VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE
                                                            : VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK});
}

}  // namespace

xenos::Features XenosFeatures(const Device& device) {
  const uint32_t version = device.info().api_version;
  VkPhysicalDeviceVulkan13Features core13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                     version >= VK_API_VERSION_1_3 ? &core13 : nullptr};
  vkGetPhysicalDeviceFeatures2(device.physical(), &features);
  VkPhysicalDeviceFloatControlsProperties floats{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES};
  VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                         version >= VK_API_VERSION_1_2 ? &floats : nullptr};
  vkGetPhysicalDeviceProperties2(device.physical(), &properties);
  return {.demote = core13.shaderDemoteToHelperInvocation == VK_TRUE,
          .signed_zero_inf_nan_preserve = floats.shaderSignedZeroInfNanPreserveFloat32 == VK_TRUE,
          .denorm_flush_to_zero = floats.shaderDenormFlushToZeroFloat32 == VK_TRUE,
          .rounding_mode_rte = floats.shaderRoundingModeRTEFloat32 == VK_TRUE,
          .vertex_stores = features.features.vertexPipelineStoresAndAtomics == VK_TRUE,
          .rounding_mode_rtz = floats.shaderRoundingModeRTZFloat32 == VK_TRUE};
}

XenosBindings::XenosBindings(const Device& device, const xenos::Host& host,
                             const std::vector<xenos::Reflection>& shaders, const GuestState& state,
                             const Buffer* own_buffer)
    : device_(device),
      host_(host),
      constants_(device, kConstantBufferBytes * xenos::kConstantBufferCount, ConstantUsage(host)),
      memory_(device, 4 * std::max<size_t>(state.memory.size(), 1), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT),
      memory_words_(state.memory.size()),
      shaders_(shaders) {
  AddConstantBuffers();
  AddMemory(state);
  if (!state.vertex_tables.empty()) AddVertexTables(state);
  if (own_buffer)
    AddBuffer(kOwnBuffer, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, {own_buffer->get(), 0, VK_WHOLE_SIZE});
  for (const xenos::Reflection& shader : shaders) AddTextures(shader, state);
  WriteDescriptors();
  Update(state);
}

void XenosBindings::AddBuffer(xenos::Binding binding, VkDescriptorType type, VkDescriptorBufferInfo buffer) {
  descriptors_[{binding.set, binding.binding}] = {type, {buffer}};
}

void XenosBindings::AddConstantBuffers() {
  for (size_t i = 0; i < xenos::kConstantBufferCount; ++i) {
    const size_t offset = i * kConstantBufferBytes;
    const uint8_t slot = host_.address_slots[i];
    const bool is_unused =
        i >= xenos::kVertexDescriptors && host_.texture_source == xenos::TextureSource::kBound;
    if (host_.constant_source == xenos::ConstantSource::kUniformBuffers) {
      if (is_unused) continue;
      AddBuffer(host_.constant_buffers[i], VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                {constants_.get(), offset, kConstantBufferBytes});
    } else if (slot != xenos::kNoAddress) {
      const VkBufferDeviceAddressInfo info{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                           constants_.get()};
      addresses_.resize(std::max<size_t>(addresses_.size(), slot + 1));
      addresses_[slot] = vkGetBufferDeviceAddress(device_.get(), &info) + offset;
    }
  }
}

void XenosBindings::AddMemory(const GuestState& state) {
  Descriptors& descriptors = descriptors_[{host_.guest_memory.set, host_.guest_memory.binding}];
  descriptors.type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  const VkDeviceSize bytes = 4 * VkDeviceSize{state.split_words};
  for (uint32_t i = 0; i < host_.guest_memory_buffers; ++i)
    descriptors.buffers.push_back({memory_.get(), i * bytes, bytes == 0 ? VK_WHOLE_SIZE : bytes});
}

void XenosBindings::AddVertexTables(const GuestState& state) {
  std::vector<Vec4> vectors(state.vertex_tables.rbegin()->first + 1);
  for (const auto& [location, table] : state.vertex_tables) {
    vectors[location] = std::bit_cast<Vec4>(
        std::array{static_cast<uint32_t>(vectors.size()), static_cast<uint32_t>(table.size()), 1U, 0U});
    vectors.insert(vectors.end(), table.begin(), table.end());
  }
  const Buffer& buffer =
      vertex_tables_.emplace(device_, vectors.size() * sizeof(Vec4), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
  std::ranges::copy(vectors, buffer.data<Vec4>().begin());
  AddBuffer(host_.vertex_tables, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, {buffer.get(), 0, VK_WHOLE_SIZE});
}

void XenosBindings::AddTextures(const xenos::Reflection& shader, const GuestState& state) {
  const bool is_pixel = shader.stage == xenos::Stage::kPixel;
  const xenos::Binding first = is_pixel ? host_.pixel_textures : host_.vertex_textures;
  std::vector<uint32_t> array_indices;  // One for each descriptor so far.
  const auto add = [&](xenos::Binding array, VkDescriptorType type, VkDescriptorImageInfo descriptor) {
    const xenos::Binding own{first.set, first.binding + static_cast<uint32_t>(array_indices.size())};
    const xenos::Binding binding = host_.texture_source == xenos::TextureSource::kBindless ? array : own;
    Descriptors& descriptors = descriptors_[{binding.set, binding.binding}];
    array_indices.push_back(static_cast<uint32_t>(descriptors.images.size()));
    descriptors.type = type;
    descriptors.images.push_back(descriptor);
  };
  const GuestTexture unset;
  const auto texture = [&](uint32_t index) {
    return state.textures.contains(index) ? &state.textures.at(index) : &unset;
  };

  for (const xenos::TextureInfo& info : shader.textures) {
    images_.push_back(CreateImage(device_, *texture(info.fetch_constant), info));
    add(host_.image_arrays[static_cast<size_t>(info.view)], VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
        {VK_NULL_HANDLE, images_.back().view(), VK_IMAGE_LAYOUT_GENERAL});
  }
  for (const xenos::SamplerInfo& info : shader.samplers) {
    samplers_.push_back(CreateSampler(device_, *texture(info.fetch_constant), info));
    add(host_.sampler_array, VK_DESCRIPTOR_TYPE_SAMPLER, {samplers_.back().get()});
  }
  std::ranges::copy(std::as_bytes(std::span(array_indices)),
                    ConstantData(is_pixel ? xenos::kPixelDescriptors : xenos::kVertexDescriptors));
}

void XenosBindings::WriteDescriptors() {
  std::vector<SetBindings> sets(descriptors_.rbegin()->first.first + 1);
  for (const auto& [place, descriptors] : descriptors_) {
    const auto count = static_cast<uint32_t>(descriptors.buffers.size() + descriptors.images.size());
    sets[place.first].push_back({place.second, descriptors.type, count, VK_SHADER_STAGE_ALL_GRAPHICS});
  }
  const auto push_bytes = static_cast<uint32_t>(std::span(addresses_).size_bytes());
  layout_.emplace(device_, sets, push_bytes == 0 ? 0 : host_.push_constant_offset + push_bytes);
  sets_ = layout_->AllocateSets();

  for (uint32_t set = 0; set < sets.size(); ++set) {
    for (const VkDescriptorSetLayoutBinding& binding : sets[set]) {
      const Descriptors& descriptors = descriptors_.at({set, binding.binding});
      const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                       .dstSet = sets_.sets[set],
                                       .dstBinding = binding.binding,
                                       .descriptorCount = binding.descriptorCount,
                                       .descriptorType = binding.descriptorType,
                                       .pImageInfo = descriptors.images.data(),
                                       .pBufferInfo = descriptors.buffers.data()};
      vkUpdateDescriptorSets(device_.get(), 1, &write, 0, nullptr);
    }
  }
}

std::byte* XenosBindings::ConstantData(xenos::ConstantBuffer buffer) const {
  return &constants_.data()[buffer * kConstantBufferBytes];
}

void XenosBindings::Update(const GuestState& state) {
  if (state.memory.size() != memory_words_)
    throw std::invalid_argument("the size of guest memory has changed");
  std::ranges::copy(state.memory, memory_.data<uint32_t>().begin());
  const auto put = [&](xenos::ConstantBuffer buffer, const auto& value, size_t offset = 0) {
    std::memcpy(ConstantData(buffer) + offset, &value, sizeof value);
  };
  put(xenos::kVertexFloats, state.vertex_floats);
  put(xenos::kPixelFloats, state.pixel_floats);
  put(xenos::kBoolsAndLoops, state.bools);
  put(xenos::kBoolsAndLoops, state.loops, sizeof state.bools);
  put(xenos::kFetchConstants, state.fetch_constants);
  for (uint32_t i = 0; host_.prepares_textures && i < 32; ++i) {
    put(xenos::kFetchConstants, xenos::PrepareTexture(state.TextureWords(i)),
        xenos::kPreparedTexturesOffset + i * sizeof(xenos::PreparedTexture));
  }
  put(xenos::kDrawConstants, state.draw_words);
  if (const xenos::DrawField field = host_.draw.alpha_reference; field && state.alpha_reference != 0)
    put(xenos::kDrawConstants, state.alpha_reference, field.offset);
  for (const xenos::Reflection& shader : shaders_) {
    if (host_.packs_float_constants && !shader.indexes_float_constants) PackFloats(shader, state);
  }
}

void XenosBindings::PackFloats(const xenos::Reflection& shader, const GuestState& state) {
  const bool is_pixel = shader.stage == xenos::Stage::kPixel;
  std::byte* packed = ConstantData(is_pixel ? xenos::kPixelFloats : xenos::kVertexFloats);
  std::memset(packed, 0, kConstantBufferBytes);
  for (const uint32_t index : shader.float_constants) {
    std::memcpy(packed, &(is_pixel ? state.pixel_floats : state.vertex_floats)[index], sizeof(Vec4));
    packed += sizeof(Vec4);
  }
}

void XenosBindings::Bind(VkCommandBuffer commands) const {
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_->get(), 0,
                          static_cast<uint32_t>(sets_.sets.size()), sets_.sets.data(), 0, nullptr);
  if (addresses_.empty()) return;
  vkCmdPushConstants(commands, layout_->get(), VK_SHADER_STAGE_ALL, host_.push_constant_offset,
                     static_cast<uint32_t>(std::span(addresses_).size_bytes()), addresses_.data());
}

std::vector<uint32_t> XenosBindings::ReadMemory() const {
  const auto words = memory_.data<uint32_t>().first(memory_words_);
  return {words.begin(), words.end()};
}

}  // namespace spvs::tools::gpu
