#include "cli/emit.h"

#include "dot/dot.h"
#include "io/assembly.h"
#include "io/files.h"

namespace spvs::cli {

std::string EmitModule(Emit form, const std::vector<uint32_t>& before, const std::vector<uint32_t>& after) {
  if (form == Emit::kAssembly) return tools::Disassemble(after);
  if (form == Emit::kDot) return tools::Unwrap(tools::DrawDot(before, after));
  return std::string(tools::AsChars(after));
}

}  // namespace spvs::cli
