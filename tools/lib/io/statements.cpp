#include "io/statements.h"

#include <fmt/core.h>

#include <algorithm>

namespace spvs::tools {
namespace {

// Passes over blanks and comments. The word is empty at the end of the text.
std::string_view TakeWord(std::string_view& text) {
  while (!text.empty()) {
    const std::string_view token = TakeToken(text);
    if (!std::string_view(" \t\r\n;").contains(token[0])) return token;
  }
  return {};
}

bool IsOpcode(std::string_view word) {
  return word.size() > 2 && word.starts_with("Op") && word[2] >= 'A' && word[2] <= 'Z';
}

bool StartsWithResult(std::string_view text) {
  return TakeWord(text).starts_with('%') && TakeWord(text) == "=";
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

Statement TakeStatement(std::string_view& text) {
  const bool has_result = StartsWithResult(text);
  const std::string_view first = TakeWord(text);
  if (first.empty()) return {};
  Statement statement{.opcode = first};
  if (has_result) {
    statement.result = first;
    TakeWord(text);
    statement.opcode = TakeWord(text);
  }
  for (std::string_view rest = text; !StartsWithResult(rest); text = rest) {
    const std::string_view word = TakeWord(rest);
    if (word.empty() || IsOpcode(word)) break;
    statement.operands.push_back(word);
  }
  statement.text = {first.data(), text.data()};
  return statement;
}

std::string PlaceIn(std::string_view text, std::string_view piece) {
  const std::string_view before(text.data(), piece.data());
  return fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1,
                     before.size() - (before.rfind('\n') + 1) + 1);
}

}  // namespace spvs::tools
