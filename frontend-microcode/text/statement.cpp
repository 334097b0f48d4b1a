#include "text/statement.h"

#include <algorithm>

#include "text/numbers.h"

namespace spvs::xenos::assembly {
namespace {

constexpr std::string_view kBlanks = " \t\f\v";

// No statement has half as many operands and attributes. The limit bounds the memory that one line can take.
constexpr size_t kMaxFields = 64;
constexpr size_t kUsualOperands = 4;

// The searches of std::string_view call memchr for each letter, which would take most of the assembler's
// time.
constexpr bool IsAmong(char letter, std::string_view letters) {
  bool found = false;
  for (const char other : letters) found |= letter == other;
  return found;
}

inline std::string_view Trim(std::string_view text) {
  while (!text.empty() && IsAmong(text.front(), kBlanks)) text.remove_prefix(1);
  while (!text.empty() && IsAmong(text.back(), kBlanks)) text.remove_suffix(1);
  return text;
}

inline bool Consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text = Trim(text.substr(prefix.size()));
  return true;
}

// Removes and returns the text before the first of `delimiters`.
inline std::string_view TakeUntil(std::string_view& text, std::string_view delimiters) {
  size_t length = 0;
  while (length < text.size() && !IsAmong(text[length], delimiters)) ++length;
  const std::string_view taken = text.substr(0, length);
  text.remove_prefix(taken.size());
  return taken;
}

// The same, but drops the delimiter and surrounding blanks.
inline std::string_view TakeField(std::string_view& text, std::string_view delimiters) {
  const std::string_view field = TakeUntil(text, delimiters);
  if (!text.empty()) text.remove_prefix(1);
  return Trim(field);
}

void Parse(std::string_view text, Statement& statement) {
  statement.text = text;
  statement.is_paired = Consume(text, "+");
  if (Consume(text, "(p0)")) {
    statement.predicate = true;
  } else if (Consume(text, "(!p0)")) {
    statement.predicate = false;
  }
  statement.name = TakeField(text, kBlanks);
  if (!text.empty()) statement.operands.reserve(kUsualOperands);
  for (size_t count = 0; !text.empty(); ++count) {
    if (count == kMaxFields)
      return statement.Fail("it has more than ", kMaxFields, " operands and attributes");
    std::string_view field = TakeField(text, ",");
    if (field.contains('=')) {
      const std::string_view key = TakeField(field, "=");
      statement.attributes.push_back({key, Trim(field)});
    } else {
      statement.operands.push_back(field);
    }
  }
}

bool IsFlowAddress(std::string_view comment) {
  return (comment.ends_with(".0") || comment.ends_with(".1")) &&
         ParseNumber<uint32_t>(comment.substr(0, comment.size() - 2));
}

// Where the statement at the start of `line` ends.
size_t StatementLength(std::string_view line) {
  for (size_t end = 1; end < line.size(); ++end) {
    const bool starts_comment = line[end] == '/' && end + 1 < line.size() && IsAmong(line[end + 1], "/*");
    if (line[end] == ';' || starts_comment) return end;
  }
  return line.size();
}

}  // namespace

Error Statement::Malformed(std::string_view cause) const {
  return MakeError(ErrorCode::kMalformed, "line ", line, ": ", Quoted(text), ": ", cause);
}

void Statement::ExpectOperands(size_t count) {
  if (operands.size() != count) {
    Fail("expected ", count, count == 1 ? " operand, not " : " operands, not ", operands.size());
  }
  operands.resize(count);
}

std::optional<std::string_view> Statement::TakeAttribute(std::string_view key) {
  std::optional<std::string_view> value;
  for (Attribute& attribute : attributes) {
    if (attribute.name != key) continue;
    if (value) Fail(key, " is given twice");
    attribute.is_used = true;
    value = attribute.value;
  }
  return value;
}

bool Statement::TakeFlag(std::string_view key, bool otherwise) {
  const auto value = TakeAttribute(key);
  return value ? Boolean(*value) : otherwise;
}

void Statement::RefuseOtherAttributes() {
  const auto other = std::ranges::find(attributes, false, &Attribute::is_used);
  if (other != attributes.end()) Fail("there is no attribute ", Quoted(other->name));
}

uint32_t Statement::Number(std::string_view token, std::string_view prefix, uint32_t limit) {
  const auto number =
      token.starts_with(prefix) ? ParseNumber<uint32_t>(token.substr(prefix.size())) : std::nullopt;
  if (number && *number < limit) return *number;
  Fail("expected ", prefix, "0 to ", prefix, limit - 1, ", not ", Quoted(token));
  return 0;
}

bool Statement::Boolean(std::string_view token) {
  if (token != "true" && token != "false") Fail("expected true or false, not ", Quoted(token));
  return token == "true";
}

Register Statement::RegisterAt(size_t operand) {
  std::string_view rest = operands[operand];
  Register result;
  result.negate = Consume(rest, "-");
  result.file = TakeUntil(rest, "0123456789_[.");
  result.absolute = Consume(rest, "_abs");
  const bool is_bracketed = Consume(rest, "[");
  const std::string_view digits = Trim(TakeUntil(rest, "+]."));
  const bool is_numbered = result.file == "r" || result.file == "c" || result.file == "o" ||
                           result.file == "oC" || result.file == "eM";
  if (is_numbered) result.number = Number(digits, "", result.file == "c" ? 256 : 64);
  const bool is_indexed = is_bracketed && Consume(rest, "+");
  if (is_indexed) result.index = Trim(TakeUntil(rest, "]"));
  const bool is_closed = !is_bracketed || Consume(rest, "]");
  const bool has_lanes = Consume(rest, ".");
  result.lanes = rest.substr(0, 4);
  if (!is_closed || has_lanes == rest.empty() || rest.size() > 4 || (!is_numbered && !digits.empty())) {
    Fail(Quoted(operands[operand]), " is not a register");
  }
  if (is_indexed && result.index != "aL" && (result.index != "a0" || result.file != "c")) {
    Fail("this register cannot be indexed by ", Quoted(result.index));
  }
  return result;
}

uint32_t Statement::Component(std::string_view swizzle, size_t lane) {
  if (swizzle.empty()) return static_cast<uint32_t>(lane);
  if (!std::ranges::all_of(swizzle, [](char letter) { return IsAmong(letter, "xyzw"); })) {
    Fail(Quoted(swizzle), " has other letters than x, y, z and w");
    return 0;
  }
  return static_cast<uint32_t>(std::string_view("xyzw").find(swizzle[std::min(lane, swizzle.size() - 1)]));
}

std::optional<Statement> StatementReader::Next() {
  Statement statement;
  bool has_flow_address = false;
  const auto fetches_done = [&] { return Statement{.line = line_number_, .name = kFetchesDone}; };
  while (true) {
    line_ = Trim(line_);
    if (Consume(line_, ";")) continue;
    if (line_.empty() || line_.starts_with("//")) {
      if (has_flow_address) return fetches_done();
      if (rest_.empty()) return std::nullopt;
      line_ = TakeLine(rest_);
      ++line_number_;
      continue;
    }
    const size_t close = line_.starts_with("/*") ? line_.find("*/", 2) : line_.npos;
    if (close == line_.npos) break;
    const std::string_view comment = Trim(line_.substr(2, close - 2));
    if (IsFlowAddress(comment)) {
      if (has_flow_address) return fetches_done();
      has_flow_address = true;
    }
    statement.slot = ParseNumber<uint32_t>(comment);
    line_.remove_prefix(close + 2);
  }

  const size_t length = line_.starts_with("/*") ? line_.size() : StatementLength(line_);
  statement.line = line_number_;
  Parse(Trim(line_.substr(0, length)), statement);
  if (has_flow_address && statement.name == "label") return fetches_done();
  line_.remove_prefix(length);
  if (line_ == "// PredicateClean=false") statement.attributes.push_back({"PredicateClean", "false"});
  return statement;
}

std::string_view TakeLine(std::string_view& text) {
  const std::string_view line = TakeUntil(text, "\r\n");
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line;
}

std::string Quoted(std::string_view text) {
  constexpr size_t kMaxLength = 60;
  std::string shown(text.substr(0, kMaxLength));
  std::ranges::replace(shown, '\t', ' ');
  std::ranges::replace_if(shown, [](char c) { return c < ' ' || c > '~'; }, '?');
  return Concat("'", shown, text.size() > kMaxLength ? "...'" : "'");
}

}  // namespace spvs::xenos::assembly
