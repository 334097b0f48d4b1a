// How translated shaders meet their host: where resources are bound, and the state that selects a variant.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "spv_structurize/base.h"

namespace spvs::xenos {

// ---- Host: fixed for an embedder ----

struct Binding {
  uint32_t set = 0;
  uint32_t binding = 0;
};

// The read-only buffers. All are tightly packed little-endian words. A module declares only those it reads.
enum ConstantBuffer : uint8_t {
  kVertexFloats,       // c0 to c255: 4096 bytes.
  kPixelFloats,        // The same for the pixel shader.
  kBoolsAndLoops,      // 8 words of bools, then 32 loop constants: 160 bytes.
  kFetchConstants,     // 192 words: 768 bytes.
  kDrawConstants,      // The alpha test's reference value as a float, then padding: 16 bytes.
  kVertexDescriptors,  // Bindless only: word n is the array index of the stage's descriptor n.
  kPixelDescriptors,
  kConstantBufferCount,
};

enum class ConstantSource : uint8_t {
  kUniformBuffers,
  kBufferAddresses,  // Push constants hold a 64-bit address, a multiple of 16, for each ConstantBuffer.
};
enum class VertexSource : uint8_t { kGuestMemory, kAttributes };
enum class TextureSource : uint8_t { kBound, kBindless };

// Lets a hook add to the module. Opcodes, enumerants and ids are those of SPIR-V. A hook may branch freely
// and writes no merge instructions; it is entered with a block open and must leave one open.
class SPVS_API Emitter {
 public:
  uint32_t NewId();
  // Equal types and constants get one id, but each struct and array is new, so that it can be decorated.
  uint32_t Type(uint32_t opcode, View<uint32_t> operands);
  uint32_t Constant(uint32_t opcode, uint32_t type, View<uint32_t> operands);
  // A variable holding `type`, listed by the entry point if it is an input or output.
  uint32_t Variable(uint32_t storage_class, uint32_t type);
  // The variable for a built-in, shared with the translator.
  uint32_t BuiltIn(uint32_t built_in, uint32_t storage_class, uint32_t type);
  uint32_t EntryPoint() const;
  uint32_t GlslImport();
  // Appends an instruction that has a type and a result to the open block, and returns the result.
  uint32_t Value(uint32_t opcode, uint32_t type, View<uint32_t> operands);
  // Appends any other. Capabilities, extensions, execution modes, names and decorations go to their sections.
  void Instruction(uint32_t opcode, View<uint32_t> operands);

  struct State;
  explicit Emitter(State& state) : state_(state) {}

 private:
  State& state_;
};

// The ids of 64 values of four floats, which a hook may use and replace.
using HookValues = std::array<uint32_t, 64>;

struct Hook {
  void (*run)(void* user, Emitter& emitter, bool is_pixel_shader, HookValues& values) = nullptr;
  void* user = nullptr;
};

struct Host {
  uint32_t spirv_version = 0x10300;  // As in a module's header, 1.0 to 1.6. Vulkan 1.1 takes up to 1.3.
  ConstantSource constant_source = ConstantSource::kUniformBuffers;
  VertexSource vertex_source = VertexSource::kGuestMemory;
  TextureSource texture_source = TextureSource::kBound;

  std::array<Binding, kConstantBufferCount> constant_buffers{
      {{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 6}, {0, 7}}};
  uint32_t push_constant_offset = 0;  // Of the buffer addresses; a multiple of 8.
  // A storage buffer: the console's physical memory from address 0, with its bytes as the console has them.
  Binding guest_memory{0, 5};

  // Bound: the stage's descriptor 0, a separate image or sampler. The others take the bindings that follow.
  Binding vertex_textures{1, 0};
  Binding pixel_textures{2, 0};
  // Bindless: a runtime array for each ImageView, and one of samplers.
  std::array<Binding, 4> image_arrays{{{1, 0}, {1, 1}, {1, 2}, {1, 3}}};
  Binding sampler_array{1, 4};

  // Runs first. Its values are r0 to r63, with the inputs in place.
  Hook prologue;
  // Runs at the shader's only exit. Its values are the exports by number, 0 where there is none. The key's
  // state is applied to what it leaves, and an export that it sets to 0 is not output.
  Hook epilogue;
};

// ---- Key: changes between draws and devices ----

// Leave set only what the device has, and enable that on it.
struct Features {
  bool demote = true;                        // shaderDemoteToHelperInvocation; otherwise kill at the exit.
  bool signed_zero_inf_nan_preserve = true;  // shaderSignedZeroInfNanPreserveFloat32.
  bool denorm_flush_to_zero = false;         // shaderDenormFlushToZeroFloat32.
  bool rounding_mode_rte = false;            // shaderRoundingModeRTEFloat32.
  // vertexPipelineStoresAndAtomics; otherwise a vertex shader that exports memory is refused.
  bool vertex_stores = true;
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

inline constexpr uint8_t kFromShader = 0xFF;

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
  std::array<uint8_t, 2> reserved{};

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
};

SPVS_API bool operator==(const Key& a, const Key& b);
inline bool operator!=(const Key& a, const Key& b) { return !(a == b); }
SPVS_API uint64_t Hash(const Key& key);

// For std::unordered_map.
struct KeyHash {
  size_t operator()(const Key& key) const { return static_cast<size_t>(Hash(key)); }
};

}  // namespace spvs::xenos
