// The state that selects one variant of a translated shader. It changes between draws and devices.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "spv_structurize/base.h"

namespace spvs::xenos {

// Leave set only what the device has, and enable that on it.
struct Features {
  bool demote = true;                        // shaderDemoteToHelperInvocation; otherwise kill at the exit.
  bool signed_zero_inf_nan_preserve = true;  // shaderSignedZeroInfNanPreserveFloat32.
  bool denorm_flush_to_zero = false;         // shaderDenormFlushToZeroFloat32.
  bool rounding_mode_rte = false;            // shaderRoundingModeRTEFloat32.
  // vertexPipelineStoresAndAtomics; otherwise a vertex shader that exports memory is refused.
  bool vertex_stores = true;
  bool rounding_mode_rtz = false;  // shaderRoundingModeRTZFloat32; otherwise round_toward_zero is emulated.
  bool quad_derivatives = false;   // shaderQuadControl.
};

enum class Primitive : uint8_t { kTriangles, kPoints, kLines };

// Numbered as by the console and by Vulkan.
enum class Compare : uint8_t {
  kNever,
  kLess,
  kEqual,
  kLessEqual,
  kGreater,
  kNotEqual,
  kGreaterEqual,
  kAlways
};

// What a tessellated draw subdivides, and whether the shader is given each control point's index or the
// patch's.
enum class Domain : uint8_t { kNone, kTriangle, kQuad, kTrianglePatch, kQuadPatch };
// Numbered as in VGT_HOS_CNTL.
enum class TessellationMode : uint8_t { kDiscrete, kContinuous, kAdaptive };

// How a primitive that Vulkan lacks becomes triangles.
enum class Expansion : uint8_t {
  kNone,
  kPointsByGeometryShader,  // The host's shader gets the size at the location after the interpolators.
  kPoints,                  // The host draws a strip of four vertices for each point.
  kRectangles,              // The host draws a strip of four vertices for each three of the guest's.
};

// Which killed vertices drop their primitive.
enum class VertexKill : uint8_t { kAny, kAll };

// How the guest's depth is kept in the host's depth buffer. All but the first keep 0 to 1 in 0 to 0.5.
enum class Depth : uint8_t { kUnchanged, kHalved, kFloat24Truncated, kFloat24Rounded };

inline constexpr uint8_t kFromShader = 0xFF;

// A texture's fetch constant, in the host's byte order.
using TextureWords = std::array<uint32_t, 6>;

// Plain bytes with no padding, so it can be stored, compared and hashed as it is.
struct Key {
  // Constants whose values are known. Branches on them fold away. A shader's own literals take precedence.
  std::array<uint32_t, 8> known_bools{};  // Bit n & 31 of word n >> 5.
  std::array<uint32_t, 8> bools{};
  uint32_t known_loops = 0;
  std::array<uint32_t, 32> loops{};

  // Texture fetch constants that may have two's-complement components. The others' signed views go unused.
  uint32_t signed_textures = 0xFFFFFFFF;

  // A vertex shader outputs these, as 0 if it never writes them. A pixel shader reads the others as 0.
  uint16_t interpolator_mask = 0xFFFF;
  uint16_t centroid_mask = 0;  // Added to the shader's own.
  std::array<uint8_t, 16> interpolator_locations{
      kFromShader, kFromShader, kFromShader, kFromShader, kFromShader, kFromShader, kFromShader, kFromShader,
      kFromShader, kFromShader, kFromShader, kFromShader, kFromShader, kFromShader, kFromShader, kFromShader};
  uint8_t parameter_register = kFromShader;  // 0 to 15: it gets the pixel's position, facing and sprite uv.
  uint8_t register_count = kFromShader;      // 1 to 64: how many registers aL can reach.
  Primitive primitive = Primitive::kTriangles;

  bool position_xy_divided = false;  // By w, already.
  bool position_z_divided = false;
  bool position_w_reciprocal = false;

  Compare alpha_test = Compare::kAlways;    // Of oC0's alpha with the reference in kDrawConstants.
  std::array<int8_t, 4> color_exponents{};  // oCn is multiplied by 2 to this power, -32 to 31.
  uint8_t gamma_mask = 0;                   // Bit n: oCn is then encoded with the console's gamma curve.

  // Clear it to let the device multiply, compare and contract in its own way: faster, but not exact.
  bool legacy_arithmetic = true;
  Features features;

  bool allow_contraction = false;  // Leaves out NoContraction, but keeps the legacy multiply.
  bool round_toward_zero = false;  // Of sums and products, as the console is believed to.

  Domain domain = Domain::kNone;  // With any other, a vertex shader becomes an evaluation shader.
  TessellationMode tessellation_mode = TessellationMode::kDiscrete;
  Expansion expansion = Expansion::kNone;  // A pixel shader needs it too, for its sprite coordinates.
  VertexKill vertex_kill = VertexKill::kAny;
  uint8_t clip_planes = 0;        // 0 to 6: how many of DrawLayout::clip_planes are used.
  bool clip_planes_cull = false;  // They give cull distances, not clip distances.

  uint8_t samples = 1;  // 1, 2 or 4: those of the render target.
  bool alpha_to_mask = false;
  bool alpha_test_tolerance = false;  // Values within 0.001 of each other are equal.
  bool early_tests = false;           // Ignored where the shader or the key forbids them.
  bool sample_shading = false;        // The pipeline runs the shader for each sample.
  bool exact_interpolation = false;   // From the vertices' values; needs fragmentShaderBarycentric.
  Depth depth = Depth::kUnchanged;
  std::array<uint8_t, 1> reserved{};

  // Texture fetch constants that are known to be unsigned, normalised, unswizzled and without an exponent.
  // Their samples are used as the view gives them.
  uint32_t plain_textures = 0;

  std::array<uint32_t, 4> user{};  // For hooks. The translator itself ignores them.

  // The classes of known textures, which SetTexture fills in. Zeros leave a texture to run time.
  std::array<std::array<uint32_t, 2>, 32> textures{};
  // For each of the 96 vertex fetch constants, a bit that says whether its byte order is known, and two bits
  // for that order.
  std::array<uint32_t, 3> known_vertex_byte_orders{};
  std::array<uint32_t, 6> vertex_byte_orders{};
  // Texture fetch constants that are known to have no gamma or biased component.
  uint32_t linear_textures = 0;

  std::optional<bool> Bool(uint8_t index) const {
    if ((known_bools[index / 32] >> index % 32 & 1) == 0) return std::nullopt;
    return (bools[index / 32] >> index % 32 & 1) != 0;
  }
  std::optional<uint32_t> Loop(uint8_t index) const {
    if ((known_loops >> index % 32 & 1) == 0) return std::nullopt;
    return loops[index % 32];
  }
  void SetBool(uint8_t index, bool value) {
    const uint32_t bit = 1U << index % 32;
    known_bools[index / 32] |= bit;
    bools[index / 32] = value ? bools[index / 32] | bit : bools[index / 32] & ~bit;
  }
  void SetLoop(uint8_t index, uint32_t value) {
    known_loops |= 1U << index % 32;
    loops[index % 32] = value;
  }

  // Takes the part of a texture fetch constant, 0 to 31, that selects code: never its address or size,
  // but for whether a 1D texture is wider than 8,192 texels.
  SPVS_API void SetTexture(uint8_t index, const TextureWords& fetch_constant);

  // `index` is 0 to 95, and the order is the lowest two bits of that fetch constant's second word.
  std::optional<uint32_t> VertexByteOrder(uint8_t index) const {
    index %= 96;
    if ((known_vertex_byte_orders[index / 32] >> index % 32 & 1) == 0) return std::nullopt;
    return vertex_byte_orders[index / 16] >> index % 16 * 2 & 3;
  }
  void SetVertexByteOrder(uint8_t index, uint32_t order) {
    index %= 96;
    known_vertex_byte_orders[index / 32] |= 1U << index % 32;
    uint32_t& word = vertex_byte_orders[index / 16];
    word = (word & ~(3U << index % 16 * 2)) | (order & 3) << index % 16 * 2;
  }
};

SPVS_API bool operator==(const Key& a, const Key& b);
inline bool operator!=(const Key& a, const Key& b) { return !(a == b); }
SPVS_API uint64_t Hash(const Key& key);

// For std::unordered_map.
struct KeyHash {
  size_t operator()(const Key& key) const { return static_cast<size_t>(Hash(key)); }
};

}  // namespace spvs::xenos
