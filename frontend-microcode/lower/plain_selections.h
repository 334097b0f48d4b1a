// The merges of a module whose only branches are those of Module::If. Most shaders have no others, and the
// structurizer would take half as long again as the translation, only to find what is plain here.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "spv_structurize/structurize.h"

namespace spvs::xenos {

// Gives the words and the statistics that the structurizer would. `function_words` is the length of the last
// section of `module`, which holds the functions.
Statistics DeclarePlainSelections(std::span<const uint32_t> module, size_t function_words,
                                  uint32_t selections, std::vector<uint32_t>& output);

}  // namespace spvs::xenos
