// SPIRV-Tools refuses a whole module for one opcode or enumerant that is newer than itself. So it gets an old
// instruction in the place of each such one, and we write those lines ourselves.
#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "io/assembly.h"
#include "io/failure.h"
#include "io/instruction_text.h"
#include "io/spirv_tools.h"
#include "io/statements.h"
#include "spirv/module.h"

namespace spvs::tools {
namespace {

using spirv::Instruction;
using spv::Op;

Result<std::string> BySpirvTools(View<uint32_t> words, IdStyle style) {
  uint32_t options = SPV_BINARY_TO_TEXT_OPTION_INDENT;
  if (style == IdStyle::kFriendlyNames) options |= SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
  spv_text text = nullptr;
  Diagnostic diagnostic;
  if (spvBinaryToText(ContextFor(SPV_ENV_UNIVERSAL_1_6), words.data(), words.size(), options, &text,
                      diagnostic.Receiver()) != SPV_SUCCESS) {
    return Error{ErrorCode::kUnsupported, fmt::format("SPIRV-Tools {} cannot disassemble the module: {}",
                                                      spvSoftwareVersionString(), diagnostic.Message())};
  }
  const std::unique_ptr<spv_text_t, decltype(&spvTextDestroy)> owner(text, spvTextDestroy);
  return std::string(text->str, text->length);
}

bool IsDeclaration(Op op) {
  return op == Op::OpCapability || op == Op::OpExecutionMode || op == Op::OpSource || op == Op::OpDecorate ||
         op == Op::OpMemberDecorate;
}

bool ParsesAlone(Instruction instruction, const spirv::Module& module) {
  std::vector<uint32_t> alone(module.words().begin(), module.words().begin() + spirv::kHeaderWords);
  alone.insert(alone.end(), instruction.begin(), instruction.end());
  Diagnostic ignored;
  return spvBinaryParse(ContextFor(SPV_ENV_UNIVERSAL_1_6), nullptr, alone.data(), alone.size(), nullptr,
                        nullptr, ignored.Receiver()) == SPV_SUCCESS;
}

// It keeps the result and its type, which SPIRV-Tools needs to read later literals.
void AppendPlaceholder(Instruction instruction, std::vector<uint32_t>& words) {
  const spirv::OpcodeInfo info = spirv::InfoOf(instruction.op());
  const Op op = info.has_type() ? Op::OpUndef : info.has_result() ? Op::OpTypeVoid : Op::OpNop;
  words.push_back(spirv::FirstWord(op, info.first_operand()));
  words.insert(words.end(), instruction.begin() + 1, instruction.begin() + info.first_operand());
}

struct Split {
  std::vector<uint32_t> known;          // The module with placeholders.
  std::map<size_t, Instruction> newer;  // By their positions among its instructions.
};

Split SplitOffNewer(const spirv::Module& module) {
  Split split{.known = {module.words().begin(), module.words().begin() + spirv::kHeaderWords}};
  std::set<spirv::Id> newer_results;
  const auto is_newer = [&](Instruction instruction) {
    const Op op = instruction.op();
    // These cannot be read without the type or the set that they name.
    if (op == Op::OpConstant || op == Op::OpSpecConstant) return newer_results.contains(instruction[1]);
    if (op == Op::OpExtInst) return newer_results.contains(instruction[3]);
    if (op == Op::OpSwitch || !spirv::InfoOf(op).known()) return false;
    return spirv::IsExtInst(op) || !ParsesAlone(instruction, module);
  };
  size_t position = 0;
  for (const Instruction instruction : module.Between(spirv::kHeaderWords, module.words().size())) {
    if (is_newer(instruction)) {
      split.newer.emplace(position, instruction);
      newer_results.insert(instruction.result());
      AppendPlaceholder(instruction, split.known);
    } else {
      split.known.insert(split.known.end(), instruction.begin(), instruction.end());
    }
    ++position;
  }
  return split;
}

}  // namespace

std::string Disassemble(View<uint32_t> words, IdStyle style) {
  Result<std::string> plain = BySpirvTools(words, style);
  spirv::Module module;
  if (plain || style != IdStyle::kNumbers || !module.Read(words)) return Unwrap(std::move(plain));

  const Split split = SplitOffNewer(module);
  // Where only declarations are newer, numbers keep the text within reach of the matching spirv-as.
  const bool only_declarations =
      std::ranges::all_of(split.newer, [](const auto& entry) { return IsDeclaration(entry.second.op()); });
  const std::string with_placeholders = Unwrap(BySpirvTools(split.known, style));
  std::string text;
  std::string_view rest = with_placeholders;
  const char* copied_to = rest.data();
  size_t position = 0;
  for (const auto& [place, instruction] : split.newer) {
    Statement placeholder;
    for (; position <= place; ++position) placeholder = TakeStatement(rest);
    text.append(copied_to, placeholder.opcode.data());
    text += InstructionText(instruction, only_declarations ? Enumerants::kAsNumbers : Enumerants::kByName);
    copied_to = rest.data();
  }
  return text.append(rest);
}

}  // namespace spvs::tools
