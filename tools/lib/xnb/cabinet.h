#pragma once

#include <cstdint>
#include <vector>

#include "spv_structurize/base.h"

namespace spvs::tools {

// The content of the first file of a Microsoft cabinet.
Result<std::vector<uint8_t>> ExtractCabinet(View<uint8_t> cabinet);

}  // namespace spvs::tools
