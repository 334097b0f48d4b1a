// Numbers in text, whatever the locale.
#pragma once

#include <charconv>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace spvs::xenos {

// Nothing unless all of `text` is a number that fits. An integer may be given its base.
template <typename Number, typename... Base>
std::optional<Number> ParseNumber(std::string_view text, Base... base) {
  Number number{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number, base...);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

// Xenia writes a hash as 16 hexadecimal digits.
inline std::optional<uint64_t> ParseHash(std::string_view digits) {
  return digits.size() == 16 ? ParseNumber<uint64_t>(digits, 16) : std::nullopt;
}

// A float gets the fewest digits that read back as itself.
template <typename Number, typename... Base>
std::string NumberText(Number number, Base... base) {
  char digits[32];
  return std::string(digits, std::to_chars(digits, std::end(digits), number, base...).ptr);
}

}  // namespace spvs::xenos
