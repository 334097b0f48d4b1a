// Turns Xenos assembly into microcode, so that tests, samples and examples can hold shaders as text.
//
// It reads what xenos::Disassemble writes, and allows some shorthand:
//
//   - `;` separates statements, and a label may have any name;
//   - an instruction outside an exec opens one, and an exec of more than six instructions is split;
//   - a short swizzle repeats its last letter, and an ALU write mask may omit its `_`s;
//   - `mov d, s` stands for `max d, s, s`;
//   - a vertex fetch takes `NoZero=true` for the signed mapping without zero, which listings do not show.
//
// It takes no field position from the decoder, so each checks the other.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace spvs::tools {

// Returns words in host order. Throws std::invalid_argument, quoting the statement at fault.
std::vector<uint32_t> AssembleMicrocode(std::string_view listing);

// The words as the console keeps them.
std::vector<uint8_t> BigEndianBytes(const std::vector<uint32_t>& words);

}  // namespace spvs::tools
