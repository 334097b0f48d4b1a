// What the console's GPU holds when it draws: constants, memory and textures.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "gpu/image.h"
#include "spv_structurize/xenos.h"

namespace spvs::tools::gpu {

// Numbered as in fetch constants.
enum class SignMode : uint8_t { kUnsigned, kSigned, kBiased, kGamma };
enum class AddressMode : uint8_t { kRepeat = 0, kMirror = 1, kClampToEdge = 2, kClampToBorder = 6 };
enum class WordOrder : uint8_t { kUnchanged, kSwapInHalves, kReverse, kSwapHalves };

// A texture as an emulator has it after untiling, with the fields of its fetch constant.
struct GuestTexture {
  ImageShape shape;  // A 2D array is a stacked texture.
  bool is_1d = false;
  std::vector<Vec4> texels;         // In the order of Image::Upload.
  std::vector<Vec4> signed_texels;  // The same bits read as two's complement; optional.

  std::array<SignMode, 4> signs{};
  std::array<uint8_t, 4> swizzle{0, 1, 2, 3};  // 4 is zero and 5 is one.
  int exponent = 0;
  AddressMode address_mode = AddressMode::kClampToEdge;
  bool white_border = false;
  xenos::Filter filter = xenos::Filter::kPoint;
  xenos::Filter mip_filter = xenos::Filter::kPoint;
  xenos::Filter volume_mag_filter = xenos::Filter::kPoint;
  xenos::Filter volume_min_filter = xenos::Filter::kPoint;
  float lod_bias = 0;
  std::array<int, 2> gradient_exponents{};
};

struct GuestState {
  std::array<Vec4, 256> vertex_floats{};
  std::array<Vec4, 256> pixel_floats{};
  std::array<uint32_t, 8> bools{};
  std::array<uint32_t, 32> loops{};
  std::array<uint32_t, 192> fetch_constants{};
  float alpha_reference = 0;
  std::vector<uint32_t> memory;  // From address 0, as little-endian loads see it.
  // If the host splits memory, each of its buffers gets this many words of it in turn. With 0 each gets all.
  uint32_t split_words = 0;
  std::map<uint32_t, GuestTexture> textures;
  std::map<uint32_t, std::vector<Vec4>> vertex_tables;  // By location.
  std::array<uint32_t, 256> draw_words{};               // The buffer that Host::draw lays out.

  void SetBool(uint32_t index) { bools.at(index / 32) |= 1U << index % 32; }
  void SetLoop(uint32_t index, uint8_t trips, uint8_t first = 0, int8_t step = 1);
  // Appends `words` to memory, and points vertex constant `index` at them. Assembly's vfN is constant 95 - N.
  void SetVertexBuffer(uint32_t index, const std::vector<uint32_t>& words,
                       WordOrder order = WordOrder::kUnchanged);
  // Sets `bits` bits of a field, in the word `word` after its first.
  void SetDrawField(xenos::DrawField field, uint32_t value, uint32_t bits = 32, uint32_t word = 0);
  void SetTexture(uint32_t index, GuestTexture texture);
  xenos::TextureWords TextureWords(uint32_t index) const;

  // `key`, with the class of every texture and the byte order of every vertex buffer known.
  xenos::Key WithKnownFetches(xenos::Key key = {}) const;
  // `key`, with every bool and loop constant known to have its value here.
  xenos::Key WithKnownConstants(xenos::Key key = {}) const;
};

}  // namespace spvs::tools::gpu
