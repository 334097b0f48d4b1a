#include "io/load_module.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "io/assembly.h"
#include "io/files.h"
#include "io/spirv_tools.h"
#include "io/text.h"
#include "spirv/module.h"

namespace spvs::tools {
namespace {

// Where the first word stands that can begin no instruction. Zeros before it are operands, and no padding.
size_t EndOfInstructions(const std::vector<uint32_t>& words) {
  size_t end = spirv::kHeaderWords;
  while (end < words.size() && words[end] >> spv::WordCountShift != 0)
    end += words[end] >> spv::WordCountShift;
  return end;
}

}  // namespace

bool IsSpirvBinary(View<uint8_t> bytes) {
  uint32_t magic = 0;
  if (bytes.size() < sizeof magic) return false;
  std::memcpy(&magic, bytes.data(), sizeof magic);
  return magic == spv::MagicNumber || magic == std::byteswap(spv::MagicNumber);
}

bool IsSpirvAssembly(std::string_view text) {
  return text.find("OpCapability") != std::string_view::npos ||
         text.find("OpMemoryModel") != std::string_view::npos;
}

std::vector<uint32_t> DecodeSpirvBinary(View<uint8_t> bytes) {
  if (!IsSpirvBinary(bytes)) throw Failure("not a SPIR-V binary");
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint32_t));
  if (words[0] != spv::MagicNumber) std::ranges::transform(words, words.begin(), std::byteswap<uint32_t>);
  const size_t end = EndOfInstructions(words);
  const auto is_zero = [](uint8_t byte) { return byte == 0; };
  if (end <= words.size() && std::all_of(bytes.begin() + end * sizeof(uint32_t), bytes.end(), is_zero)) {
    words.resize(end);
  } else if (bytes.size() % sizeof(uint32_t) != 0) {
    throw Failure("a SPIR-V binary is made of 4-byte words, but this one has {} bytes", bytes.size());
  }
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
