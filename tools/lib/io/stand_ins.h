// Gets instructions past an assembler that is too old to know their names.
//
// Each such instruction is respelt as an old one of the same shape, with its enumerants as raw numbers and
// behind a note of its true opcode. The assembler thus still numbers its ids and learns its type:
//
//   %p = OpRawAccessChainNV %ptr %base ... RobustnessPerElementNV
//   OpGroupDecorate !MARK !5398   %p = OpCompositeConstruct %ptr !MARK %base ... !2
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace spvs::tools {

// Respells what the linked assembler refuses and the pinned grammar explains. Every line keeps its number.
// Throws Failure for wrong operands of an opcode that only the grammar knows.
std::string WithStandIns(std::string_view assembly);

// The module that the text meant, from the one that its stand-ins gave.
std::vector<uint32_t> WithoutStandIns(const std::vector<uint32_t>& words);

}  // namespace spvs::tools
