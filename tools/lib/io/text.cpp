#include "io/text.h"

#include <fmt/core.h>

#include <filesystem>

namespace spvs::tools {
namespace {

std::optional<std::string> FromUtf16(View<uint8_t> bytes, bool big_endian) try {
  if (bytes.size() % 2 != 0) return std::nullopt;
  std::u16string units;
  for (size_t i = 0; i < bytes.size(); i += 2) {
    units += static_cast<char16_t>(big_endian ? bytes[i] << 8 | bytes[i + 1] : bytes[i + 1] << 8 | bytes[i]);
  }
  // The standard library's one transcoder that is not deprecated.
  const std::u8string text = std::filesystem::path(units).u8string();
  return std::string(text.begin(), text.end());
} catch (const std::system_error&) {
  return std::nullopt;
}

// The first line decides, since a string further down may hold a CR of its own.
bool EndsLinesWithCr(std::string_view text) {
  const size_t end = text.find_first_of("\r\n");
  return end != std::string_view::npos && text[end] == '\r';
}

std::string WithUnixLineEnds(std::string_view text) {
  std::string lines;
  for (size_t i = 0; i < text.size(); ++i) {
    if (!text.substr(i).starts_with("\r\n")) lines += text[i] == '\r' ? '\n' : text[i];
  }
  return lines;
}

}  // namespace

std::optional<std::string> DecodeText(View<uint8_t> bytes) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  const std::string_view raw(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const bool big_endian = raw.starts_with("\xFE\xFF");
  const bool utf16 = big_endian || raw.starts_with("\xFF\xFE");
  std::optional<std::string> text = utf16 ? FromUtf16(bytes, big_endian) : std::string(raw);
  if (!text) return std::nullopt;
  text->erase(text->find_last_not_of('\0') + 1);
  if (text->contains('\0')) return std::nullopt;
  if (text->starts_with(kMark)) text->erase(0, kMark.size());
  if (EndsLinesWithCr(*text)) return WithUnixLineEnds(*text);
  return text;
}

std::string ShellWord(std::string_view text) {
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? std::string("'\\''") : std::string{letter};
  return quoted + "'";
}

std::string Counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace spvs::tools
