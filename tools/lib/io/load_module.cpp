#include "io/load_module.h"

#include <algorithm>
#include <cstring>

#include "io/assembly.h"
#include "io/files.h"
#include "io/spirv_tools.h"
#include "io/text.h"
#include "spirv/generated/enums.h"

namespace spvs::tools {
namespace {

constexpr uint32_t SwapBytes(uint32_t word) {
  return word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
}

}  // namespace

bool IsSpirvBinary(View<uint8_t> bytes) {
  uint32_t magic = 0;
  if (bytes.size() < sizeof magic) return false;
  std::memcpy(&magic, bytes.data(), sizeof magic);
  return magic == spv::MagicNumber || magic == SwapBytes(spv::MagicNumber);
}

bool IsSpirvAssembly(std::string_view text) {
  return text.find("OpCapability") != std::string_view::npos ||
         text.find("OpMemoryModel") != std::string_view::npos;
}

std::vector<uint32_t> DecodeSpirvBinary(View<uint8_t> bytes) {
  if (!IsSpirvBinary(bytes)) throw Failure("not a SPIR-V binary");
  if (bytes.size() % sizeof(uint32_t) != 0) {
    throw Failure("a SPIR-V binary is made of 4-byte words, but this one has {} bytes", bytes.size());
  }
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  if (words[0] != spv::MagicNumber) std::ranges::transform(words, words.begin(), SwapBytes);
  return words;
}

std::vector<uint32_t> LoadModule(const std::filesystem::path& path, spv_target_env env) {
  const std::vector<uint8_t> bytes = ReadFile(path);
  try {
    if (IsSpirvBinary(bytes)) return DecodeSpirvBinary(bytes);
    const std::optional<std::string> text = DecodeText(bytes);
    if (!text || !IsSpirvAssembly(*text)) throw Failure("neither a SPIR-V binary nor SPIR-V assembly");
    const std::optional<uint32_t> version = DeclaredVersion(*text);
    std::vector<uint32_t> words = Assemble(*text, version ? VulkanEnvFor(*version) : env);
    words[1] = version.value_or(words[1]);
    return words;
  } catch (const Failure& failure) {
    throw FileFailure(path, failure.what());
  }
}

}  // namespace spvs::tools
