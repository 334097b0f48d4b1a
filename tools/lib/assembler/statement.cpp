#include "assembler/statement.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace spvs::tools::assembly {
namespace {

std::string_view Trim(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r");
  if (first == text.npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

bool Consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text = Trim(text.substr(prefix.size()));
  return true;
}

// Removes and returns the text before the first of `delimiters`.
std::string_view TakeUntil(std::string_view& text, std::string_view delimiters) {
  const std::string_view taken = text.substr(0, text.find_first_of(delimiters));
  text.remove_prefix(taken.size());
  return taken;
}

// The same, but drops the delimiter and surrounding blanks.
std::string_view TakeField(std::string_view& text, std::string_view delimiters) {
  const std::string_view field = TakeUntil(text, delimiters);
  if (!text.empty()) text.remove_prefix(1);
  return Trim(field);
}

Statement ParseStatement(std::string_view text) {
  Statement statement{.text = std::string(text)};
  statement.is_paired = Consume(text, "+");
  if (Consume(text, "(p0)")) statement.predicate = true;
  if (Consume(text, "(!p0)")) statement.predicate = false;
  statement.name = TakeField(text, " ");
  while (!text.empty()) {
    std::string_view field = TakeField(text, ",");
    if (field.find('=') == field.npos) {
      statement.operands.emplace_back(field);
    } else {
      const std::string key(TakeField(field, "="));
      statement.attributes[key] = Trim(field);
    }
  }
  return statement;
}

}  // namespace

void Statement::Fail(std::string_view cause) const {
  throw std::invalid_argument("'" + text + "': " + std::string(cause));
}

const std::string& Statement::Operand(size_t index) const {
  if (index >= operands.size()) Fail("too few operands");
  return operands[index];
}

uint32_t Statement::Number(std::string_view token, std::string_view prefix, uint32_t limit) const {
  uint32_t number = limit;
  if (!Consume(token, prefix) ||
      std::from_chars(token.data(), token.data() + token.size(), number).ptr != token.data() + token.size() ||
      number >= limit) {
    Fail("expected " + std::string(prefix) + "N with N below " + std::to_string(limit));
  }
  return number;
}

std::vector<Statement> ParseStatements(std::string_view listing) {
  std::vector<Statement> statements;
  while (!listing.empty()) {
    std::string_view line = TakeField(listing, "\n");
    if (const size_t addresses = line.rfind("*/"); addresses != line.npos) line.remove_prefix(addresses + 2);
    std::string_view code = TakeUntil(line, "/");
    while (!code.empty()) {
      const std::string_view text = TakeField(code, ";");
      if (!text.empty()) statements.push_back(ParseStatement(text));
    }
    if (line == "// PredicateClean=false" && !statements.empty()) {
      statements.back().attributes["PredicateClean"] = "false";
    }
  }
  return statements;
}

Register ParseRegister(const Statement& statement, size_t operand) {
  std::string_view text = statement.Operand(operand);
  Register result;
  result.negate = Consume(text, "-");
  result.file = TakeUntil(text, "0123456789_[.");
  result.absolute = Consume(text, "_abs");
  Consume(text, "[");
  const std::string_view digits = TakeUntil(text, "+].");
  if (!digits.empty()) result.number = statement.Number(digits, "", result.file == "c" ? 256 : 64);
  if (Consume(text, "+")) result.index = TakeUntil(text, "]");
  Consume(text, "]");
  Consume(text, ".");
  result.lanes = text;
  if (!result.index.empty() && result.index != "aL" && (result.index != "a0" || result.file != "c")) {
    statement.Fail("cannot index by " + result.index);
  }
  return result;
}

uint32_t Component(const Statement& statement, std::string_view swizzle, size_t lane) {
  if (swizzle.empty()) return lane;
  const size_t component = std::string_view("xyzw").find(swizzle[std::min(lane, swizzle.size() - 1)]);
  if (component > 3) statement.Fail("bad swizzle");
  return component;
}

}  // namespace spvs::tools::assembly
