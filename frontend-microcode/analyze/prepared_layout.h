// What a PreparedTexture holds. PrepareTexture writes it, and shaders read it as vectors of four words.
#pragma once

#include <array>
#include <cstdint>

#include "spv_structurize/xenos_textures.h"

namespace spvs::xenos {

// A lane of a fixed-point format is first multiplied by its scale and rounded to a whole number. Every lane
// is then multiplied by its factor, and its offset is added.
struct PreparedLayout {
  using Lanes = std::array<float, 4>;
  struct Numbers {
    Lanes scales;
    Lanes factors;
  };

  // The two sets of lanes have four bits each. The filters are in the bits that they have in word 3.
  enum Flag : uint32_t {
    kFirstSignedLane = 1U << 0,
    kFirstGammaLane = 1U << 4,
    kIsFixedPoint = 1U << 8,
    kHasBiasedFractions = 1U << 9,
  };

  uint32_t flags;
  float lod_bias;
  float lowest;  // With biased fractions, the result is multiplied by `divisions`, and is at least this.
  float unused;
  std::array<float, 2> size;  // Of a 2D texture or a cube's face.
  std::array<float, 2> texel_size;
  Lanes offsets;
  Lanes divisions;
  // The second set is for an instruction whose own filters turn point sampling on or off.
  std::array<Numbers, 2> numbers;
};

static_assert(sizeof(PreparedLayout) == sizeof(PreparedTexture));

}  // namespace spvs::xenos
