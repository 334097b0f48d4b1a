// A view of one instruction, and the walk over its operands.
#pragma once

#include <bit>
#include <cstdint>
#include <string>

#include "spirv/grammar.h"

namespace spvs::spirv {

constexpr uint32_t FirstWord(spv::Op op, uint32_t word_count) {
  return word_count << spv::WordCountShift | static_cast<uint32_t>(op);
}

// Word 0 holds the size and the opcode.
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

  // Calls visit(word index) for each word that `pattern` takes for an id, and returns the index of the first
  // word that it does not explain. Module::ForEachIdOperand finds the right pattern.
  template <typename Visit>
  uint32_t ForEachIdIn(const char* pattern, Visit&& visit) const {
    const char* repeat = "?";
    uint32_t index = InfoOf(op()).first_operand();
    for (const uint32_t count = size(); index < count;) {
      if (*pattern == '\0') pattern = repeat;
      const char letter = *pattern++;
      if (letter == 'i') {
        visit(index++);
      } else if (letter == 'l') {
        ++index;
      } else if (letter == '*') {
        repeat = pattern;
      } else if (letter == 's') {
        while (words_[index++] >> 24 != 0 && index < count) continue;
      } else if (letter == 'd' || letter == 'e' || letter == 'o') {
        pattern = PatternAfter(letter, words_[index++]);
      } else if (letter == '?' || !VisitMask(letter, index, visit)) {
        break;
      }
    }
    return index;
  }

 private:
  template <typename Visit>
  bool VisitMask(char mask, uint32_t& index, Visit& visit) const {
    for (uint32_t bits = words_[index++]; bits != 0; bits &= bits - 1) {
      const char* letter = PatternOfBit(mask, std::countr_zero(bits));
      for (; *letter != '\0'; ++letter, ++index) {
        if (index == size() || (*letter != 'i' && *letter != 'l')) return false;
        if (*letter == 'i') visit(index);
      }
    }
    return true;
  }

  const uint32_t* words_;
};

}  // namespace spvs::spirv
