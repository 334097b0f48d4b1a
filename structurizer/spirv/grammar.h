// What the SPIR-V grammar says of each opcode. The tables are generated from SPIRV-Headers at build time, so
// a module may be newer than they are.
#pragma once

#include <bit>
#include <cstdint>
#include <string>

#include <spirv/unified1/spirv.hpp11>

namespace spvs::spirv {

using Id = uint32_t;

struct OpcodeInfo {
  static constexpr uint8_t kKnown = 1;
  static constexpr uint8_t kHasType = 2;
  static constexpr uint8_t kHasResult = 4;
  static constexpr uint8_t kConvergent = 8;   // The result depends on which invocations run it together.
  static constexpr uint8_t kPlainValue = 16;  // Has a type and a result, and no bearing on control flow.

  uint8_t flags;
  uint8_t min_words;
  uint16_t pattern;

  bool known() const { return flags & kKnown; }
  bool has_type() const { return flags & kHasType; }
  bool has_result() const { return flags & kHasResult; }
  bool convergent() const { return flags & kConvergent; }
  bool is_plain_value() const { return flags & kPlainValue; }
  uint32_t first_operand() const { return 1 + has_type() + has_result(); }
};

extern const uint32_t kOpcodeCount;
extern const OpcodeInfo kOpcodeInfos[];

// The operands after the result, a letter each: i is an id, l a literal word, s a string, ? not understood.
// A capital is a mask, followed by the kMaskParameters of each bit that is set. After *, the rest repeats.
extern const char* const kOperandPatterns[];
extern const char* const kMaskParameters[][32];

inline OpcodeInfo InfoOf(spv::Op op) {
  const auto opcode = static_cast<uint32_t>(op);
  return opcode < kOpcodeCount ? kOpcodeInfos[opcode] : OpcodeInfo{0, 1, 0};
}

// "OpLoad", or "opcode 1234" if the grammar lacks it.
std::string OpcodeName(spv::Op op);

constexpr uint32_t FirstWord(spv::Op op, uint32_t word_count) {
  return word_count << spv::WordCountShift | static_cast<uint32_t>(op);
}

// A view of one instruction. Word 0 holds its size and opcode.
class Instruction {
 public:
  explicit Instruction(const uint32_t* words) : words_(words) {}

  spv::Op op() const { return static_cast<spv::Op>(words_[0] & spv::OpCodeMask); }
  uint32_t size() const { return words_[0] >> spv::WordCountShift; }
  uint32_t operator[](uint32_t index) const { return words_[index]; }
  const uint32_t* begin() const { return words_; }
  const uint32_t* end() const { return words_ + size(); }

  // 0 if there is none, or if the opcode is unknown.
  Id result() const {
    const OpcodeInfo info = InfoOf(op());
    return info.has_result() ? words_[1 + info.has_type()] : 0;
  }

  // The string operand that starts at word `index`.
  std::string StringAt(uint32_t index) const {
    std::string text;
    for (uint32_t byte = index * 4; byte < size() * 4; ++byte) {
      const auto letter = static_cast<char>(words_[byte / 4] >> byte % 4 * 8);
      if (letter == '\0') break;
      text += letter;
    }
    return text;
  }

  // Calls visit(word index) for each id operand after the result. Returns the index of the first word that
  // the grammar does not explain, which is size() as a rule. Of an OpSwitch it explains only the selector
  // and the default, since the width of the literals depends on the selector's type.
  template <typename Visit>
  uint32_t ForEachIdOperand(Visit&& visit) const {
    const OpcodeInfo info = InfoOf(op());
    const char* letter = kOperandPatterns[info.pattern];
    const char* repeat = "?";
    uint32_t index = info.first_operand();
    for (const uint32_t count = size(); index < count; ++letter) {
      if (*letter == '\0') letter = repeat;
      if (*letter == 'i') {
        visit(index++);
      } else if (*letter == 'l') {
        ++index;
      } else if (*letter == '*') {
        repeat = letter + 1;
      } else if (*letter == 's') {
        while (words_[index++] >> 24 != 0 && index < count) continue;
      } else if (*letter == '?' || !VisitMask(kMaskParameters[*letter - 'A'], index, visit)) {
        break;
      }
    }
    return index;
  }

 private:
  template <typename Visit>
  bool VisitMask(const char* const* parameters, uint32_t& index, Visit& visit) const {
    for (uint32_t bits = words_[index++]; bits != 0; bits &= bits - 1) {
      for (const char* letter = parameters[std::countr_zero(bits)]; *letter != '\0'; ++letter, ++index) {
        if (index == size() || (*letter != 'i' && *letter != 'l')) return false;
        if (*letter == 'i') visit(index);
      }
    }
    return true;
  }

  const uint32_t* words_;
};

}  // namespace spvs::spirv
