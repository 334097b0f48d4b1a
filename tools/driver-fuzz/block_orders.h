#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace spvs::tools::fuzz {

// Up to `count` copies of a module that list its blocks in other orders, each different and as valid as the
// module. A module always gives the same ones. Throws Failure.
std::vector<std::vector<uint32_t>> OtherBlockOrders(std::span<const uint32_t> words, size_t count);

}  // namespace spvs::tools::fuzz
