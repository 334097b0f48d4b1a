#include "io/assembly.h"

#include "io/failure.h"
#include "io/spirv_tools.h"
#include "io/stand_ins.h"
#include "io/statements.h"

namespace spvs::tools {
namespace {

void RefuseColourCodes(std::string_view assembly) {
  for (std::string_view rest = assembly; !rest.empty();) {
    const std::string_view token = TakeToken(rest);
    if (token[0] == '"' || token[0] == ';' || !token.contains("\x1B[")) continue;
    throw Failure(
        "{}: the text holds a terminal's colour codes, as `spirv-dis --color` writes; disassemble with "
        "--no-color",
        PlaceIn(assembly, token.substr(token.find('\x1B'))));
  }
}

}  // namespace

std::vector<uint32_t> Assemble(std::string_view assembly, spv_target_env env) {
  if (Result<std::vector<uint32_t>> words = AssembleBySpirvTools(assembly, env)) return std::move(*words);
  RefuseColourCodes(assembly);
  return WithoutStandIns(Unwrap(AssembleBySpirvTools(WithStandIns(assembly), env)));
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
