#include "io/assembly.h"

#include <algorithm>
#include <memory>

#include "io/failure.h"
#include "io/spirv_tools.h"

namespace spvs::tools {
namespace {

// SPIRV-Tools lack this name before 2024, and no other execution mode matters more to control flow.
std::string WithReconvergenceModeAsNumber(std::string_view text) {
  constexpr std::string_view kName = "MaximallyReconvergesKHR";
  if (text.find(kName) == std::string_view::npos) return std::string(text);
  std::string numbered;
  while (!text.empty()) {
    const std::string_view token = TakeToken(text);
    numbered += token == kName ? "!6023" : token;
  }
  return numbered;
}

}  // namespace

std::string_view TakeToken(std::string_view& text) {
  size_t end = 1;
  if (text[0] == '"') {
    while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
    ++end;
  } else if (text[0] == ';') {
    end = text.find('\n');
  } else {
    end = std::max<size_t>(text.find_first_of(" \t\r\n;"), 1);
  }
  const std::string_view token = text.substr(0, end);
  text.remove_prefix(token.size());
  return token;
}

std::vector<uint32_t> Assemble(std::string_view assembly, spv_target_env env) {
  const std::string text = WithReconvergenceModeAsNumber(assembly);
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

std::optional<uint32_t> DeclaredVersion(std::string_view text) {
  constexpr std::string_view kLead = "; Version: 1.";
  const size_t lead = text.substr(0, text.find("OpCapability")).find(kLead);
  if (lead == std::string_view::npos) return std::nullopt;
  const std::string_view minor = text.substr(lead + kLead.size(), 1);
  if (minor < "0" || minor > "9") return std::nullopt;
  return 0x10000 | static_cast<uint32_t>(minor[0] - '0') << 8;
}

}  // namespace spvs::tools
