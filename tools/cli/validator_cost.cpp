#include "cli/validator_cost.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "io/text.h"

namespace spvs::cli {
namespace {

// SPIRV-Tools is quadratic in the length of a function and cubic in its depth. Up to here it takes seconds.
constexpr ModuleShape kLargestValidated = {.blocks = 50'000, .largest_function = 5'000, .depth = 128};

// It also walks the call graph afresh from each function and each entry point. These many steps take it a
// fraction of a second, and a large module is allowed more.
constexpr uint64_t kCallStepsAllowed = 1'000'000;
constexpr uint64_t kCallStepsPerWord = 4;

// It compares each entry point with every other too, and this many comparisons cost as much as a step.
constexpr uint64_t kComparisonsPerStep = 8;

struct CallGraph {
  std::vector<std::vector<uint32_t>> callees;  // By index into Module::functions(), without repeats.
  std::vector<uint32_t> entry_points;
};

CallGraph CallGraphOf(const spirv::Module& module) {
  std::map<spirv::Id, uint32_t> index_of;
  for (const spirv::Function& function : module.functions()) index_of.emplace(function.id, index_of.size());
  CallGraph graph{.callees = std::vector<std::vector<uint32_t>>(module.functions().size())};
  uint32_t caller = 0;
  for (const spirv::Call& call : module.calls()) {
    while (call.block - module.functions()[caller].first_block >= module.functions()[caller].block_count)
      ++caller;
    if (index_of.contains(call.callee)) graph.callees[caller].push_back(index_of[call.callee]);
  }
  for (std::vector<uint32_t>& callees : graph.callees) {
    std::ranges::sort(callees);
    callees.erase(std::ranges::unique(callees).begin(), callees.end());
  }
  for (const spirv::Instruction global : module.globals()) {
    if (global.op() == spv::Op::OpEntryPoint && index_of.contains(global[2])) {
      graph.entry_points.push_back(index_of[global[2]]);
    }
  }
  return graph;
}

// Takes the same walks, but gives up once they pass `allowed`.
bool TakesMoreStepsThan(const CallGraph& graph, uint64_t allowed) {
  std::vector<uint32_t> roots = graph.entry_points;
  for (uint32_t function = 0; function < graph.callees.size(); ++function) roots.push_back(function);
  uint64_t steps = uint64_t{graph.entry_points.size()} * graph.entry_points.size() / kComparisonsPerStep;
  std::vector<size_t> last_walk(graph.callees.size(), SIZE_MAX);
  for (size_t walk = 0; walk < roots.size() && steps <= allowed; ++walk) {
    for (std::vector<uint32_t> pending = {roots[walk]}; !pending.empty();) {
      const uint32_t function = pending.back();
      pending.pop_back();
      if (std::exchange(last_walk[function], walk) == walk) continue;
      steps += graph.callees[function].size();
      pending.insert(pending.end(), graph.callees[function].begin(), graph.callees[function].end());
    }
  }
  return steps > allowed;
}

}  // namespace

std::optional<std::string> SlowShape(const ModuleShape& shape) {
  if (shape.blocks <= kLargestValidated.blocks && shape.depth <= kLargestValidated.depth &&
      shape.largest_function <= kLargestValidated.largest_function) {
    return std::nullopt;
  }
  return fmt::format("at {} blocks and depth {}", shape.blocks, shape.depth);
}

std::optional<std::string> SlowCallGraph(const spirv::Module& module) {
  const CallGraph graph = CallGraphOf(module);
  if (!TakesMoreStepsThan(graph, kCallStepsAllowed + kCallStepsPerWord * module.words().size())) {
    return std::nullopt;
  }
  return fmt::format("at {} and {}", tools::Counted(graph.entry_points.size(), "entry point"),
                     tools::Counted(module.calls().size(), "call"));
}

}  // namespace spvs::cli
