#include "rewrite/cuts.h"

#include "base/dominators.h"

namespace spvs::rewrite {
namespace {

AncestorTree<BlockId> DominatorsOfAnyGraph(const Context& context) {
  const SourceFunction& source = context.source;
  const std::span offsets = context.arena.Array<uint32_t>(source.block_count() + 1);
  for (const BlockId block : source.blocks())
    offsets[block.value + 1] = offsets[block.value] + source[block].target_count;
  return FindDominators({offsets, context.module.targets(source.function())}, context.arena);
}

// The back edges of natural loops do not matter, and the plan has sorted the other edges.
AncestorTree<BlockId> DominatorsInPlanOrder(const Context& context) {
  const PlanIndex& plan = context.plan;
  AncestorTree<BlockId> tree(context.arena, context.source.block_count());
  for (const NodeId node : plan.nodes()) {
    if (!plan.IsOriginal(node)) continue;
    const BlockId block = plan.BlockOf(node);
    for (const EdgeId edge : plan.Arrivals(block)) {
      if (plan.Source(edge) < node && block != SourceFunction::kEntry)
        tree.AddEdge(plan.SourceBlock(edge), block);
    }
    tree.AttachUnderPredecessors(block);
  }
  return tree;
}

}  // namespace

Cuts::Cuts(const Context& context, bool with_splits)
    : plan_(context.plan),
      old_dominators_(plan_.has_only_natural_loops() ? DominatorsInPlanOrder(context)
                                                     : DominatorsOfAnyGraph(context)),
      above_(context.arena, context.source.block_count()),
      any_above_(with_splits ? Table<BlockId, BlockId>(context.arena, above_.size()) : above_) {
  for (const NodeId node : plan_.nodes()) {
    if (!plan_.IsOriginal(node)) continue;
    const BlockId block = plan_.BlockOf(node);
    const BlockId dominator = old_dominators_.Parent(block);
    if (!dominator.valid()) continue;
    SPVS_ASSERT(plan_.NodeOf(dominator) < node, "a plan lists each block after its old dominators");
    const bool is_cut = !plan_.Dominates(plan_.NodeOf(dominator), node);
    above_[block] = is_cut ? block : above_[dominator];
    if (!with_splits) continue;
    const std::span arrivals = plan_.Arrivals(block);
    const bool is_guarded_or_join = arrivals.size() > 1 || plan_[arrivals.front()].selector != kNone;
    any_above_[block] = is_cut || is_guarded_or_join ? block : any_above_[dominator];
  }
}

}  // namespace spvs::rewrite
