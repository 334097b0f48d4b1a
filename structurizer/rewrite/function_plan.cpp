#include "rewrite/function_plan.h"

#include <algorithm>
#include <optional>

#include "base/message.h"
#include "plan/nested_branches.h"
#include "plan/plan_text.h"
#include "plan/planner.h"
#include "rewrite/dead_ends.h"
#include "rewrite/scalarizing_loops.h"

namespace spvs::rewrite {
namespace {

using spirv::Block;
using spirv::Module;
using spv::Op;

Status CheckCasesDiffer(const Module& module, const Block& block, Arena& arena) {
  const spirv::Instruction op_switch = module.At(block.terminator);
  const uint32_t literal_words = module.SwitchLiteralWords(op_switch);
  const Arena::Scope scratch(arena);
  Vector<uint64_t> literals(arena, block.target_count);
  for (uint32_t word = 3; word < op_switch.size(); word += literal_words + 1) {
    literals.push_back(op_switch[word] | (literal_words == 2 ? uint64_t{op_switch[word + 1]} << 32 : 0));
  }
  std::ranges::sort(literals);
  const auto repeated = std::ranges::adjacent_find(literals);
  if (repeated == literals.end()) return {};
  return MakeError(ErrorCode::kMalformed, "word ", block.terminator, ": the switch in block ",
                   module.Describe(block.label), " has two cases for the value ", *repeated);
}

// An unknown opcode at the end of a block is taken to leave the function. One that names a block may not.
Status CheckLeavesFunction(const Module& module, const spirv::Function& function, const Block& block) {
  const spirv::Instruction last = module.At(block.terminator);
  if (spirv::InfoOf(last.op()).known()) return {};
  for (uint32_t word = 1; word < last.size(); ++word) {
    if (module.BlockOf(function, last[word]) == spirv::kNoBlock) continue;
    return MakeError(ErrorCode::kUnsupported, "word ", block.terminator, ": block ",
                     module.Describe(block.label), " ends in the unknown ", spirv::OpcodeName(last.op()),
                     ", which may branch to ", module.Describe(last[word]));
  }
  return {};
}

Result<Graph> DescribeFunction(const Module& module, const spirv::Function& function,
                               const Convergence& convergence, Arena& arena) {
  const std::span blocks = module.blocks(function);
  const std::span successors = module.targets(function);
  GraphBlock* const described = arena.Allocate<GraphBlock>(blocks.size());
  for (uint32_t index = 0; index < blocks.size(); ++index) {
    const Block& block = blocks[index];
    GraphBlock& out =
        described[index] = {.first_successor = block.first_target - blocks.front().first_target,
                            .successor_count = block.target_count,
                            .cost = block.work,
                            .is_switch = module.At(block.terminator).op() == Op::OpSwitch,
                            .convergent = convergence.IsConvergent(function.first_block + index)};
    if (out.is_switch) {
      if (const Status status = CheckCasesDiffer(module, block, arena); !status) return status.error();
    }
    if (block.unknown) {
      if (const Status status = CheckLeavesFunction(module, function, block); !status) return status.error();
    }
    if (block.merge == 0) continue;
    const spirv::Instruction merge = module.At(block.merge);
    out.merge = module.BlockOf(function, merge[1]);
    if (merge.op() != Op::OpLoopMerge) continue;
    // The header stands in for a continue target that is no block: the merge may still be right.
    out.continue_target = module.BlockOf(function, merge[2]);
    if (out.continue_target == spirv::kNoBlock) out.continue_target = index;
  }
  return Graph{{described, blocks.size()}, successors};
}

}  // namespace

Result<Plan> PlanFunction(const Module& module, const spirv::Function& function,
                          const Convergence& convergence, const PlanTuning& tuning, Dump dump, Arena& arena) {
  const Result<Graph> described = DescribeFunction(module, function, convergence, arena);
  if (!described) return described.error();
  const DeadEnds dead_ends(module, function, *described, arena);
  if (const std::optional<Plan> plan = PlanNestedBranches(dead_ends.graph(), tuning, arena)) {
    dump("plan", *plan);
    return dead_ends.WithoutCopies(*plan, arena);
  }
  const FlowGraph graph(dead_ends.graph(), arena);
  const Pins pins = PinScalarizedBlocks(module, function, convergence, graph, arena);
  const Result<Plan> plan = MakePlan(graph, pins, tuning, dump, arena);
  if (!plan)
    return MakeError(plan.error().code, "function ", module.Describe(function.id), ": ",
                     plan.error().message);
  return dead_ends.WithoutCopies(*plan, arena);
}

}  // namespace spvs::rewrite
