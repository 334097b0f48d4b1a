#include "driver-fuzz/loop_bounds.h"

#include <algorithm>
#include <map>
#include <set>

#include "probe/lower/module.h"

namespace spvs::tools::fuzz {
namespace {

using probe::Graph;
using probe::lower::Block;
using probe::lower::Function;
using probe::lower::Instruction;
using probe::lower::Module;
using spirv::Id;
using spv::Op;

// The blocks of some cycle that the entry reaches, or none.
std::vector<uint32_t> FindCycle(const Graph& graph) {
  enum class Mark : uint8_t { kNew, kOnPath, kDone };
  std::vector<Mark> marks(graph.size());
  std::vector<size_t> next_edge(graph.size());
  for (std::vector<uint32_t> path{0}; !path.empty();) {
    const uint32_t block = path.back();
    marks[block] = Mark::kOnPath;
    if (next_edge[block] == graph[block].size()) {
      marks[block] = Mark::kDone;
      path.pop_back();
      continue;
    }
    const uint32_t successor = graph[block][next_edge[block]++];
    if (marks[successor] == Mark::kOnPath) return {std::ranges::find(path, successor), path.end()};
    if (marks[successor] == Mark::kNew) path.push_back(successor);
  }
  return {};
}

// Blocks, each with the index of one of its targets, such that no cycle is left if they go only there. On any
// cycle, the block that is nearest to a return has a target that is nearer still, and so off the cycle.
std::optional<std::map<uint32_t, uint32_t>> ChooseExits(const Function& function) {
  Graph graph = function.Successors();
  // A compiler may assume that no path leads to an OpUnreachable, so that is no way out.
  Graph with_traps = graph;
  for (uint32_t block = 0; block < graph.size(); ++block) {
    if (function.blocks[block].terminator.op() == Op::OpUnreachable) with_traps[block] = {block};
  }
  const std::vector<uint32_t> distances = probe::DistancesToReturn(with_traps);
  const auto distance = [&](uint32_t block) { return distances[block]; };

  std::map<uint32_t, uint32_t> exits;
  for (std::vector<uint32_t> cycle; !(cycle = FindCycle(graph)).empty();) {
    const uint32_t block = std::ranges::min(cycle, {}, distance);
    if (distances[block] == probe::kNeverReturns) return std::nullopt;
    const auto exit = std::ranges::min_element(graph[block], {}, distance);
    exits[block] = static_cast<uint32_t>(exit - graph[block].begin());
    graph[block] = {*exit};
  }
  return exits;
}

Id TypeOf(const Module& module, Function& function, Id value) {
  if (const Instruction* const global = module.FindGlobal(value)) return global->type();
  Id type = 0;
  const auto look = [&](const Instruction& it) { type = it.result() == value ? it.type() : type; };
  std::ranges::for_each(function.signature, look);
  for (Block& block : function.blocks) block.ForEachInstruction(look);
  return type;
}

// A constant that sends the block's branch to its target number `index`.
Id SelectorFor(Module& module, Id type, const Block& block, uint32_t index) {
  const Instruction& branch = block.terminator;
  if (branch.op() == Op::OpBranchConditional) return module.BoolConstant(index == 0);
  const std::vector<uint32_t> labels = block.TargetIndices();
  Instruction constant{Op::OpConstant, {type, 0}};
  if (index != 0) {
    for (uint32_t at = labels[index] - block.literal_words; at < labels[index]; ++at)
      constant.Append({branch[at]});
    return module.Declare(constant);
  }
  std::set<uint32_t> taken;
  for (size_t i = 1; i < labels.size(); ++i) taken.insert(branch[labels[i] - block.literal_words]);
  uint32_t free = 0;
  while (taken.contains(free)) ++free;
  constant.Append({free});
  if (block.literal_words == 2) constant.Append({0});
  return module.Declare(constant);
}

}  // namespace

std::optional<std::vector<uint32_t>> WithBoundedLoops(std::span<const uint32_t> words, uint32_t max_trips) {
  Module module(words);
  Id counter = 0;
  for (Function& function : module.functions) {
    if (function.blocks.empty()) continue;
    const auto exits = ChooseExits(function);
    if (!exits) return std::nullopt;
    for (const auto& [index, exit] : *exits) {
      const Id uint = module.Uint();
      if (counter == 0) counter = module.AddPrivateVariable(uint, module.UintConstant(0));
      Block& block = function.blocks[index];
      const Id trips = module.Compute(block, Op::OpLoad, uint, {counter});
      const Id more_trips = module.Compute(block, Op::OpIAdd, uint, {trips, module.UintConstant(1)});
      block.body.push_back({Op::OpStore, {counter, more_trips}});
      const Id limit = module.UintConstant(max_trips);
      const Id may_go_on = module.Compute(block, Op::OpULessThan, module.Bool(), {trips, limit});
      const Id selector = block.terminator[1];
      const Id type = TypeOf(module, function, selector);
      const Id way_out = SelectorFor(module, type, block, exit);
      block.terminator[1] = module.Compute(block, Op::OpSelect, type, {may_go_on, selector, way_out});
    }
  }
  return module.Words();
}

}  // namespace spvs::tools::fuzz
