#include "assembler/assembler.h"

#include <stdexcept>
#include <utility>

#include "files/bytes.h"
#include "text/assembler.h"

namespace spvs::tools {

std::vector<uint32_t> AssembleMicrocode(std::string_view listing) {
  Result<xenos::Shader> shader = xenos::assembly::Encode(listing, xenos::assembly::Rules::kLax);
  if (!shader) throw std::invalid_argument(shader.error().message);
  return std::move(shader->microcode);
}

std::vector<uint8_t> BigEndianBytes(const std::vector<uint32_t>& words) { return xenos::ConsoleBytes(words); }

}  // namespace spvs::tools
