// SPIRV-Tools refuses a whole module for one enumerant that is newer than itself. Where that is in a
// declaration, we write the instruction ourselves, in the raw notation that every assembler takes: `!6023`.
#include <memory>

#include "io/assembly.h"
#include "io/failure.h"
#include "io/spirv_tools.h"
#include "spirv/module.h"

namespace spvs::tools {
namespace {

using spirv::Instruction;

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

bool NeedsRawNotation(Instruction instruction, const spirv::Module& module) {
  const spv::Op op = instruction.op();
  if (op != spv::Op::OpCapability && op != spv::Op::OpExecutionMode && op != spv::Op::OpSource &&
      op != spv::Op::OpDecorate && op != spv::Op::OpMemberDecorate) {
    return false;
  }
  std::vector<uint32_t> alone(module.words().begin(), module.words().begin() + spirv::kHeaderWords);
  alone.insert(alone.end(), instruction.begin(), instruction.end());
  return !BySpirvTools(alone, IdStyle::kNumbers);
}

std::string InRawNotation(Instruction instruction) {
  const bool is_source = instruction.op() == spv::Op::OpSource;
  const uint32_t id_word = is_source ? 3 : instruction.op() == spv::Op::OpCapability ? 0 : 1;
  std::string text = spirv::OpcodeName(instruction.op());
  for (uint32_t word = 1; word < instruction.size(); ++word) {
    text += fmt::format(" {}{}", word == id_word ? '%' : '!', instruction[word]);
  }
  return text;
}

}  // namespace

std::string Disassemble(View<uint32_t> words, IdStyle style) {
  Result<std::string> plain = BySpirvTools(words, style);
  spirv::Module module;
  if (plain || style != IdStyle::kNumbers || !module.Read(words)) return Unwrap(std::move(plain));

  // An OpNop, which has no place among declarations, holds each one's line.
  std::vector<uint32_t> known(words.begin(), words.begin() + spirv::kHeaderWords);
  std::vector<std::string> raw_lines;
  for (const Instruction global : module.globals()) {
    if (NeedsRawNotation(global, module)) {
      raw_lines.push_back(InRawNotation(global));
      known.push_back(spirv::FirstWord(spv::Op::OpNop, 1));
    } else {
      known.insert(known.end(), global.begin(), global.end());
    }
  }
  known.insert(known.end(), words.begin() + module.globals_end(), words.end());

  const std::string with_holders = Unwrap(BySpirvTools(known, style));
  std::string text;
  auto raw_line = raw_lines.begin();
  for (std::string_view rest = with_holders; !rest.empty();) {
    const std::string_view token = TakeToken(rest);
    text += token == "OpNop" && raw_line != raw_lines.end() ? *raw_line++ : token;
  }
  return text;
}

}  // namespace spvs::tools
