// SPIRV-Tools stops at its first complaint. These copies of a module take one kind of complaint out of its
// way.
#pragma once

#include <spirv-tools/libspirv.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/spirv_tools.h"
#include "spirv/module.h"

namespace spvs::cli {

// The first complaint about a copy whose OpSource languages are Unknown, with every layout allowed that a
// device may opt into. A language means nothing to a driver, but SPIRV-Tools cannot parse one that is newer
// than itself.
std::optional<tools::Complaint> ComplaintAbout(std::span<const uint32_t> words, spv_target_env env);

// With each function run together into one block, so that any complaint left is not about control flow. Phis
// become undefined values. The blocks that `order` lists are taken in that order, which must put dominators
// first, and the rest are left out. A function of which it lists no block stays as it is.
std::vector<uint32_t> WithoutControlFlow(const spirv::Module& module, std::span<const spirv::Id> order);

// An order for WithoutControlFlow.
std::vector<spirv::Id> ReachableLabels(const spirv::Module& module);

}  // namespace spvs::cli
