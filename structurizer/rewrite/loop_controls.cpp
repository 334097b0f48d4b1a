#include "rewrite/loop_controls.h"

#include <utility>

namespace spvs::rewrite {

bool IsDeclaredLoop(const Context& context, NodeId header) {
  const PlanIndex& plan = context.plan;
  const BlockId entry(plan[header].loop_entry);
  NodeId latch;
  for (const EdgeId edge : plan.Arrivals(entry)) {
    if (plan[edge].restarts != header.value) continue;
    if (latch.valid()) return false;
    latch = plan.Source(edge);
  }
  if (!latch.valid()) return true;

  const spirv::Instruction declared = context.module.At(context.source[entry].merge);
  const auto node_labelled = [&](Id label) {
    const BlockId block = context.source.BlockLabelled(label);
    return block.valid() ? plan.NodeOf(block) : NodeId();
  };
  // Nodes are numbered in the order of the program, and a dead merge is invalid here, which sorts last.
  const NodeId merge = node_labelled(declared[1]);
  // A loop whose merge is not the declared one may hold other blocks than it did, with other dependencies.
  using enum spv::LoopControlMask;
  uint32_t other_controls = declared[3];
  for (const spv::LoopControlMask control :
       {Unroll, DontUnroll, MinIterations, MaxIterations, IterationMultiple, PeelCount, PartialCount})
    other_controls &= ~std::to_underlying(control);
  NodeId after(plan[header].merge);
  // At most an empty merge and an added header come before a merge that heads a loop.
  for (int step = 0; step < 2 && plan[after].kind == NodeKind::kJump; ++step)
    after = NodeId(plan[EdgeId(plan[after].first_edge)].target);
  if (other_controls != 0 && after != merge && plan[after].kind != NodeKind::kUnreachable) return false;
  // If the declared merge has ended up inside the loop, the one way round may lead through it.
  if (merge >= NodeId(plan[header].merge)) return true;
  const NodeId continue_target = node_labelled(declared[2]);
  if (latch == continue_target) return true;
  return continue_target.valid() && continue_target != plan.NodeOf(entry) &&
         plan.Dominates(continue_target, latch) && latch < merge;
}

void AppendLoopRequests(spirv::Instruction loop_merge, spirv::WordBuffer& output) {
  using enum spv::LoopControlMask;
  constexpr uint32_t kControlsWord = 3;
  const uint32_t controls = loop_merge[kControlsWord];
  const size_t kept = output.size();
  *output.Extend(1) = controls & (std::to_underlying(Unroll) | std::to_underlying(DontUnroll));
  // Each of these has one parameter, and parameters are listed in this order.
  uint32_t word = kControlsWord + 1;
  for (const spv::LoopControlMask control :
       {DependencyLength, MinIterations, MaxIterations, IterationMultiple, PeelCount, PartialCount}) {
    if ((controls & std::to_underlying(control)) == 0 || word == loop_merge.size()) continue;
    const uint32_t parameter = loop_merge[word++];
    if (control != PeelCount && control != PartialCount) continue;
    output[kept] |= std::to_underlying(control);
    *output.Extend(1) = parameter;
  }
}

}  // namespace spvs::rewrite
