// What a PreparedTexture holds. PrepareTexture writes it, and shaders read it as vectors of four words.
#pragma once

#include <array>
#include <cstdint>

#include "spv_structurize/xenos_textures.h"

namespace spvs::xenos {

struct PreparedLayout {
  using Lanes = std::array<float, 4>;

  // A lane's result is (sample * scale + rounder - offset) * factor. A rounder that is not 0 is so large that
  // the sum has no bits after the point, and the offset takes it away again.
  struct Numbers {
    Lanes scales;
    Lanes rounders;
    Lanes offsets;
    Lanes factors;
  };

  // There is a bit for each signed lane. The filters are in the bits that they have in word 3.
  enum Flag : uint32_t { kFirstSignedLane = 1U << 0, kIsCurved = 1U << 4 };

  uint32_t flags;
  float lod_bias;
  std::array<float, 2> unused;
  std::array<float, 2> size;  // Of a 2D texture or a cube's face.
  std::array<float, 2> texel_size;

  // In a curved texture, a sample that is below its threshold once saturated is first replaced by its point
  // on the gamma curve times the weight, plus the floor. One such step serves both gamma lanes and biased
  // fractions.
  Lanes thresholds;
  Lanes weights;
  Lanes floors;

  // The second set is for an instruction whose own filters turn point sampling on or off.
  std::array<Numbers, 2> numbers;
};

static_assert(sizeof(PreparedLayout) == sizeof(PreparedTexture));

}  // namespace spvs::xenos
