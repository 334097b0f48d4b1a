// The syntax that all statements of Xenos assembly share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"

namespace spvs::xenos::assembly {

// The name given to a control-flow address with nothing after it, which is how a listing shows opcode 15.
inline constexpr std::string_view kFetchesDone = "(fetches done)";

struct Attribute {
  std::string_view name;
  std::string_view value;
  bool is_used = false;
};

// [-]file[_abs](N | '['N[+index]']')[.lanes]
struct Register {
  bool negate = false;
  bool absolute = false;
  std::string_view file;
  uint32_t number = 0;
  std::string_view index;
  std::string_view lanes;
};

// [/* slot */] [+] [(p0)] name operand, ..., Attribute=value, ...
//
// A statement keeps the first fault that is found in it. Its methods then return harmless values, so that an
// encoder can run to its end and be checked once.
struct Statement {
  size_t line = 0;
  std::string_view text;
  std::optional<uint32_t> slot;
  bool is_paired = false;  // The scalar half of the statement before.
  std::optional<bool> predicate;
  std::string_view name;
  std::vector<std::string_view> operands;
  std::vector<Attribute> attributes;
  std::optional<Error> error;

  template <typename... Parts>
  void Fail(const Parts&... cause) {
    if (!error) error = Malformed(Concat(cause...));
  }
  Error Malformed(std::string_view cause) const;

  // Afterwards there are exactly `count`.
  void ExpectOperands(size_t count);
  std::optional<std::string_view> TakeAttribute(std::string_view key);
  bool TakeFlag(std::string_view key, bool otherwise = false);
  void RefuseOtherAttributes();

  // The N of a `token` that reads <prefix>N, which must be below `limit`.
  uint32_t Number(std::string_view token, std::string_view prefix, uint32_t limit);
  bool Boolean(std::string_view token);
  Register RegisterAt(size_t operand);
  // The component that a swizzle gives `lane`. A short swizzle repeats its last letter.
  uint32_t Component(std::string_view swizzle, size_t lane);
};

// Statements end with their line or at a `;`. They point into the text.
class StatementReader {
 public:
  StatementReader(std::string_view text, size_t first_line) : rest_(text), line_number_(first_line - 1) {}

  std::optional<Statement> Next();

 private:
  std::string_view rest_;
  std::string_view line_;
  size_t line_number_;
};

// Removes the first line and its ending, which may be LF, CRLF or CR.
std::string_view TakeLine(std::string_view& text);

// A piece of the input as it may stand in a message: in quotes, short and printable.
std::string Quoted(std::string_view text);

}  // namespace spvs::xenos::assembly
