#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "spv_structurize/xenos.h"

namespace spvs::xenos {

// What a file's name says about its content.
struct FileName {
  std::optional<Stage> stage;
  std::optional<uint64_t> hash;  // Of the big-endian microcode.
  bool is_dump = false;          // Microcode from Xenia, which writes the words in its host's order.
  bool is_listing = false;       // Its text.
  bool is_byproduct = false;     // Anything from Xenia but microcode.
};

FileName ParseFileName(std::string_view path);

}  // namespace spvs::xenos
