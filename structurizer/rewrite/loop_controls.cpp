#include "rewrite/loop_controls.h"

#include <utility>

namespace spvs::rewrite {
namespace {

bool MayAssertDependencies(spirv::Instruction loop_merge) {
  using enum spv::LoopControlMask;
  uint32_t controls = loop_merge[3];
  for (const spv::LoopControlMask other :
       {Unroll, DontUnroll, MinIterations, MaxIterations, IterationMultiple, PeelCount, PartialCount}) {
    controls &= ~std::to_underlying(other);
  }
  return controls != 0;
}

// Whether `merge` directly follows the loop. An empty block and an added header come first if it heads a loop
// too.
bool EndsAt(const PlanIndex& plan, NodeId header, NodeId merge) {
  NodeId after(plan[header].merge);
  for (int step = 0; step < 2 && plan[after].kind == NodeKind::kJump; ++step)
    after = plan.Target(plan.FirstEdge(after));
  return after == merge || (!merge.valid() && plan[after].kind == NodeKind::kUnreachable);
}

// Whether the loop holds a block from which every way leads out of it.
bool HoldsExitTail(const PlanIndex& plan, NodeId header) {
  const NodeId end(plan[header].merge);
  for (const NodeId node : IndexRange(header, end)) {
    if (!plan.IsOriginal(node)) continue;
    bool stays = false;
    for (const EdgeId edge : plan.Outgoing(node)) {
      const NodeId restarted(plan[edge].restarts);
      stays |= restarted.valid() ? restarted >= header : plan.NodeOf(plan.Destination(edge)) < end;
    }
    if (!stays) return true;
  }
  return false;
}

}  // namespace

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
  // Blocks that the loop has taken in may depend on its iterations in ways that its own blocks do not.
  if (MayAssertDependencies(declared) && !EndsAt(plan, header, merge) && HoldsExitTail(plan, header))
    return false;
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
