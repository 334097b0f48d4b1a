// The names of opcodes and enumerants in the pinned SPIR-V grammar, which may be newer than the linked
// SPIRV-Tools.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace spvs::tools {

inline constexpr std::string_view kOpcodeKind = "Op";

struct Spelling {
  const char* kind;  // The grammar's name for an enumeration, such as "Capability", or kOpcodeKind.
  const char* name;
  uint32_t value;
  const char* operands;  // The kinds that follow, with blanks between. ? marks an optional one, * a list.
  // Of a capability, or an opcode that needs none: the SPIR-V version that has it without any of
  // `extensions`.
  uint32_t version = 0;
  const char* extensions = "";
};

// Both give null if the grammar lacks it.
const Spelling* FindSpelling(std::string_view kind, std::string_view name);
const Spelling* FindSpelling(std::string_view kind, uint32_t value);

// Whether the enumerants of `kind` are bits that combine.
bool IsMask(std::string_view kind);

// The kinds of the operands that an instruction has yet to give.
class ExpectedOperands {
 public:
  // Puts the operands of an opcode, less its type and result, or those of an enumerant in front of the rest.
  void Prepend(const Spelling& spelling);
  // Empty if no operand may follow.
  std::string_view Take();
  bool MayEnd() const;

 private:
  std::vector<std::string_view> kinds_;  // The next one is last.
};

}  // namespace spvs::tools
