// What a tessellated draw needs besides the guest's vertex shader, which Key::domain makes an evaluation
// shader. docs/xenos-geometry.md is the manual.
#pragma once

#include <cstdint>
#include <vector>

#include "spv_structurize/base.h"
#include "spv_structurize/xenos_host.h"
#include "spv_structurize/xenos_key.h"

namespace spvs::xenos {

// The values of three GPU registers at a draw.
struct TessellationRegisters {
  uint32_t vgt_draw_initiator = 0;    // 0x21FC
  uint32_t vgt_output_path_cntl = 0;  // 0x2284
  uint32_t vgt_hos_cntl = 0;          // 0x2285
};

// Sets the key's domain and tessellation mode. The domain is kNone if the draw is not tessellated. Fails, and
// leaves the key as it was, for a draw that cannot be made.
SPVS_API Status ChooseTessellation(const TessellationRegisters& registers, Key& key);

// The two stages that come before the evaluation shader. Their entry points are "main".
struct TessellationStages {
  std::vector<uint32_t> vertex;
  std::vector<uint32_t> control;
  uint32_t patch_control_points = 0;  // For VkPipelineTessellationStateCreateInfo.
};

// Only the key's domain and tessellation mode matter, so a host needs at most ten of these.
SPVS_API Result<TessellationStages> MakeTessellationStages(const Key& key, const Host& host = {});

}  // namespace spvs::xenos
