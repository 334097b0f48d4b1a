// Xenia's names, each followed by .vert or .frag. HASH and VARIANT are 16 hexadecimal digits.
//
//   shader_HASH.ucode.bin             microcode       shader_HASH.ucode             its listing
//   shader_HASH_VARIANT.BACKEND.bin   a translation   shader_HASH_VARIANT.BACKEND   its listing
//   shader_BACKEND_HASH.bin           microcode       shader_BACKEND_HASH           its listing (before 2021)
#include "files/file_name.h"

#include <algorithm>
#include <charconv>
#include <string>

#include "spv_structurize/xenos_files.h"

namespace spvs::xenos {
namespace {

constexpr size_t kHashDigits = 16;

bool RemoveSuffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

std::optional<uint64_t> ParseHash(std::string_view digits) {
  uint64_t hash = 0;
  const char* end = digits.data() + digits.size();
  if (digits.size() != kHashDigits || std::from_chars(digits.data(), end, hash, 16).ptr != end) return {};
  return hash;
}

}  // namespace

FileName ParseFileName(std::string_view path) {
  std::string lower_case(path.substr(path.find_last_of("/\\") + 1));
  for (char& c : lower_case) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  std::string_view name = lower_case;

  FileName result;
  if (name.ends_with(".vs")) return {.stage = Stage::kVertex};
  if (name.ends_with(".ps")) return {.stage = Stage::kPixel};
  if (RemoveSuffix(name, ".vert")) {
    result.stage = Stage::kVertex;
  } else if (RemoveSuffix(name, ".frag")) {
    result.stage = Stage::kPixel;
  } else {
    return {.is_byproduct = name.ends_with(".xpso")};
  }

  const bool is_binary = RemoveSuffix(name, ".bin");
  const bool says_microcode = RemoveSuffix(name, ".ucode");
  const size_t extension = std::min(name.find('.'), name.size());
  const std::string_view stem = name.substr(0, extension);
  const auto last_hash =
      stem.starts_with("shader_") ? ParseHash(stem.substr(stem.rfind('_') + 1)) : std::nullopt;
  if (!says_microcode && !last_hash) return result;

  const bool is_translation = !says_microcode && extension != name.size();
  result.is_dump = is_binary && !is_translation;
  result.is_byproduct = !result.is_dump && last_hash;
  if (result.is_dump) result.hash = last_hash;
  return result;
}

bool IsXeniaByproduct(std::string_view name) { return ParseFileName(name).is_byproduct; }

}  // namespace spvs::xenos
