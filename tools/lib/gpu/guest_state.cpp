#include "gpu/guest_state.h"

#include <algorithm>
#include <cmath>

namespace spvs::tools::gpu {
namespace {

template <typename T>
uint32_t Field(T value, uint32_t first_bit, uint32_t width) {
  return (static_cast<uint32_t>(value) & ((1U << width) - 1)) << first_bit;
}

uint32_t Dimension(const GuestTexture& texture) {
  if (texture.shape.type == VK_IMAGE_VIEW_TYPE_CUBE) return 3;
  if (texture.shape.type == VK_IMAGE_VIEW_TYPE_3D) return 2;
  return texture.is_1d ? 0 : 1;
}

uint32_t Sizes(const ImageShape& shape) {
  if (shape.type == VK_IMAGE_VIEW_TYPE_3D)
    return (shape.width - 1) | (shape.height - 1) << 11 | (shape.depth - 1) << 22;
  return (shape.width - 1) | (shape.height - 1) << 13 | (shape.layers - 1) << 26;
}

// Format, pitch and addresses stay zero: they concern the host's copy of the texture, and no shader.
std::array<uint32_t, 6> FetchConstant(const GuestTexture& texture) {
  constexpr uint32_t kTextureType = 2;
  std::array<uint32_t, 6> words = {
      kTextureType,
      Field(texture.shape.type == VK_IMAGE_VIEW_TYPE_2D_ARRAY, 10, 1),
      Sizes(texture.shape),
      Field(texture.exponent, 13, 6) | Field(texture.filter, 19, 2) | Field(texture.filter, 21, 2) |
          Field(texture.mip_filter, 23, 2),
      Field(texture.volume_mag_filter, 0, 1) | Field(texture.volume_min_filter, 1, 1) |
          Field(texture.shape.levels - 1, 6, 4) | Field(std::lround(texture.lod_bias * 32), 12, 10) |
          Field(texture.gradient_exponents[0], 22, 5) | Field(texture.gradient_exponents[1], 27, 5),
      Field(texture.white_border, 0, 2) | Field(Dimension(texture), 9, 2)};
  for (uint32_t axis = 0; axis < 3; ++axis) words[0] |= Field(texture.address_mode, 10 + 3 * axis, 3);
  for (uint32_t lane = 0; lane < 4; ++lane) {
    words[0] |= Field(texture.signs[lane], 2 + 2 * lane, 2);
    words[3] |= Field(texture.swizzle[lane], 1 + 3 * lane, 3);
  }
  return words;
}

}  // namespace

void GuestState::SetLoop(uint32_t index, uint8_t trips, uint8_t first, int8_t step) {
  loops.at(index) = trips | Field(first, 8, 8) | Field(static_cast<uint8_t>(step), 16, 8);
}

void GuestState::SetVertexBuffer(uint32_t index, const std::vector<uint32_t>& words, WordOrder order) {
  constexpr uint32_t kVertexType = 3;
  fetch_constants.at(2 * index) = kVertexType | Field(memory.size(), 2, 30);
  fetch_constants.at(2 * index + 1) = Field(order, 0, 2) | Field(words.size(), 2, 24);
  memory.insert(memory.end(), words.begin(), words.end());
}

void GuestState::SetDrawField(xenos::DrawField field, uint32_t value, uint32_t bits, uint32_t word) {
  const auto mask = static_cast<uint32_t>(((uint64_t{1} << bits) - 1) << field.bit);
  uint32_t& target = draw_words.at(field.offset / 4 + word);
  target = (target & ~mask) | (value << field.bit & mask);
}

void GuestState::SetTexture(uint32_t index, GuestTexture texture) {
  std::ranges::copy(FetchConstant(texture), &fetch_constants.at(6 * index));
  textures[index] = std::move(texture);
}

xenos::TextureWords GuestState::TextureWords(uint32_t index) const {
  xenos::TextureWords words{};
  std::ranges::copy_n(&fetch_constants.at(words.size() * index), words.size(), words.begin());
  return words;
}

xenos::Key GuestState::WithKnownFetches(xenos::Key key) const {
  for (uint8_t i = 0; i < 32; ++i) key.SetTexture(i, TextureWords(i));
  for (uint8_t i = 0; i < 96; ++i) key.SetVertexByteOrder(i, fetch_constants[2 * i + 1]);
  return key;
}

xenos::Key GuestState::WithKnownConstants(xenos::Key key) const {
  key.known_bools.fill(~0U);
  key.bools = bools;
  key.known_loops = ~0U;
  key.loops = loops;
  return key;
}

}  // namespace spvs::tools::gpu
