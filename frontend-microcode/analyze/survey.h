// What a program uses anywhere, reachable or not. Resources are numbered from it, so that bindings and
// locations do not depend on the key.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "analyze/registers.h"
#include "decode/program.h"

namespace spvs::xenos {

inline constexpr uint32_t kLocationLimit = 32 + 16 * 16;  // Above every interpolator's.

struct Survey {
  static constexpr uint16_t kOnlySetsAddress = 0xFFFF;  // In `resource_of`: a blank fetch that reads nothing.

  LaneSet exported{};
  bool indexes_registers = false;
  bool kills = false;
  bool exports_memory = false;
  uint16_t interpolator_mask = 0;  // Those that the stage may have.
  uint16_t centroid_mask = 0;
  std::array<InterpolatorInfo, kInterpolatorCount> interpolators;
  std::vector<VertexFetchInfo> vertex_fetches;
  std::vector<TextureInfo> textures;
  std::vector<SamplerInfo> samplers;
  // These two are as in Reflection.
  std::array<LaneMask, 32> texture_lanes{};
  std::array<uint8_t, 32> texture_dimensions{};
  // For each instruction: a fetch's place in `vertex_fetches`, or a sampling fetch's in `samplers`.
  std::vector<uint16_t> resource_of;

  Status Run(const Shader& shader, const Program& program, const Host& host);
};

}  // namespace spvs::xenos
