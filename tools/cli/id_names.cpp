#include "cli/id_names.h"

#include <algorithm>
#include <unordered_set>
#include <vector>

#include "io/assembly.h"
#include "io/statements.h"

namespace spvs::cli {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kNameLetters = "abcdefghijklmnopqrstuvwxyz_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

std::vector<std::string_view> NamedIds(std::string_view assembly) {
  std::unordered_set<std::string_view> names;
  while (!assembly.empty()) {
    const std::string_view token = tools::TakeToken(assembly);
    if (token[0] == '%' && token.find_first_not_of(kDigits, 1) != std::string_view::npos) names.insert(token);
  }
  return {names.begin(), names.end()};
}

}  // namespace

// Asks the assembler itself: an id keeps its number when one more use of it is appended.
IdNames::IdNames(const std::string& assembly) {
  const std::vector<std::string_view> names = NamedIds(assembly);
  if (names.empty()) return;
  std::string extended = assembly;
  for (const std::string_view name : names) extended.append("\nOpBranch ").append(name);
  const std::vector<uint32_t> words = tools::Assemble(extended, SPV_ENV_UNIVERSAL_1_6);
  const size_t appended = words.size() - 2 * names.size();
  for (size_t i = 0; i < names.size(); ++i) {
    names_.emplace('%' + std::to_string(words[appended + 2 * i + 1]), names[i]);
  }
}

std::string IdNames::InMessage(std::string_view text) const {
  std::string renamed;
  while (!text.empty()) {
    const size_t end = text[0] == '%' ? text.find_first_not_of(kNameLetters, 1) : text.find('%');
    const std::string piece(text.substr(0, end));
    text.remove_prefix(piece.size());
    const auto named = names_.find(piece);
    renamed += named == names_.end() ? piece : named->second;
    if (named == names_.end()) continue;
    // The library adds an id's OpName, which as a rule says the same again.
    const std::string echo = " (" + named->second.substr(1) + ")";
    if (text.starts_with(echo)) text.remove_prefix(echo.size());
  }
  return renamed;
}

std::string IdNames::InAssembly(std::string_view text) const {
  std::string renamed;
  while (!text.empty()) {
    const std::string_view token = tools::TakeToken(text);
    const auto named = token[0] == '%' ? names_.find(std::string(token)) : names_.end();
    if (named == names_.end()) {
      renamed += token;
      continue;
    }
    // A result is aligned to the right, so a longer name takes its room from the indentation.
    if (text.starts_with(" = ")) {
      const size_t indent = renamed.size() - (renamed.find_last_not_of(' ') + 1);
      const size_t width = indent + token.size();
      renamed.resize(renamed.size() - indent + width - std::min(width, named->second.size()), ' ');
    }
    renamed += named->second;
  }
  return renamed;
}

}  // namespace spvs::cli
