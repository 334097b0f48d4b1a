// Lets a host add code of its own to translated shaders. docs/xenos-hooks.md is the manual.
#pragma once

#include <array>
#include <cstdint>

#include "spv_structurize/base.h"

namespace spvs::xenos {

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

}  // namespace spvs::xenos
