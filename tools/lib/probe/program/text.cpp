#include <cctype>
#include <charconv>

#include "io/failure.h"
#include "probe/program/program.h"

namespace spvs::tools::probe::program {
namespace {

constexpr uint32_t kMaxDepth = 200;  // Everything that walks a tree recurses.

void Write(const Node& node, size_t indent, std::string& text) {
  if (node.kind == Kind::kConstant) {
    text += std::to_string(node.numbers[0]);
    return;
  }
  const KindInfo& info = InfoOf(node.kind);
  text += fmt::format("({}", info.name);
  for (size_t i = 0; i < info.CountNumbers(); ++i) text += fmt::format(" {}", node.numbers[i]);
  for (const Node& child : node.children) {
    const bool is_expression = child.type() == Type::kWord || child.type() == Type::kCondition;
    text += is_expression ? " " : '\n' + std::string(indent + 2, ' ');
    Write(child, indent + 2, text);
  }
  text += ')';
}

class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  Node Run() && {
    Node program = Read(Type::kProgram, 0);
    if (Peek() != '\0') throw Fail("there is more after the program");
    return program;
  }

 private:
  Failure Fail(std::string_view why) const { return Failure("line {}: {}", line_, why); }

  char Peek() {
    for (; !rest_.empty() && std::isspace(static_cast<unsigned char>(rest_[0])); rest_.remove_prefix(1)) {
      line_ += rest_[0] == '\n';
    }
    return rest_.empty() ? '\0' : rest_[0];
  }

  bool Take(char letter) {
    if (Peek() != letter) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view Token() {
    Peek();
    const std::string_view token = rest_.substr(0, rest_.find_first_of("() \t\r\n"));
    rest_.remove_prefix(token.size());
    return token;
  }

  uint32_t Number(uint32_t maximum) {
    const std::string_view token = Token();
    uint32_t number = 0;
    const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), number);
    if (error != std::errc{} || end != token.data() + token.size() || number > maximum) {
      throw Fail(fmt::format("expected a number up to {}, not '{}'", maximum, token));
    }
    return number;
  }

  Kind ReadKind(Type type) {
    const std::string_view name = Token();
    for (size_t i = 0; i < kKindCount; ++i) {
      const auto kind = static_cast<Kind>(i);
      if (InfoOf(kind).name == name && InfoOf(kind).type == type) return kind;
    }
    throw Fail(fmt::format("'{}' cannot stand here", name));
  }

  Node Read(Type type, uint32_t depth) {
    if (depth > kMaxDepth) throw Fail("the program nests too deeply");
    if (!Take('(')) {
      if (type != Type::kWord) throw Fail("expected '('");
      return Constant(Number(UINT32_MAX));
    }
    Node node{ReadKind(type)};
    const KindInfo& info = InfoOf(node.kind);
    for (size_t i = 0; i < info.CountNumbers(); ++i) node.numbers[i] = Number(info.maxima[i]);
    for (const char letter : info.children) node.children.push_back(Read(Type{letter}, depth + 1));
    while (!Take(')')) {
      if (info.more.empty() || Peek() == '\0') throw Fail("expected ')'");
      node.children.push_back(Read(Type{info.more[0]}, depth + 1));
    }
    return node;
  }

  std::string_view rest_;
  uint32_t line_ = 1;
};

}  // namespace

std::string Format(const Node& program) {
  std::string text;
  Write(program, 0, text);
  return text + '\n';
}

Node Parse(std::string_view text) { return Parser(text).Run(); }

}  // namespace spvs::tools::probe::program
