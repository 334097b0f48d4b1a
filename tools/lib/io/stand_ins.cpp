#include "io/stand_ins.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <span>

#include "io/failure.h"
#include "io/spellings.h"
#include "io/spirv_tools.h"
#include "io/statements.h"
#include "spirv/module.h"

namespace spvs::tools {
namespace {

constexpr uint32_t kMark = UINT32_MAX;  // No id is this large.
constexpr uint32_t kNote = spirv::FirstWord(spv::Op::OpGroupDecorate, 3);
constexpr size_t kNoteWords = 3;

bool Assembles(std::string_view text) { return bool{AssembleBySpirvTools(text, SPV_ENV_UNIVERSAL_1_6)}; }

bool IsName(std::string_view word) { return !std::string_view("%\"!+-.0123456789").contains(word[0]); }

// Their literals take their meaning from other instructions, so they never assemble alone.
bool NeedsContext(std::string_view opcode) {
  return opcode == "OpConstant" || opcode == "OpSpecConstant" || opcode == "OpSwitch" ||
         opcode == "OpExtInst";
}

// The value of a name such as `Aligned|MakePointerVisible`. Its parameters become the next operands.
Result<uint32_t> ReadEnumerant(std::string_view kind, std::string_view word, ExpectedOperands& expected) {
  std::map<uint32_t, const Spelling*> parts;
  for (const auto name : std::views::split(word, IsMask(kind) ? '|' : ' ')) {
    const Spelling* const part = FindSpelling(kind, std::string_view(name.begin(), name.end()));
    if (!part) return Error{ErrorCode::kMalformed, fmt::format("'{}' is no {}", word, kind)};
    parts.emplace(part->value, part);
  }
  uint32_t value = 0;
  for (const auto& [bits, part] : std::views::reverse(parts)) {
    value |= bits;
    expected.Prepend(*part);
  }
  return value;
}

// One operand in a form that needs no grammar.
Result<std::string> RawOperand(std::string_view word, ExpectedOperands& expected) {
  const std::string_view kind = expected.Take();
  if (kind.empty()) return Error{ErrorCode::kMalformed, fmt::format("'{}' is one operand too many", word)};
  if (kind == "LiteralSpecConstantOpInteger") {
    const Result<uint32_t> opcode = ReadEnumerant(kOpcodeKind, "Op" + std::string(word), expected);
    return opcode ? Result<std::string>(fmt::format("!{}", *opcode)) : opcode.error();
  }
  if (!kind.starts_with("Id") && !kind.starts_with("Literal") && !kind.starts_with("Pair")) {
    const Result<uint32_t> value = ReadEnumerant(kind, word, expected);
    return value ? Result<std::string>(fmt::format("!{}", *value)) : value.error();
  }
  const bool fits = !IsName(word) && word.starts_with('%') != kind.starts_with("Literal") &&
                    word.starts_with('"') == (kind == "LiteralString");
  if (!fits) return Error{ErrorCode::kMalformed, fmt::format("'{}' is no {}", word, kind)};
  return std::string(word);
}

Result<std::string> StandInFor(const Statement& statement, const Spelling& opcode) {
  const spirv::OpcodeInfo info = spirv::InfoOf(spv::Op{opcode.value});
  std::span<const std::string_view> operands = statement.operands;
  if (info.has_result() == statement.result.empty() || (info.has_type() && operands.empty())) {
    return Error{ErrorCode::kMalformed, info.has_result() ? "its result is missing" : "it has no result"};
  }
  std::string text = fmt::format("OpGroupDecorate !{} !{} ", kMark, opcode.value);
  if (spirv::IsExtInst(spv::Op{opcode.value})) {
    // Only the assembler knows the names within an extended set.
    text += fmt::format("{} = OpExtInst", statement.result);
    for (const std::string_view word : operands) text.append(" ").append(word);
    return text;
  }
  if (info.has_type()) {
    text += fmt::format("{} = OpCompositeConstruct {}", statement.result, operands.front());
    operands = operands.subspan(1);
  } else {
    text += info.has_result() ? fmt::format("{} = OpTypeStruct", statement.result) : "OpGroupDecorate";
  }
  text += fmt::format(" !{}", kMark);  // After a raw word the assembler takes any operands.

  ExpectedOperands expected;
  expected.Prepend(opcode);
  bool is_raw = false;
  for (const std::string_view word : operands) {
    is_raw |= word.starts_with('!');
    const Result<std::string> raw = is_raw ? std::string(word) : RawOperand(word, expected);
    if (!raw) return raw.error();
    text.append(" ").append(*raw);
  }
  if (!is_raw && !expected.MayEnd()) {
    return Error{ErrorCode::kMalformed, fmt::format("an operand is missing: {}", expected.Take())};
  }
  return text;
}

// Asks the assembler once about each combination of names.
class AssemblerKnowledge {
 public:
  bool Takes(const Statement& statement) {
    std::string names = fmt::format("{} {}", statement.opcode, statement.operands.size());
    for (const std::string_view word : statement.operands) {
      if (IsName(word)) names.append(" ").append(word);
    }
    bool& is_taken = taken_[names];
    is_taken = is_taken || NeedsContext(statement.opcode) || Assembles(statement.text);
    return is_taken;
  }

  // SPIRV-Tools has one error code for all faults of the text, so only its words tell.
  static bool LacksOpcodeOf(const Statement& statement) {
    return AssembleBySpirvTools(statement.text, SPV_ENV_UNIVERSAL_1_6)
        .error()
        .message.contains("Invalid Opcode name");
  }

 private:
  std::map<std::string, bool> taken_;
};

}  // namespace

std::string WithStandIns(std::string_view assembly) {
  AssemblerKnowledge assembler;
  std::string text;
  const char* copied_to = assembly.data();
  for (std::string_view rest = assembly;;) {
    const Statement statement = TakeStatement(rest);
    if (statement.text.empty()) break;
    const Spelling* const opcode = FindSpelling(kOpcodeKind, statement.opcode);
    if (!opcode || assembler.Takes(statement)) continue;
    const Result<std::string> stand_in = StandInFor(statement, *opcode);
    if (!stand_in) {
      if (!AssemblerKnowledge::LacksOpcodeOf(statement)) break;  // The assembler will stop here, and say why.
      throw Failure("{}: in {}, {}", PlaceIn(assembly, statement.text), opcode->name,
                    stand_in.error().message);
    }
    text.append(copied_to, statement.text.data()).append(*stand_in);
    text.append(std::ranges::count(statement.text, '\n') - std::ranges::count(*stand_in, '\n'), '\n');
    copied_to = statement.text.data() + statement.text.size();
  }
  return text.append(copied_to, assembly.data() + assembly.size());
}

std::vector<uint32_t> WithoutStandIns(const std::vector<uint32_t>& words) {
  std::vector<uint32_t> restored(words.begin(), words.begin() + spirv::kHeaderWords);
  std::span<const uint32_t> rest = std::span(words).subspan(spirv::kHeaderWords);
  while (!rest.empty()) {
    const bool is_noted = rest.size() > kNoteWords && rest[0] == kNote && rest[1] == kMark;
    const spv::Op noted{is_noted ? rest[2] : 0};
    if (is_noted) rest = rest.subspan(kNoteWords);
    // Raw words in the text can give any size. The reader reports that later.
    const size_t size = std::clamp<size_t>(spirv::Instruction(rest.data()).size(), 1, rest.size());
    const size_t first = restored.size();
    const size_t mark = is_noted && !spirv::IsExtInst(noted) ? spirv::InfoOf(noted).first_operand() : size;
    for (size_t word = 0; word < size; ++word) {
      if (word != mark) restored.push_back(rest[word]);
    }
    if (is_noted) restored[first] = spirv::FirstWord(noted, restored.size() - first);
    rest = rest.subspan(size);
  }
  return restored;
}

}  // namespace spvs::tools
