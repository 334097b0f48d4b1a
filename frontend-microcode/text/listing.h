#pragma once

#include <string>
#include <string_view>

#include "decode/program.h"

namespace spvs::xenos {

// The six columns before a mnemonic.
std::string_view PredicatePrefix(const Condition& condition);

// Appends one line, or two for a pair of ALU operations, without the address.
void ListInstruction(const Instruction& instruction, Stage stage, std::string& text);

}  // namespace spvs::xenos
