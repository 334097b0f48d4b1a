#include "io/instruction_text.h"

#include <fmt/core.h>

#include <bit>
#include <optional>

#include "io/spellings.h"

namespace spvs::tools {
namespace {

std::string Quoted(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

// Nothing if the grammar lacks the value. Its parameters become the next operands.
std::optional<std::string> NameOf(std::string_view kind, uint32_t value, ExpectedOperands& expected) {
  const bool is_mask = IsMask(kind);
  std::string name;
  do {
    const uint32_t part = is_mask ? std::bit_floor(value) : value;
    const Spelling* const spelling = FindSpelling(kind, part);
    if (!spelling) return std::nullopt;
    expected.Prepend(*spelling);
    name.insert(0, fmt::format("{}{}", spelling->name, name.empty() ? "" : "|"));
    value -= part;
  } while (value != 0);
  return name;
}

}  // namespace

std::string InstructionText(spirv::Instruction instruction, Enumerants enumerants) {
  const Spelling& opcode = *FindSpelling(kOpcodeKind, static_cast<uint32_t>(instruction.op()));
  const spirv::OpcodeInfo info = spirv::InfoOf(instruction.op());
  std::string text = info.has_type() ? fmt::format("{} %{}", opcode.name, instruction[1]) : opcode.name;
  ExpectedOperands expected;
  expected.Prepend(opcode);
  bool is_raw = enumerants == Enumerants::kAsNumbers;  // An assembler takes no name after a raw word.
  for (uint32_t word = info.first_operand(); word < instruction.size(); ++word) {
    const std::string_view kind = expected.Take();
    const uint32_t value = instruction[word];
    const bool is_opcode = kind == "LiteralSpecConstantOpInteger";
    if (kind.starts_with("Id") || kind == "PairIdRefIdRef") {
      text += fmt::format(" %{}", value);
    } else if (kind == "LiteralString") {
      const std::string string = instruction.StringAt(word);
      text += ' ' + Quoted(string);
      word += string.size() / sizeof(uint32_t);
    } else if (kind == "LiteralInteger" || kind == "LiteralExtInstInteger") {
      text += fmt::format(" {}", value);
    } else {
      const std::optional<std::string> name = NameOf(is_opcode ? kOpcodeKind : kind, value, expected);
      is_raw |= !name;
      text += is_raw ? fmt::format(" !{}", value) : ' ' + name->substr(is_opcode ? kOpcodeKind.size() : 0);
    }
  }
  return text;
}

}  // namespace spvs::tools
