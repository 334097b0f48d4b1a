// How translated shaders meet their host: what an embedder fixes once.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "spv_structurize/base.h"
#include "spv_structurize/xenos_draw.h"
#include "spv_structurize/xenos_hooks.h"
#include "spv_structurize/xenos_key.h"

namespace spvs::xenos {

// Direct3D 9's meanings of vertex elements and interpolators.
enum class Usage : uint8_t {
  kPosition,
  kBlendWeight,
  kBlendIndices,
  kNormal,
  kPointSize,
  kTexCoord,
  kTangent,
  kBinormal,
  kTessFactor,
  kTransformedPosition,
  kColor,
  kFog,
  kDepth,
  kSample,
};

struct Semantic {
  Usage usage = Usage::kPosition;
  uint8_t index = 0;  // 0 to 15.

  bool operator==(const Semantic& other) const { return usage == other.usage && index == other.index; }
};

struct Binding {
  uint32_t set = 0;
  uint32_t binding = 0;
};

// The read-only buffers. All are tightly packed little-endian words. A module declares only those it reads.
enum ConstantBuffer : uint8_t {
  kVertexFloats,       // c0 to c255: 4096 bytes.
  kPixelFloats,        // The same for the pixel shader.
  kBoolsAndLoops,      // 8 words of bools, then 32 loop constants: 160 bytes.
  kFetchConstants,     // 192 words: 768 bytes. Prepared textures follow them, and add 6656 bytes.
  kDrawConstants,      // What Host::draw places, padded to a multiple of 16 bytes.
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
enum class TextureSwizzle : uint8_t {
  kShader,  // Views have the identity swizzle.
  kView,    // Views carry the guest's swizzle, and repeat the last component of a short format.
};
enum class BoolSource : uint8_t { kBuffer, kSpecializationConstants };

enum class AttributeType : uint8_t {
  kFloats,        // Four floats.
  kUints,         // Four unsigned integers, which become floats of the same value.
  kPackedNormal,  // Four unsigned integers, of which x holds signed fractions of 11, 11 and 10 bits.
};

// The attribute that a container's fetches of one semantic read.
struct Attribute {
  Semantic semantic;
  uint8_t location = 0;
  AttributeType type = AttributeType::kFloats;
};

inline constexpr uint8_t kNoAddress = 0xFF;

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
  // A storage buffer, for the vertex fetches that can read neither guest memory nor an attribute.
  Binding vertex_tables{0, 8};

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
  // These run around each fetch whose result is used.
  FetchHook before_texture;
  FetchHook after_texture;
  FetchHook after_attribute;
  // For each stage, a SPIR-V module compiled from GLSL, or none. Its functions are linked into each shader of
  // the stage, and called where their names say. In a host file each is the path of a .spv file.
  std::vector<uint32_t> vertex_hooks;
  std::vector<uint32_t> pixel_hooks;
  // A killed pixel reaches the epilogue, which gets the flag, and is discarded after it.
  bool defers_kill = false;

  DrawLayout draw;
  std::array<uint8_t, 2> resolution_scale{1, 1};  // Host pixels for each guest pixel, across and down.

  // The float buffers hold only Reflection::float_constants, without gaps, unless the shader indexes them.
  bool packs_float_constants = false;
  // Which of the push constants' addresses is each ConstantBuffer's. A shader that needs one with kNoAddress
  // is refused.
  std::array<uint8_t, kConstantBufferCount> address_slots{0, 1, 2, 3, 4, 5, 6};
  BoolSource bool_source = BoolSource::kBuffer;
  uint32_t first_bool_id = 0;  // As a specialization constant, bN has this id plus N.
  // Fixed locations and types. Other fetches read floats, from the locations after the highest of these.
  std::vector<Attribute> attributes;
  uint8_t guest_memory_buffers = 1;  // 1, 2 or 4: an array of buffers shares the 512 MiB equally.

  // 1D and 2D textures are bound as 2D arrays, and descriptors are shared and numbered as in Xenia.
  bool binds_arrays = false;
  TextureSwizzle texture_swizzle = TextureSwizzle::kShader;
  bool has_texture_constants = true;  // Otherwise every texture is plain, and sizes come from the images.

  // As in Xenia, a shader ends where it runs off its end, and a write to an unknown export is skipped, as is
  // a memory export that the device cannot make. Otherwise such shaders are refused.
  bool lenient = false;

  // Adds OpNames for a debugger: of registers, resources, inputs, outputs and Shader::variables.
  bool names = false;

  // The host calls PrepareTexture in xenos_textures.h, and its views are as with TextureSwizzle::kView.
  bool prepares_textures = false;
};

}  // namespace spvs::xenos
