// Xenia's names, each followed by .vert or .frag. HASH and VARIANT are 16 hexadecimal digits.
//
//   shader_HASH.ucode.bin             microcode       shader_HASH.ucode             its listing
//   shader_HASH_VARIANT.BACKEND.bin   a translation   shader_HASH_VARIANT.BACKEND   its listing
//   shader_BACKEND_HASH.bin           microcode       shader_BACKEND_HASH           its listing (before 2021)
#include "files/file_name.h"

#include <algorithm>
#include <string>

#include "spv_structurize/xenos_files.h"
#include "text/numbers.h"

namespace spvs::xenos {
namespace {

bool RemoveSuffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

std::string LowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

// Removes and returns the last part of a path.
std::string_view TakeLastName(std::string_view& path) {
  const size_t start = path.find_last_of("/\\") + 1;
  const std::string_view name = path.substr(start);
  path = path.substr(0, start == 0 ? 0 : start - 1);
  return name;
}

// A driver's own cache of pipelines is kept in `local`, under a name that starts with the game's title id.
bool IsDriverCache(std::string_view folder, std::string_view name) {
  return folder == "local" && name.ends_with(".bin") && name.find('.') == 8 &&
         ParseNumber<uint32_t>(name.substr(0, 8), 16);
}

}  // namespace

FileName ParseFileName(std::string_view path) {
  const std::string lower_case = LowerCase(TakeLastName(path));
  std::string_view name = lower_case;

  FileName result;
  if (name.ends_with(".vs")) return {.stage = Stage::kVertex};
  if (name.ends_with(".ps")) return {.stage = Stage::kPixel};
  if (RemoveSuffix(name, ".vert")) {
    result.stage = Stage::kVertex;
  } else if (RemoveSuffix(name, ".frag")) {
    result.stage = Stage::kPixel;
  } else {
    return {.is_byproduct = name.ends_with(".xpso") || IsDriverCache(LowerCase(TakeLastName(path)), name)};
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
  result.is_listing = !is_binary && !is_translation;
  if (!is_translation) result.hash = last_hash;
  return result;
}

FileRole RoleOfFile(std::string_view path) {
  const FileName name = ParseFileName(path);
  if (name.is_listing) return FileRole::kListing;
  const std::string extension = LowerCase(path.substr(std::min(path.rfind('.'), path.size())));
  const bool is_from_xdk = extension == ".vsm" || extension == ".psm" || extension == ".updb";
  return name.is_byproduct || is_from_xdk ? FileRole::kByproduct : FileRole::kInput;
}

bool IsXeniaByproduct(std::string_view name) { return ParseFileName(name).is_byproduct; }

}  // namespace spvs::xenos
