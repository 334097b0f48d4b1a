// Ready-made hosts. Change any member of the result that does not suit. docs/xenos-hosts.md is the manual.
#pragma once

#include <cstdint>

#include "spv_structurize/base.h"
#include "spv_structurize/xenos_host.h"
#include "spv_structurize/xenos_key.h"

namespace spvs::xenos {

// The properties of a Vulkan device that Xenia's layout depends on.
struct XeniaDevice {
  uint32_t max_storage_buffer_range = 0xFFFFFFFF;
  bool image_view_format_swizzle = true;
  bool full_draw_index_uint32 = true;
};

// The descriptor sets and system constants of Xenia's Vulkan backend.
SPVS_API Host XeniaHost(const XeniaDevice& device = {});

// Passes the interpolators of `mask` as Xenia does: in order, from location 0, without gaps.
SPVS_API void PackInterpolators(uint16_t mask, Key& key);

// For a static recompiler that replaces Direct3D: attributes by semantic, bindless textures, no fetch
// constants and no guest memory. With uniform buffers, SPIRV-Cross can turn the output into HLSL and MSL.
SPVS_API Host RecompilerHost(ConstantSource constant_source = ConstantSource::kUniformBuffers);

}  // namespace spvs::xenos
