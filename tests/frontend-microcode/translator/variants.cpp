#include "frontend-microcode/translator/variants.h"

#include <initializer_list>
#include <random>
#include <stdexcept>

#include "analyze/draw_fields.h"
#include "spv_structurize/xenos_hosts.h"

namespace spvs::test {
namespace {

using namespace xenos;

class Choices {
 public:
  explicit Choices(std::span<const uint8_t> bytes) : bytes_(bytes) {}

  uint8_t Byte() {
    if (position_ == bytes_.size()) throw std::logic_error("there are more choices than kVariantBytes");
    return bytes_[position_++];
  }
  uint32_t Word() { return Byte() * 0x01010101U; }
  bool OneIn(uint32_t odds) { return Byte() % odds == odds - 1; }

  void Flip(std::initializer_list<bool*> flags, uint32_t odds = 2) {
    for (bool* flag : flags) *flag = *flag != OneIn(odds);
  }

  // Leaves the value, or makes it one of `count` from `first` on, or seldom the one after those.
  template <typename T>
  void Vary(T& value, int count, int first = 0) {
    const uint8_t byte = Byte();
    if (byte >= 128) value = static_cast<T>(first + (byte == 255 ? count : byte % count));
  }

 private:
  std::span<const uint8_t> bytes_;
  size_t position_ = 0;
};

Semantic ChooseSemantic(Choices& c) {
  const uint8_t byte = c.Byte();
  return {static_cast<Usage>(byte % 14), static_cast<uint8_t>(byte / 128)};
}

void VaryTables(Choices& c, Shader& shader) {
  if (c.OneIn(3))
    shader.float_literals = {{0, {0, 0x3F800000, 0x7F800000, 0xFFC00000}}, {1, {1, 0x80000000, 0, 0}}};
  if (c.OneIn(4)) shader.bool_literals = {{0, true}, {129, false}};
  if (c.OneIn(4)) shader.loop_literals = {{0, 0x010002}};
  const uint8_t interpolators = c.Byte();
  if (interpolators % 4 == 3) shader.interpolators.emplace();
  for (uint8_t index = 0; index < 4; ++index) {
    const Interpolator entry{index, ChooseSemantic(c), c.OneIn(4)};
    if (shader.interpolators && (interpolators >> (4 + index) & 1) != 0)
      shader.interpolators->push_back(entry);
  }
  const bool has_elements = c.OneIn(2);
  for (uint32_t slot = 0; slot < 16; ++slot) {
    const VertexElement element{slot, ChooseSemantic(c)};
    if (has_elements) shader.vertex_elements.push_back(element);
  }
  c.Vary(shader.register_count, 65);
  if (const uint8_t byte = c.Byte(); byte >= 192) shader.parameter_register = byte % 4;
  if (const uint8_t byte = c.Byte(); byte >= 240) shader.domain = static_cast<Domain>(byte % 5);
  c.Flip({&shader.is_tessellated}, 32);
}

void VaryConstants(Choices& c, Key& key) {
  key.known_bools.fill(c.Word());
  key.bools.fill(c.Word());
  key.known_loops = c.Word();
  for (uint32_t i = 0, value = c.Word(); i < key.loops.size(); ++i) key.loops[i] = value >> i % 8;
  key.signed_textures ^= c.Word();
  key.plain_textures = c.Word();
  key.user[0] = c.Word();
  key.linear_textures = key.user[0] ^ key.known_loops;
  // A few bytes seed all of the fetch constants. A key may also hold bits that SetTexture never gives.
  const uint8_t kind = c.Byte();
  std::minstd_rand random(c.Word() + 1);
  const auto word = [&] { return static_cast<uint32_t>(random() * 2654435761U); };
  for (uint8_t i = 0; i < 32 && kind >= 128; ++i) {
    if (kind >= 240) key.textures[i] = {word(), word()};
    if (kind < 240 && word() >> 30 != 0) key.SetTexture(i, {word(), word(), word(), word(), word(), word()});
  }
  for (uint8_t i = 0; i < 96 && kind % 2 == 1; ++i)
    key.SetVertexByteOrder(i, kind % 4 == 1 ? 2 : word() >> 30);
}

void VaryGeometry(Choices& c, Key& key) {
  const auto mask = static_cast<uint16_t>(~c.Word());
  key.interpolator_mask = mask;
  if (c.OneIn(2)) PackInterpolators(mask, key);
  if (const uint8_t byte = c.Byte(); byte >= 224) key.interpolator_locations[1] = byte % 32;
  c.Vary(key.register_count, 64, 1);
  c.Vary(key.primitive, 3);
  // A draw with both is refused, so that is made rare.
  const uint8_t kind = c.Byte();
  if (kind % 4 == 1 || kind == 255) key.domain = static_cast<Domain>(kind == 253 ? 5 : 1 + kind / 4 % 4);
  if (kind % 4 >= 2) key.expansion = static_cast<Expansion>(kind == 254 ? 4 : 1 + kind / 4 % 3);
  c.Vary(key.tessellation_mode, 3);
  c.Vary(key.vertex_kill, 2);
  c.Vary(key.clip_planes, 7);
  c.Flip(
      {&key.clip_planes_cull, &key.position_xy_divided, &key.position_z_divided, &key.position_w_reciprocal});
}

void VaryPixels(Choices& c, Key& key) {
  key.centroid_mask = static_cast<uint16_t>(c.Word());
  c.Vary(key.parameter_register, 16);
  c.Vary(key.alpha_test, 8);
  for (int8_t& exponent : key.color_exponents) c.Vary(exponent, 64, -32);
  key.gamma_mask = c.Byte();
  const uint8_t samples = c.Byte();
  key.samples = samples == 255 ? 3 : static_cast<uint8_t>(1 << samples % 3);
  c.Vary(key.depth, 4);
  c.Flip({&key.alpha_to_mask, &key.alpha_test_tolerance, &key.early_tests, &key.sample_shading,
          &key.exact_interpolation});
}

void VaryArithmetic(Choices& c, Key& key) {
  Features& f = key.features;
  c.Flip({&f.demote, &f.signed_zero_inf_nan_preserve, &f.denorm_flush_to_zero, &f.rounding_mode_rte,
          &f.rounding_mode_rtz, &f.quad_derivatives, &key.allow_contraction});
  c.Flip({&f.vertex_stores, &key.legacy_arithmetic, &key.round_toward_zero}, 5);
}

Host ChooseReadyMadeHost(Choices& c) {
  const uint8_t byte = c.Byte();
  const XeniaDevice device{0xFFFFFFFF >> byte / 4 % 6, !c.OneIn(2), !c.OneIn(2)};
  if (byte % 4 == 2) return XeniaHost(device);
  if (byte % 4 == 3) return RecompilerHost(static_cast<ConstantSource>(byte / 4 % 2));
  return {};
}

// Fields may overlap, which changes what a shader computes but not whether it is valid.
void VaryDrawLayout(Choices& c, DrawLayout& draw) {
  const uint32_t share = 2U * c.Byte();
  ForEachDrawField(draw, [&](const char*, DrawField& field, uint32_t bits) {
    const uint8_t chance = c.Byte();
    const uint8_t place = c.Byte();
    if (chance >= share) return;
    const uint32_t offset = place == 255 ? 0xFFFC : 4 * place;
    field = {static_cast<uint16_t>(offset), static_cast<uint16_t>(bits < 32 ? place % (33 - bits) : 0)};
    if (place < 8) field = {};
  });
}

void VaryHost(Choices& c, Host& host) {
  c.Vary(host.constant_source, 2);
  c.Vary(host.vertex_source, 2);
  c.Vary(host.texture_source, 2);
  c.Vary(host.texture_swizzle, 2);
  if (c.OneIn(2)) host.image_arrays.fill({8, 0});
  c.Vary(host.sampler_array.set, 8, 1);
  c.Vary(host.guest_memory.binding, 32);
  c.Vary(host.bool_source, 2);
  c.Vary(host.address_slots[kFetchConstants], 32);
  for (uint8_t& scale : host.resolution_scale) c.Vary(scale, 3, 1);
  host.push_constant_offset = c.Byte() / 8 * 8;
  host.first_bool_id = c.Byte();
  const uint8_t buffers = c.Byte();
  host.guest_memory_buffers = buffers == 255 ? 3 : static_cast<uint8_t>(1 << buffers % 3);
  for (int i = 0; i < 3; ++i) {
    Attribute attribute{ChooseSemantic(c), c.Byte()};
    c.Vary(attribute.type, 3);
    if (c.OneIn(2)) host.attributes.push_back(attribute);
  }
  c.Flip({&host.defers_kill, &host.packs_float_constants, &host.binds_arrays, &host.lenient, &host.names});
  c.Flip({&host.has_texture_constants, &host.prepares_textures}, 4);
  VaryDrawLayout(c, host.draw);
}

}  // namespace

Variant ChooseVariant(std::span<const uint8_t, kVariantBytes> bytes) {
  Choices c(bytes);
  Variant variant;
  VaryTables(c, variant.shader);
  VaryConstants(c, variant.key);
  VaryGeometry(c, variant.key);
  VaryPixels(c, variant.key);
  VaryArithmetic(c, variant.key);
  variant.host = ChooseReadyMadeHost(c);
  uint32_t minor_version = 3;
  c.Vary(minor_version, 7);
  variant.host.spirv_version = 0x10000 | minor_version << 8;
  if (!c.OneIn(4)) VaryHost(c, variant.host);
  return variant;
}

bool IsKnownToValidator(std::span<const uint32_t> words) {
  constexpr uint32_t kHeaderWords = 5, kOpCapability = 2 << 16 | 17, kQuadControl = 5087;
  for (size_t at = kHeaderWords; words[at] == kOpCapability; at += 2) {
    if (words[at + 1] == kQuadControl) return false;
  }
  return true;
}

}  // namespace spvs::test
