#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "decode/program.h"
#include "spv_structurize/xenos.h"

namespace spvs::xenos {

// The constants whose values are known while translating: the key's, and over them the shader's literals.
class KnownConstants {
 public:
  KnownConstants(const Shader& shader, const Key& key) : shader_(shader), key_(key) {
    for (const BoolLiteral& literal : shader.bool_literals) {
      key_.SetBool(static_cast<uint8_t>(literal.index), literal.value);
    }
    for (const LoopLiteral& literal : shader.loop_literals) {
      key_.SetLoop(static_cast<uint8_t>(literal.index), literal.value);
    }
    for (uint32_t i = 0; i < shader.float_literals.size(); ++i)
      floats_[shader.float_literals[i].index] = i + 1;
  }

  const Shader& shader() const { return shader_; }
  std::optional<bool> Bool(uint32_t index) const { return key_.Bool(static_cast<uint8_t>(index)); }
  std::optional<uint32_t> Loop(uint32_t index) const { return key_.Loop(static_cast<uint8_t>(index)); }
  // Null if unknown.
  const FloatLiteral* Float(uint32_t index) const {
    return floats_[index] == 0 ? nullptr : &shader_.float_literals[floats_[index] - 1];
  }

 private:
  const Shader& shader_;
  Key key_;
  std::array<uint32_t, kFloatConstantCount> floats_{};  // A position among the literals, plus one.
};

}  // namespace spvs::xenos
