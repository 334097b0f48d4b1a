#include "common/assembly.h"

#include <memory>

#include "common/failure.h"
#include "common/spirv_tools.h"

namespace spvs::tools {

std::vector<uint32_t> Assemble(const std::string& text, spv_target_env env) {
  spv_binary binary = nullptr;
  Diagnostic diagnostic;
  if (spvTextToBinaryWithOptions(ContextFor(env), text.data(), text.size(),
                                 SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS, &binary,
                                 diagnostic.Receiver()) != SPV_SUCCESS) {
    const spv_position_t position = diagnostic.Position();
    throw Failure("line {}, column {}: {}", position.line + 1, position.column + 1, diagnostic.Message());
  }
  const std::unique_ptr<spv_binary_t, decltype(&spvBinaryDestroy)> owner(binary, spvBinaryDestroy);
  return {binary->code, binary->code + binary->wordCount};
}

std::string Disassemble(View<uint32_t> words, IdStyle style) {
  uint32_t options = SPV_BINARY_TO_TEXT_OPTION_INDENT;
  if (style == IdStyle::kFriendlyNames) options |= SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
  spv_text text = nullptr;
  Diagnostic diagnostic;
  if (spvBinaryToText(ContextFor(SPV_ENV_UNIVERSAL_1_6), words.data(), words.size(), options, &text,
                      diagnostic.Receiver()) != SPV_SUCCESS) {
    throw Failure("SPIRV-Tools {} cannot disassemble the module: {}", spvSoftwareVersionString(),
                  diagnostic.Message());
  }
  const std::unique_ptr<spv_text_t, decltype(&spvTextDestroy)> owner(text, spvTextDestroy);
  return {text->str, text->length};
}

std::optional<uint32_t> DeclaredVersion(std::string_view text) {
  constexpr std::string_view kLead = "; Version: 1.";
  const size_t lead = text.substr(0, text.find("OpCapability")).find(kLead);
  if (lead == std::string_view::npos) return std::nullopt;
  const std::string_view minor = text.substr(lead + kLead.size(), 1);
  if (minor < "0" || minor > "9") return std::nullopt;
  return 0x10000 | static_cast<uint32_t>(minor[0] - '0') << 8;
}

}  // namespace spvs::tools
