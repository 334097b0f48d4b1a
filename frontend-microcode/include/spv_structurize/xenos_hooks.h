// Lets a host add code of its own to translated shaders, an instruction at a time. Longer hooks are easier to
// write in GLSL: see Host::vertex_hooks. docs/xenos-hooks.md is the manual for both.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>

#include "spv_structurize/base.h"
#include "spv_structurize/xenos_key.h"

namespace spvs::xenos {

struct Reflection;

// Lets a hook add to the module. Opcodes, enumerants and ids are those of SPIR-V. A hook may branch freely
// and writes no merge instructions; it is entered with a block open and must leave one open. A mistake makes
// the translation fail.
class SPVS_API Emitter {
 public:
  using List = std::initializer_list<uint32_t>;

  const Key& key() const;
  // What the shader uses under this key.
  const Reflection& reflection();

  uint32_t NewId();
  // Equal types and constants get one id, but each struct and array is new, so that it can be decorated.
  uint32_t Type(uint32_t opcode, View<uint32_t> operands);
  uint32_t Type(uint32_t opcode, List operands) { return Type(opcode, ViewOf(operands)); }
  uint32_t Constant(uint32_t opcode, uint32_t type, View<uint32_t> operands);
  uint32_t Constant(uint32_t opcode, uint32_t type, List operands) {
    return Constant(opcode, type, ViewOf(operands));
  }
  // A variable holding `type`, listed by the entry point if it is an input or output.
  uint32_t Variable(uint32_t storage_class, uint32_t type);
  // The variable for a built-in, shared with the translator. `type` must be the one that GLSL gives it.
  uint32_t BuiltIn(uint32_t built_in, uint32_t storage_class, uint32_t type);
  uint32_t EntryPoint() const;
  uint32_t GlslImport();
  // Appends an instruction that has a type and a result to the open block, and returns the result.
  uint32_t Value(uint32_t opcode, uint32_t type, View<uint32_t> operands);
  uint32_t Value(uint32_t opcode, uint32_t type, List operands) {
    return Value(opcode, type, ViewOf(operands));
  }
  // Appends any other. Capabilities, extensions, execution modes, names and decorations go to their sections.
  void Instruction(uint32_t opcode, View<uint32_t> operands);
  void Instruction(uint32_t opcode, List operands) { Instruction(opcode, ViewOf(operands)); }

  // The translator's own code for the console's formats. Words are unsigned, and colours are three floats.
  uint32_t GuestWord(uint32_t byte_address);
  uint32_t SwapBytes(uint32_t word, uint32_t order);
  uint32_t EncodeGamma(uint32_t color);
  uint32_t DecodeGamma(uint32_t color);

  // In a prologue: memory is exported only where this bool is true.
  void RestrictExports(uint32_t condition);
  // In a pixel shader's epilogue: a word in which bit n says that this pixel wrote oCn.
  uint32_t WrittenColors();
  // In a pixel shader's epilogue, under Host::defers_kill: the bool that decides whether the pixel is
  // dropped.
  uint32_t Killed();
  void SetKilled(uint32_t condition);

  struct State;
  explicit Emitter(State& state) : state_(state) {}

 private:
  static View<uint32_t> ViewOf(List list) { return {list.begin(), list.size()}; }

  State& state_;
};

// The ids of 64 values of four floats, which a hook may use and replace.
using HookValues = std::array<uint32_t, 64>;

struct Hook {
  void (*run)(void* user, Emitter& emitter, bool is_pixel_shader, HookValues& values) = nullptr;
  void* user = nullptr;
};

// A texture or vertex fetch, as a hook sees it.
struct Fetch {
  static constexpr uint32_t kNoUsage = 0xFF;

  // An id of four floats: the coordinates before a texture fetch, and otherwise the result. Replace it at
  // will.
  uint32_t value = 0;
  uint32_t fetch_constant = 0;
  // Of a vertex fetch, as in Reflection::vertex_fetches.
  uint32_t location = 0;
  uint32_t usage = kNoUsage;
  uint32_t usage_index = 0;
};

struct FetchHook {
  void (*run)(void* user, Emitter& emitter, bool is_pixel_shader, Fetch& fetch) = nullptr;
  void* user = nullptr;
};

}  // namespace spvs::xenos
