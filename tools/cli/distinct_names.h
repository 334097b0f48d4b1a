// To word a complaint, SPIRV-Tools names every id, and settles each clash by trying name_0, name_1 and so on
// from the start. That is quadratic in the number of ids that share a name.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace spvs::cli {

// A copy in which each id whose name would clash has an OpName with its number in it, ahead of any other. The
// sizes of the instructions must be sound.
std::vector<uint32_t> WithDistinctNames(std::span<const uint32_t> words);

}  // namespace spvs::cli
