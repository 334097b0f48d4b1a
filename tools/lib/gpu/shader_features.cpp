#include "gpu/shader_features.h"

#include <algorithm>

namespace spvs::tools::gpu {
namespace {

struct UsualExtension {
  const char* name;
  int features = 0;  // The sType of its feature structure, if it has one.
};

constexpr UsualExtension kExtensions[] = {
    {"VK_EXT_fragment_shader_interlock",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT},
    {"VK_EXT_shader_atomic_float", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT},
    {"VK_EXT_shader_image_atomic_int64",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT},
    {"VK_EXT_shader_stencil_export"},
    {"VK_EXT_shader_subgroup_ballot"},
    {"VK_EXT_shader_subgroup_vote"},
    {VK_KHR_FRAGMENT_SHADER_BARYCENTRIC_EXTENSION_NAME,
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR},
    {"VK_KHR_pipeline_executable_properties",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR},
    {"VK_KHR_shader_clock", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CLOCK_FEATURES_KHR},
    {kMaximalReconvergenceExtension, 1000434000},
    {"VK_KHR_shader_non_semantic_info"},
    {kQuadControlExtension, 1000235000},
    {"VK_KHR_shader_subgroup_uniform_control_flow",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR},
    {"VK_KHR_workgroup_memory_explicit_layout",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR},
};

}  // namespace

ShaderFeatures::ShaderFeatures(VkPhysicalDevice device, uint32_t api_version, std::span<const Extension> more,
                               bool robust_buffers) {
  if (api_version >= VK_API_VERSION_1_2) {
    Link(core11_, core11_.pNext);
    Link(core12_, core12_.pNext);
  }
  if (api_version >= VK_API_VERSION_1_3) Link(core13_, core13_.pNext);

  const auto offered =
      Enumerate(VkExtensionProperties{}, vkEnumerateDeviceExtensionProperties, device, nullptr);
  const auto enable = [&](const char* name, int type) {
    const auto is_it = [&](const auto& offer) { return std::string_view(name) == offer.extensionName; };
    if (Has(name) || std::ranges::none_of(offered, is_it)) return;
    extensions_.push_back(name);
    // An extension that was promoted to another shares its structure with that one.
    if (type == 0 || std::ranges::contains(others_, VkStructureType(type), &AnyFeatures::type)) return;
    AnyFeatures& features = others_.emplace_back(AnyFeatures{VkStructureType(type)});
    Link(features, features.next);
  };
  for (const UsualExtension& extension : kExtensions) enable(extension.name, extension.features);
  for (const Extension& extension : more) {
    if (api_version < extension.core_since) enable(extension.name.c_str(), extension.features);
  }
  vkGetPhysicalDeviceFeatures2(device, &core_);

  // Robust access adds code to every shader, which would skew the statistics.
  core_.features.robustBufferAccess = robust_buffers;
  core13_.robustImageAccess = VK_FALSE;
}

bool ShaderFeatures::Has(std::string_view extension) const {
  return std::ranges::find(extensions_, extension) != extensions_.end();
}

}  // namespace spvs::tools::gpu
