// The input is a slot's worth of bits that choose the stage, the host and the key, and then microcode.
#include <cstring>

#include "xenos_oracle.h"

namespace {

using namespace spvs::xenos;

constexpr size_t kChoiceBytes = 12;

class Choices {
 public:
  explicit Choices(const uint8_t* bytes) : bytes_(bytes) {}

  template <typename T = bool>
  T Take(uint32_t bits = 1) {
    uint32_t value = 0;
    for (; bits > 0; --bits, ++position_) value = value << 1 | (bytes_[position_ / 8] >> position_ % 8 & 1);
    return static_cast<T>(value);
  }

 private:
  const uint8_t* bytes_;
  size_t position_ = 0;
};

// Zero bits give the default key.
Key ChooseKey(Choices& choices) {
  Key key;
  key.known_bools.fill(choices.Take<uint32_t>(4) * 0x11111111);
  key.bools.fill(choices.Take<uint32_t>(4) * 0x11111111);
  key.known_loops = choices.Take<uint32_t>(2) * 0x55555555;
  for (uint32_t i = 0, value = choices.Take<uint32_t>(8) * 0x010101; i < 32; ++i)
    key.loops[i] = value >> i % 8;
  key.signed_textures ^= choices.Take<uint32_t>(2) * 0x55555555;
  key.interpolator_mask ^= choices.Take<uint16_t>(4) * 0x1111;
  key.centroid_mask = choices.Take<uint16_t>(2);
  key.interpolator_locations[1] ^= choices.Take<uint8_t>(8);
  key.parameter_register += choices.Take<uint8_t>(5);
  key.register_count += choices.Take<uint8_t>(7);
  key.primitive = choices.Take<Primitive>(2);
  key.alpha_test = static_cast<Compare>(7 - choices.Take<uint8_t>(3));
  key.color_exponents[0] = choices.Take<int8_t>(8);
  key.gamma_mask = choices.Take<uint8_t>(4);
  for (bool* flag :
       {&key.position_xy_divided, &key.position_z_divided, &key.position_w_reciprocal, &key.legacy_arithmetic,
        &key.features.demote, &key.features.signed_zero_inf_nan_preserve, &key.features.denorm_flush_to_zero,
        &key.features.rounding_mode_rte, &key.features.vertex_stores}) {
    *flag = *flag != choices.Take();
  }
  return key;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < 2 * kChoiceBytes) return 0;
  Choices choices(data);
  Shader shader{choices.Take<Stage>(), std::vector<uint32_t>((size - kChoiceBytes) / 12 * 3)};
  std::memcpy(shader.microcode.data(), data + kChoiceBytes, 4 * shader.microcode.size());
  if (choices.Take())
    shader.float_literals = {{0, {0, 0x3F800000, 0x7F800000, 0xFFC00000}}, {1, {1, 0x80000000, 0, 0}}};
  const Host host{.constant_source = choices.Take<ConstantSource>(),
                  .vertex_source = choices.Take<VertexSource>(),
                  .texture_source = choices.Take<TextureSource>()};
  spvs::test::CheckTranslation(shader, ChooseKey(choices), host);
  return 0;
}
