// Any edit of a module can keep a loop from ending: it may drop the step of a counter, or change a bound that
// another function computes. Rather than guess which edits are safe, this makes every loop end.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace spvs::tools::fuzz {

// Each invocation counts the exit tests that it passes, in all its loops together, and after `max_trips`
// every such test takes its exit. No block or edge changes. Nothing if some loop has no exit.
std::optional<std::vector<uint32_t>> WithBoundedLoops(std::span<const uint32_t> module, uint32_t max_trips);

}  // namespace spvs::tools::fuzz
