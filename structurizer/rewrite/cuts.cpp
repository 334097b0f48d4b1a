#include "rewrite/cuts.h"

namespace spvs::rewrite {
namespace {

// The back edges of natural loops do not matter, and the plan has sorted the other edges.
AncestorTree<BlockId> DominatorsInPlanOrder(const Context& context) {
  const PlanIndex& plan = context.plan;
  AncestorTree<BlockId> tree(context.arena, context.source.block_count());
  SPVS_ASSERT(plan.blocks().front() == SourceFunction::kEntry);
  tree.Attach(SourceFunction::kEntry, BlockId());
  for (const BlockId block : plan.blocks().subspan(1)) {
    const std::span arrivals = plan.Arrivals(block);
    BlockId dominator = plan.SourceBlock(arrivals.front());
    for (const EdgeId edge : arrivals.subspan(1)) {
      if (plan.Source(edge) < plan.NodeOf(block))
        dominator = tree.CommonAncestor(dominator, plan.SourceBlock(edge));
    }
    tree.Attach(block, dominator);
  }
  return tree;
}

}  // namespace

Cuts::Cuts(const Context& context, bool with_splits)
    : plan_(context.plan),
      old_dominators_(plan_.has_only_natural_loops() ? DominatorsInPlanOrder(context)
                                                     : context.source.FindDominators(context.arena)),
      above_(context.arena, context.source.block_count()),
      any_above_(with_splits ? Table<BlockId, BlockId>(context.arena, above_.size()) : above_) {
  for (const BlockId block : plan_.blocks()) {
    if (block == SourceFunction::kEntry) continue;
    const NodeId node = plan_.NodeOf(block);
    const BlockId dominator = old_dominators_.Parent(block);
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
