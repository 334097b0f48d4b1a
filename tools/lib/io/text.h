#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "spv_structurize/base.h"

namespace spvs::tools {

// The UTF-8 form, with no byte-order mark and with Unix line ends, of text in UTF-8 or in UTF-16 with a mark
// (which is what PowerShell's `>` writes). NULs at the end, as a C string brings, are dropped. Nothing if the
// bytes are not text.
std::optional<std::string> DecodeText(View<uint8_t> bytes);

// `text` as one word for a POSIX shell.
std::string ShellWord(std::string_view text);

// "1 block", "2 blocks".
std::string Counted(size_t count, std::string_view noun);

}  // namespace spvs::tools
