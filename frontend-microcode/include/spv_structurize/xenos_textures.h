// Textures that the host prepares on the CPU, so that one pipeline serves every format with little code.
#pragma once

#include <array>
#include <cstdint>

#include "spv_structurize/base.h"
#include "spv_structurize/xenos_key.h"

namespace spvs::xenos {

// The numbers by which a shader samples and decodes one texture. Their meaning may change with
// SPVS_OUTPUT_VERSION, so do not store them.
struct PreparedTexture {
  std::array<uint32_t, 52> words{};
};

// With Host::prepares_textures, the buffer kFetchConstants has a PreparedTexture for each of the 32 texture
// fetch constants, from this byte on.
inline constexpr uint32_t kPreparedTexturesOffset = 768;

// Call it when a texture's fetch constant changes. Any six words give a result.
SPVS_API PreparedTexture PrepareTexture(const TextureWords& fetch_constant);

}  // namespace spvs::xenos
