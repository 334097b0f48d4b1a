#include "structurizer/consumers/shapes.h"

#include <algorithm>
#include <map>

#include "io/failure.h"
#include "spirv/module.h"
#include "support/random_shader.h"

namespace spvs::test {
namespace {

Flow FlowOf(const spirv::Module& module, const spirv::Function& function) {
  Flow flow;
  for (const spirv::Block& block : module.blocks(function)) {
    FlowBlock& out = flow.emplace_back();
    out.targets.assign_range(module.targets(block));
    out.is_switch = module.At(block.terminator).op() == spv::Op::OpSwitch;
    if (block.merge == 0) continue;
    const spirv::Instruction merge = module.At(block.merge);
    out.merge = module.BlockOf(function, merge[1]);
    if (merge.op() == spv::Op::OpLoopMerge) out.continue_target = module.BlockOf(function, merge[2]);
  }
  return flow;
}

// What the entry reaches without `avoided`, if each header also leads to the blocks that it names.
std::vector<bool> ReachedWithout(const Flow& flow, uint32_t avoided) {
  std::vector<bool> reached(flow.size());
  std::vector<uint32_t> work{0};
  while (!work.empty()) {
    const uint32_t block = work.back();
    work.pop_back();
    if (block == avoided || reached[block]) continue;
    reached[block] = true;
    work.append_range(flow[block].targets);
    work.push_back(flow[block].merge.value_or(block));
    work.push_back(flow[block].continue_target.value_or(block));
  }
  return reached;
}

void AddShapes(const Flow& flow, std::set<std::string>& shapes) {
  const std::vector<bool> is_live = ReachedWithout(flow, flow.size());
  std::map<uint32_t, uint32_t>
      continued_from;  // For each block, the first switch that its `continue` leaves.
  const auto heads_loop = [&](uint32_t block) { return flow[block].continue_target.has_value(); };
  for (uint32_t header = 0; header < flow.size(); ++header) {
    if (!is_live[header] || !flow[header].merge) continue;
    const uint32_t merge = *flow[header].merge;
    const bool is_switch = flow[header].is_switch;
    if (heads_loop(merge) || (is_switch && std::ranges::any_of(flow[header].targets, heads_loop)))
      shapes.insert(kSharedHeader);

    const std::vector<bool> without_header = ReachedWithout(flow, header);
    const std::vector<bool> without_merge = ReachedWithout(flow, merge);
    const uint32_t continue_target = flow[header].continue_target.value_or(header);
    const std::vector<bool> without_continue = ReachedWithout(flow, continue_target);
    const auto is_inside = [&](uint32_t block) { return !without_header[block] && without_merge[block]; };
    for (uint32_t block = 0; block < flow.size(); ++block) {
      if (!is_inside(block)) continue;
      if (block > merge) shapes.insert(kListedLate);
      if (block > continue_target && without_continue[block]) shapes.insert(kBodyListedLate);
      for (const uint32_t target : flow[block].targets) {
        if (!is_switch || target == merge || is_inside(target)) continue;
        const auto continues_there = [&](const FlowBlock& loop) { return loop.continue_target == target; };
        if (std::ranges::none_of(flow, continues_there)) {
          shapes.insert(kBreakFromSwitch);
        } else if (flow[header].targets.size() == 1) {
          shapes.insert(kContinueFromDefault);
        } else if (continued_from.try_emplace(block, header).first->second != header) {
          shapes.insert(kContinueFromTwo);
        }
      }
    }
  }
}

}  // namespace

std::set<std::string> HarmfulShapes(const Words& words) {
  spirv::Module module;
  tools::Unwrap(module.Read(words));
  std::set<std::string> shapes;
  for (const spirv::Function& function : module.functions()) {
    if (function.block_count != 0) AddShapes(FlowOf(module, function), shapes);
  }
  return shapes;
}

}  // namespace spvs::test
