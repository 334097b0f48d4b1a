// Lets tests, samples and examples hold microcode as text. text/assembler.h describes the language.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace spvs::tools {

// Returns words in host order. Unlike xenos::Assemble, it also encodes what is not a valid shader. Throws
// std::invalid_argument, quoting the statement at fault.
std::vector<uint32_t> AssembleMicrocode(std::string_view listing);

// The words as the console keeps them.
std::vector<uint8_t> BigEndianBytes(const std::vector<uint32_t>& words);

}  // namespace spvs::tools
