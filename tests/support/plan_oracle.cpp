#include "support/plan_oracle.h"

#include <algorithm>
#include <set>

#include "base/message.h"
#include "plan/planner.h"
#include "spirv/builder.h"
#include "spv_structurize/check.h"

namespace spvs::test {
namespace {

using spv::Op;

std::span<const PlanEdge> EdgesOf(const Plan& plan, const PlanNode& node) {
  return {plan.edges.data() + node.first_edge, node.edge_count};
}

// The block that an edge gets to, or kNone if it reads a selector that is not set or goes round for ever.
uint32_t Follow(const Plan& plan, PlanEdge edge) {
  uint32_t selector = kNone;
  for (size_t steps = 0; steps < 2 * plan.nodes.size(); ++steps) {
    const PlanNode& node = plan.nodes[edge.target];
    if (edge.selector != kNone) selector = edge.selector;
    if (!node.needs_selector) selector = kNone;
    if (node.kind == NodeKind::kBlock) return node.block;
    if (node.edge_count == 0 || (node.kind == NodeKind::kTest && selector == kNone)) break;
    const bool fails = node.kind == NodeKind::kTest && (selector < node.low || selector > node.high);
    edge = EdgesOf(plan, node)[fails ? 1 : 0];
  }
  return kNone;
}

std::string FindWrongRoute(const Graph& graph, const Plan& plan) {
  const bool starts_at_entry = plan.nodes[0].kind == NodeKind::kBlock;
  if ((starts_at_entry ? plan.nodes[0].block : Follow(plan, plan.edges[0])) != 0) return "wrong entry";
  std::vector<bool> placed(graph.blocks.size());
  for (const PlanNode& node : plan.nodes) {
    if (node.kind != NodeKind::kBlock) continue;
    if (placed[node.block]) return Concat("block ", node.block, " is copied");
    placed[node.block] = true;
    const uint32_t* first = graph.successors.data() + graph.blocks[node.block].first_successor;
    const std::set<uint32_t> successors(first, first + graph.blocks[node.block].successor_count);
    if (!std::ranges::equal(successors, EdgesOf(plan, node), {}, {}, &PlanEdge::destination)) {
      return Concat("block ", node.block, " has other edges");
    }
    for (const PlanEdge& edge : EdgesOf(plan, node)) {
      if (Follow(plan, edge) != edge.destination)
        return Concat("edge ", node.block, " -> ", edge.destination, " goes astray");
    }
  }
  return "";
}

std::vector<uint32_t> AsSpirv(const Graph& graph, const Plan& plan) {
  static spirv::Builder builder;
  builder.Reset();
  const spirv::Id first_label = builder.NewIds(plan.nodes.size());
  builder.BeginFunction(builder.NewId(), builder.Void());
  for (uint32_t index = 0; index < plan.nodes.size(); ++index) {
    const PlanNode& node = plan.nodes[index];
    std::vector<uint32_t> targets;
    for (const PlanEdge& edge : EdgesOf(plan, node)) targets.push_back(first_label + edge.target);
    builder.Label(first_label + index);
    const bool selects = node.merge != kNone && node.continue_target == kNone;
    if (selects) builder.Code(Op::OpSelectionMerge, first_label + node.merge, 0);
    if (node.continue_target != kNone)
      builder.Code(Op::OpLoopMerge, first_label + node.merge, first_label + node.continue_target, 0);
    const bool is_switch = node.kind == NodeKind::kBlock && graph.blocks[node.block].is_switch;
    if (targets.size() > 2 || (is_switch && (selects || targets.size() == 2))) {
      std::ranges::sort(targets);
      std::vector<uint32_t> operands{builder.UintConstant(0), targets.back()};
      for (uint32_t rank = 0; rank < targets.size(); ++rank)
        operands.insert(operands.end(), {rank, targets[rank]});
      builder.Code(Op::OpSwitch, spirv::Words(operands));
    } else if (targets.size() == 2) {
      builder.Code(Op::OpBranchConditional, builder.BoolConstant(true), targets[0], targets[1]);
    } else {
      builder.Code(targets.empty() ? Op::OpReturn : Op::OpBranch, spirv::Words(targets));
    }
  }
  builder.EndFunction();
  std::vector<uint32_t> words;
  builder.Finish(0x10600, words);
  return words;
}

void ExtendSmallGraph(Flow& flow, uint32_t block, uint32_t found,
                      const std::function<void(const Flow&)>& visit) {
  if (block == found) {
    if (found == flow.size()) visit(flow);
    return;
  }
  std::vector<uint32_t>& targets = flow[block].targets;
  ExtendSmallGraph(flow, block + 1, found, visit);
  if (targets.size() == 2) return;
  for (uint32_t target = 0; target <= found && target < flow.size(); ++target) {
    targets.push_back(target);
    ExtendSmallGraph(flow, block, std::max(found, target + 1), visit);
    targets.pop_back();
  }
}

}  // namespace

PlannerInput::PlannerInput(const Flow& flow) {
  for (const FlowBlock& block : flow) {
    blocks.push_back({.first_successor = static_cast<uint32_t>(successors.size()),
                      .successor_count = static_cast<uint32_t>(block.targets.size()),
                      .merge = block.merge.value_or(kNone),
                      .continue_target = block.continue_target.value_or(kNone),
                      .is_switch = block.is_switch});
    successors.insert(successors.end(), block.targets.begin(), block.targets.end());
  }
}

Flow FlowOf(const std::vector<std::vector<uint32_t>>& successors) {
  Flow flow;
  for (const std::vector<uint32_t>& targets : successors) flow.push_back({targets, targets.size() > 2});
  return flow;
}

std::string Format(const Flow& flow) {
  std::string text;
  for (size_t index = 0; index < flow.size(); ++index) {
    text += Concat(index, ":");
    for (const uint32_t target : flow[index].targets) text += Concat(" ", target);
    if (flow[index].is_switch) text += "  # switch";
    if (flow[index].merge) text += Concat("  # merge ", *flow[index].merge);
    if (flow[index].continue_target) text += Concat(", continue ", *flow[index].continue_target);
    text += "\n";
  }
  return text;
}

std::string FindFault(const Graph& graph, const Plan& plan) {
  if (std::string fault = FindWrongRoute(graph, plan); !fault.empty()) return fault;
  const Result<ModuleShape> shape = Check(AsSpirv(graph, plan));
  if (!shape) return shape.error().message + " (node N is %N+1)";
  if (shape->depth != plan.depth) {
    return Concat("the depth is ", shape->depth, " and is said to be ", plan.depth);
  }
  return "";
}

Result<Plan> TunedPlanner::Run(const Graph& graph, const PlanTuning& tuning, std::string* dump) {
  arena_.Reset();
  return MakePlan(FlowGraph(graph, arena_), {}, tuning, Dump(dump), arena_);
}

void ForEachSmallGraph(uint32_t size, const std::function<void(const Flow&)>& visit) {
  Flow flow(size);
  ExtendSmallGraph(flow, 0, 1, visit);
}

}  // namespace spvs::test
