#include "spirv/grammar.h"

#include <algorithm>
#include <iterator>

namespace spvs::spirv {
namespace {

using namespace opcode_flags;

struct OpcodeRow {
  uint16_t opcode;
  const char* name;
  const char* pattern;
  uint8_t min_words;
  uint8_t flags;
};

struct EnumerantRow {
  uint32_t value;
  const char* pattern;
};

struct ExtendedGrammar {
  std::string_view name;
  std::span<const ExtendedInfo> instructions;
};

#include "spirv/generated/tables.inc"

constexpr auto kPatternsByRow = [] {
  std::array<const char*, std::size(kOpcodeRows) + 1> patterns{"?"};
  std::ranges::transform(kOpcodeRows, patterns.begin() + 1, &OpcodeRow::pattern);
  return patterns;
}();

const char* PatternIn(std::span<const EnumerantRow> rows, uint32_t value) {
  const auto row = std::ranges::lower_bound(rows, value, {}, &EnumerantRow::value);
  return row != rows.end() && row->value == value ? row->pattern : "?";
}

}  // namespace

// Opcodes are sparse, but the reader asks about every instruction, so the answer is worth a dense table.
constinit const std::array<OpcodeInfo, spv::OpCodeLimit> kOpcodeInfos = [] {
  std::array<OpcodeInfo, spv::OpCodeLimit> infos{};
  uint16_t number = 0;
  for (const OpcodeRow& row : kOpcodeRows) infos[row.opcode] = {row.flags, row.min_words, ++number};
  return infos;
}();

constinit const char* const* const kOperandPatterns = kPatternsByRow.data();

const char* PatternAfter(char letter, uint32_t value) {
  if (letter == 'o') return CorePatternOf(static_cast<spv::Op>(value));
  return letter == 'd' ? PatternIn(kDecorationRows, value) : PatternIn(kExecutionModeRows, value);
}

const char* PatternOfBit(char letter, int bit) { return kMaskRows[letter - 'A'][bit]; }

std::string OpcodeName(spv::Op op) {
  const OpcodeInfo info = InfoOf(op);
  if (info.known()) return kOpcodeRows[info.row - 1].name;
  return "opcode " + std::to_string(static_cast<uint32_t>(op));
}

ExtendedSet ExtendedSetNamed(std::string_view name) {
  // SPV_KHR_non_semantic_info allows such a set nothing but ids, so that a reader need not know it.
  if (name.starts_with("NonSemantic.")) return {.others = {"il*i", 0}, .is_debug = true};
  const auto* const grammar = std::ranges::find(kExtendedGrammars, name, &ExtendedGrammar::name);
  if (grammar == std::end(kExtendedGrammars)) return {};
  return {.instructions = grammar->instructions,
          .is_debug = name == "DebugInfo" || name == "OpenCL.DebugInfo.100"};
}

}  // namespace spvs::spirv
