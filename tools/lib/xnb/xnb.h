// Unpacks XNA content files. This is no part of the libraries, since it needs libmspack, which is LGPL.
#pragma once

#include <cstdint>
#include <vector>

#include "spv_structurize/base.h"

namespace spvs::tools {

// Effects unpack to some kilobytes, and the console has 512 MiB in all.
inline constexpr size_t kMaxUnpackedXnbSize = size_t{256} << 20;

// Whether `file` is an .xnb that must be unpacked before xenos::ReadShaderFile can find its shaders.
bool IsPackedXnb(View<uint8_t> file);

// The content that follows the header. Fails with kUnsupported in a build without libmspack.
Result<std::vector<uint8_t>> UnpackXnb(View<uint8_t> file);

}  // namespace spvs::tools
