#include "analyze/arguments.h"

#include <algorithm>
#include <string>

#include "analyze/draw_fields.h"
#include "analyze/pixel_state.h"
#include "base/message.h"
#include "decode/program.h"

namespace spvs::xenos {
namespace {

// Of offsets and bindings that others follow, so that those do not wrap round.
constexpr int64_t kHighestStart = INT32_MAX;

// Remembers the first field that is out of range.
class RangeChecker {
 public:
  template <typename T>
  void Check(const char* field, T value, int64_t lowest, int64_t highest) {
    const auto number = static_cast<int64_t>(+value);
    if (number < lowest || number > highest) Fail(field, number, lowest, highest);
  }
  template <typename Enum>
  void CheckEnum(const char* field, Enum value, Enum last) {
    Check(field, static_cast<int>(value), 0, static_cast<int>(last));
  }

  Status status;

 private:
  void Fail(const char* field, int64_t value, int64_t lowest, int64_t highest) {
    if (!status) return;
    status =
        Error{ErrorCode::kMalformed, std::string(field) + " is " + std::to_string(value) + ", and must be " +
                                         std::to_string(lowest) + " to " + std::to_string(highest)};
  }
};

void CheckShader(const Shader& shader, RangeChecker& c) {
  c.CheckEnum("the shader's stage", shader.stage, Stage::kPixel);
  for (const FloatLiteral& literal : shader.float_literals) {
    c.Check("a float literal's index", literal.index, 0, kFloatConstantCount - 1);
  }
  for (const BoolLiteral& literal : shader.bool_literals) {
    c.Check("a bool literal's index", literal.index, 0, kBoolConstantCount - 1);
  }
  for (const LoopLiteral& literal : shader.loop_literals) {
    c.Check("a loop literal's index", literal.index, 0, kLoopConstantCount - 1);
  }
  if (shader.interpolators) {
    for (const Interpolator& interpolator : *shader.interpolators) {
      c.Check("an interpolator's index", interpolator.index, 0, kInterpolatorCount - 1);
      c.Check("an interpolator's usage", static_cast<int>(interpolator.semantic.usage), 0, 15);
      c.Check("an interpolator's usage index", interpolator.semantic.index, 0, 15);
    }
  }
  for (const VertexElement& element : shader.vertex_elements)
    c.Check("a vertex element's usage index", element.semantic.index, 0, 15);
  c.CheckEnum("the shader's domain", shader.domain, Domain::kQuadPatch);
  c.Check("the shader's register count", shader.register_count, 0, kTemporaryCount);
  c.Check("the shader's parameter register", shader.parameter_register.value_or(0), 0, kTemporaryCount - 1);
}

void CheckPixelState(const Key& key, const Host& host, RangeChecker& c) {
  for (const uint8_t scale : host.resolution_scale)
    c.Check("the host's resolution scale", scale, 1, UINT8_MAX);
  if (c.status && MayTestAlpha(key, host.draw) && !host.draw.alpha_reference) {
    c.status =
        Error{ErrorCode::kMalformed, "an alpha test needs the host to place DrawLayout::alpha_reference"};
  }
  c.CheckEnum("the key's depth mode", key.depth, Depth::kFloat24Rounded);
  if (c.status && key.samples != 1 && key.samples != 2 && key.samples != 4) {
    c.status = Error{ErrorCode::kMalformed,
                     "the key's sample count is " + std::to_string(key.samples) + ", and must be 1, 2 or 4"};
  }
  if (c.status && key.round_toward_zero && !key.legacy_arithmetic)
    c.status = Error{ErrorCode::kMalformed, "the key's round_toward_zero needs its legacy_arithmetic"};
}

void CheckKey(const Key& key, RangeChecker& c) {
  if (key.parameter_register != kFromShader) {
    c.Check("the key's parameter register", key.parameter_register, 0, kInterpolatorCount - 1);
  }
  if (key.register_count != kFromShader)
    c.Check("the key's register count", key.register_count, 1, kTemporaryCount);
  c.CheckEnum("the key's primitive", key.primitive, Primitive::kLines);
  c.CheckEnum("the key's domain", key.domain, Domain::kQuadPatch);
  c.CheckEnum("the key's tessellation mode", key.tessellation_mode, TessellationMode::kAdaptive);
  c.CheckEnum("the key's expansion", key.expansion, Expansion::kRectangles);
  c.CheckEnum("the key's vertex kill", key.vertex_kill, VertexKill::kAll);
  c.Check("the key's number of clip planes", key.clip_planes, 0, 6);
  c.CheckEnum("the key's alpha test", key.alpha_test, Compare::kAlways);
  for (const int8_t exponent : key.color_exponents)
    c.Check("a colour exponent in the key", exponent, -32, 31);
}

void CheckDrawFields(const DrawLayout& draw, RangeChecker& c) {
  ForEachDrawField(draw, [&](const char* name, DrawField field, uint32_t bits) {
    const uint32_t highest_bit = 32 - std::min(bits, 32U);
    if (!field || (field.offset % 4 == 0 && field.bit <= highest_bit) || !c.status) return;
    c.status =
        MakeError(ErrorCode::kMalformed, "the draw field ", name, " is at byte ", field.offset, ", bit ",
                  field.bit, ", and must be at a multiple of 4, with a bit of at most ", highest_bit);
  });
}

void CheckHost(const Host& host, RangeChecker& c) {
  CheckDrawFields(host.draw, c);
  c.Check("the host's major SPIR-V version", host.spirv_version >> 16, 1, 1);
  c.Check("the host's minor SPIR-V version", host.spirv_version >> 8 & 0xFF, 0, 6);
  c.Check("the low byte of the host's SPIR-V version", host.spirv_version & 0xFF, 0, 0);
  c.CheckEnum("the host's constant source", host.constant_source, ConstantSource::kBufferAddresses);
  c.CheckEnum("the host's vertex source", host.vertex_source, VertexSource::kAttributes);
  c.CheckEnum("the host's texture source", host.texture_source, TextureSource::kBindless);
  c.CheckEnum("the host's texture swizzle", host.texture_swizzle, TextureSwizzle::kView);
  if (!host.has_texture_constants)
    c.Check("prepares_textures, in a host that has no texture constants,", host.prepares_textures, 0, 0);
  c.Check("the host's push constant offset modulo 8", host.push_constant_offset % 8, 0, 0);
  c.Check("the host's push constant offset", host.push_constant_offset, 0, kHighestStart);
  for (const Binding first : {host.vertex_textures, host.pixel_textures})
    c.Check("the host's first binding for textures", first.binding, 0, kHighestStart);
  c.CheckEnum("the host's bool source", host.bool_source, BoolSource::kSpecializationConstants);
  c.Check("the host's first bool id", host.first_bool_id, 0, UINT32_MAX - kBoolConstantCount);
  if (host.guest_memory_buffers != 4)
    c.Check("the host's number of guest memory buffers, if not 4,", host.guest_memory_buffers, 1, 2);
  for (const uint8_t slot : host.address_slots) {
    if (slot != kNoAddress) c.Check("an address slot of the host", slot, 0, 31);
  }
  for (const Attribute& attribute : host.attributes) {
    c.Check("the usage of an attribute of the host", static_cast<int>(attribute.semantic.usage), 0, 15);
    c.Check("the usage index of an attribute of the host", attribute.semantic.index, 0, 15);
    c.CheckEnum("the type of an attribute of the host", attribute.type, AttributeType::kPackedNormal);
  }
}

}  // namespace

Status CheckArguments(const Shader& shader, const Key& key, const Host& host) {
  RangeChecker checker;
  CheckShader(shader, checker);
  CheckKey(key, checker);
  CheckHost(host, checker);
  CheckPixelState(key, host, checker);
  return checker.status;
}

}  // namespace spvs::xenos
