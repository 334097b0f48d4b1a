#include "rewrite/cuts.h"

#include "base/dominators.h"

namespace spvs::rewrite {
namespace {

AncestorTree<BlockId> DominatorsOfAnyGraph(const Rewrite& rewrite) {
  const std::span blocks = rewrite.blocks;
  const std::span offsets = rewrite.arena.Array<uint32_t>(blocks.size() + 1);
  for (uint32_t block = 0; block < blocks.size(); ++block)
    offsets[block + 1] = offsets[block] + blocks[block].target_count;
  return FindDominators({offsets, rewrite.module.targets(rewrite.function)}, rewrite.arena);
}

// Back edges do not matter, and the plan has sorted the rest.
AncestorTree<BlockId> DominatorsOfReducibleGraph(const Rewrite& rewrite) {
  AncestorTree<BlockId> tree(rewrite.arena, rewrite.blocks.size());
  for (const PlanNode& node : rewrite.plan.nodes) {
    if (node.kind != NodeKind::kBlock) continue;
    for (const uint32_t edge : rewrite.arrivals[node.block]) {
      if (edge < node.first_edge) tree.AddEdge(BlockId(rewrite.SourceBlock(edge)), BlockId(node.block));
    }
    tree.AttachUnderPredecessors(BlockId(node.block));
  }
  return tree;
}

}  // namespace

Cuts::Cuts(const Rewrite& rewrite)
    : rewrite_(rewrite),
      old_dominators_(rewrite.plan.irreducible_loops != 0 ? DominatorsOfAnyGraph(rewrite)
                                                          : DominatorsOfReducibleGraph(rewrite)),
      above_(rewrite.arena.Array<uint32_t>(rewrite.blocks.size(), kNone)),
      any_above_(rewrite.follows_versions ? rewrite.arena.Array<uint32_t>(above_.size(), kNone) : above_) {
  for (uint32_t node = 0; node < rewrite.plan.nodes.size(); ++node) {
    const uint32_t block = rewrite.plan.nodes[node].block;
    if (!rewrite.IsOriginal(node) || block == 0) continue;
    const uint32_t dominator = old_dominators_.Parent(BlockId(block)).value;
    const bool is_cut = !rewrite.dominance.IsAncestor(NodeId(rewrite.node_of[dominator]), NodeId(node));
    above_[block] = is_cut ? block : above_[dominator];
    if (!rewrite.follows_versions) continue;
    const std::span arrivals = rewrite.arrivals[block];
    const bool is_guard_or_join = arrivals.size() > 1 || rewrite.plan.edges[arrivals[0]].selector != kNone;
    any_above_[block] = is_cut || is_guard_or_join ? block : any_above_[dominator];
  }
}

}  // namespace spvs::rewrite
