// The ways in which a host can have a pixel shader translated, and the state of the draw that they assume.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "gpu/guest_state.h"
#include "spv_structurize/xenos.h"

namespace spvs::tools::bench {

enum class Variant : uint8_t {
  kDefault,    // The default host and key.
  kKnown,      // The key holds the fetch constants.
  kPrepared,   // The host prepares the fetch constants, so one pipeline serves all textures.
  kPromised,   // As kPrepared, and the key promises that no texture is signed, biased or gamma.
  kInexact,    // As kKnown, with a multiply that is not exact.
  kXeniaHost,  // As kKnown, with Xenia's layout, which keeps more state in buffers.
};

inline constexpr std::array<std::string_view, 6> kVariantNames = {"default",  "known",   "prepared",
                                                                  "promised", "inexact", "xenia-host"};
constexpr std::string_view NameOf(Variant variant) { return kVariantNames[static_cast<size_t>(variant)]; }

// A bit for each interpolator that the shader reads.
uint16_t InterpolatorMask(const xenos::Reflection& shader);

// Gives each fetch constant that the shader reads an unsigned k_8_8_8_8 texture with all its levels and
// trilinear filtering, of the dimension that its fetches ask for. The textures have no texels yet.
gpu::GuestState StateWithTextures(const xenos::Shader& shader, uint32_t side = 256);

xenos::Host HostFor(Variant variant);

// The interpolators are packed from location 0. All but the default variant rely on a device that rounds to
// even, and that flushes denormals if it does.
xenos::Key KeyFor(Variant variant, const xenos::Shader& shader, bool device_flushes);

}  // namespace spvs::tools::bench
