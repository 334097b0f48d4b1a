// What a game would hand the console's GPU to draw a curled tentacle. Each patch of the mesh is one segment,
// which the tessellator makes round, and which two bones bend.
#pragma once

#include <cstdint>

#include "gpu/guest_state.h"
#include "spv_structurize/xenos_tessellation.h"

namespace game {

extern const char* const kVertexShader;
extern const char* const kPixelShader;

struct Draw {
  spvs::tools::gpu::GuestState state;
  spvs::xenos::TessellationRegisters registers;
  float max_tessellation_level = 0;
  uint32_t patch_count = 0;
};

Draw DrawTentacle();

}  // namespace game
