// What the SPIR-V grammars say of each instruction. The tables come from one pinned release of SPIRV-Headers,
// through generate_grammar.py, so a module may be newer than they are.
//
// A pattern spells the operands after the result, a letter each:
//   i        an id
//   l        a literal word
//   s        a string
//   d, e, o  a decoration, an execution mode or an opcode, whose value decides the rest of the operands
//   A to Z   a mask, followed by the parameters of each bit that is set
//   *        the rest of the pattern repeats
//   ?        the rest is not understood
// An instruction may end before its pattern does, which is how optional operands are left out.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "spirv/generated/enums.h"

namespace spvs::spirv {

using Id = uint32_t;

namespace opcode_flags {
inline constexpr uint8_t kHasType = 1;
inline constexpr uint8_t kHasResult = 2;
inline constexpr uint8_t kConvergent = 4;   // It is tangled whatever its operands are.
inline constexpr uint8_t kSubgroup = 8;     // Its result comes from other lanes of the subgroup.
inline constexpr uint8_t kPlainValue = 16;  // It has a type and a result, and no bearing on control flow.
}  // namespace opcode_flags

// Module::IsConvergent and Module::IsSubgroupOperation know more than the opcode's flags do.
struct OpcodeInfo {
  uint8_t flags = 0;
  uint8_t min_words = 1;
  uint16_t row = 0;  // Index into kOperandPatterns. Row 0 stands for every unknown opcode.

  bool known() const { return row != 0; }
  bool has_type() const { return flags & opcode_flags::kHasType; }
  bool has_result() const { return flags & opcode_flags::kHasResult; }
  bool is_plain_value() const { return flags & opcode_flags::kPlainValue; }
  uint32_t first_operand() const { return 1 + has_type() + has_result(); }
};

extern const std::array<OpcodeInfo, spv::OpCodeLimit> kOpcodeInfos;
extern const char* const* const kOperandPatterns;

inline OpcodeInfo InfoOf(spv::Op op) {
  const auto opcode = static_cast<uint32_t>(op);
  return opcode < spv::OpCodeLimit ? kOpcodeInfos[opcode] : OpcodeInfo{};
}

// The core grammar's pattern. It takes every operand of an extended instruction for an id, and stops at the
// cases of a switch.
inline const char* CorePatternOf(spv::Op op) { return kOperandPatterns[InfoOf(op).row]; }

// The pattern of what follows `value`, for the letters d, e and o.
const char* PatternAfter(char letter, uint32_t value);
// The pattern of the parameters that one bit of a mask brings, for a capital letter.
const char* PatternOfBit(char letter, int bit);

// "OpLoad", or "opcode 1234" if the grammar lacks it.
std::string OpcodeName(spv::Op op);

constexpr bool IsExtInst(spv::Op op) {
  return op == spv::Op::OpExtInst || op == spv::Op::OpExtInstWithForwardRefsKHR;
}

// One instruction of an extended set. The default stands for an unknown one, which may be tangled.
struct ExtendedInfo {
  const char* pattern = "il?";  // It starts with the set and the instruction's number.
  uint8_t flags = opcode_flags::kConvergent;
};

// The default stands for an unknown set.
struct ExtendedSet {
  std::span<const ExtendedInfo> instructions;  // By number.
  ExtendedInfo others;                         // For the numbers beyond them.
  bool is_debug = false;                       // A NonSemantic or debug-info set.

  ExtendedInfo operator[](uint32_t number) const {
    return number < instructions.size() ? instructions[number] : others;
  }
};

// The set that an OpExtInstImport of `name` brings.
ExtendedSet ExtendedSetNamed(std::string_view name);

}  // namespace spvs::spirv
