#include "driver-fuzz/block_orders.h"

#include <set>

#include "io/spirv_tools.h"
#include "probe/lower/variations.h"
#include "spv_structurize/check.h"

namespace spvs::tools::fuzz {
namespace {

// A small module has few orders, so the search for new ones must give up at some point.
constexpr size_t kTriesForEachOrder = 20;

bool IsValid(const std::vector<uint32_t>& module) {
  return !Validate(module, VulkanEnvFor(module[1]), Layouts::kPermissive);
}

}  // namespace

std::vector<std::vector<uint32_t>> OtherBlockOrders(std::span<const uint32_t> words, size_t count) {
  probe::lower::Module module(words);
  const std::vector<uint32_t> original = module.Words();
  const bool valid = IsValid(original);
  const bool structured = static_cast<bool>(Check(original));
  std::set<std::vector<uint32_t>> seen{original};
  std::vector<std::vector<uint32_t>> orders;
  probe::Random random{1};
  for (size_t tries = 0; orders.size() < count && tries < count * kTriesForEachOrder; ++tries) {
    for (probe::lower::Function& function : module.functions) {
      if (!function.blocks.empty()) ShuffleBlocks(function, random);
    }
    std::vector<uint32_t> order = module.Words();
    if (!seen.insert(order).second || (valid && !IsValid(order)) || (structured && !Check(order))) continue;
    orders.push_back(std::move(order));
  }
  return orders;
}

}  // namespace spvs::tools::fuzz
