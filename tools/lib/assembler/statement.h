// The syntax that all Xenos assembly statements share, and the encoders of ALU and fetch statements.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spvs::tools::assembly {

// [+] [(p0)] name operand, ..., Attribute=value, ...
struct Statement {
  std::string text;
  bool is_paired = false;  // The scalar half of the statement before.
  std::optional<bool> predicate;
  std::string name;
  std::vector<std::string> operands;
  std::map<std::string, std::string> attributes;

  [[noreturn]] void Fail(std::string_view cause) const;
  const std::string& Operand(size_t index) const;
  // The N of a `token` that reads <prefix>N, which must be below `limit`.
  uint32_t Number(std::string_view token, std::string_view prefix, uint32_t limit) const;
};

std::vector<Statement> ParseStatements(std::string_view listing);

// [-]file[_abs](N | '['N[+index]']')[.lanes]
struct Register {
  bool negate = false;
  bool absolute = false;
  std::string file;
  uint32_t number = 0;
  std::string index;
  std::string lanes;
};

Register ParseRegister(const Statement& statement, size_t operand);

// The component that a swizzle gives `lane`.
uint32_t Component(const Statement& statement, std::string_view swizzle, size_t lane);

using Slot = std::array<uint32_t, 3>;

bool IsFetch(const Statement& statement);
Slot EncodeFetch(const Statement& statement);
// `paired` is the statement that starts with `+`, or null.
Slot EncodeAlu(const Statement& statement, const Statement* paired);

}  // namespace spvs::tools::assembly
