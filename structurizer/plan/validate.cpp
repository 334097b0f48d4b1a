#include "plan/validate.h"

namespace spvs {

void ValidateTree(const RegionGraph& regions, const RegionTree& tree, Arena& arena) {
  const Arena::Scope scratch(arena);
  AncestorTree<RegionId> placed(arena, regions.size());
  for (const RegionId region : regions.order()) {
    const auto [parent, falls_into, role] = tree.places[region];
    SPVS_ASSERT(parent.valid() ? placed.Contains(parent) : region == regions.root());
    SPVS_ASSERT(!parent.valid() || role == Role::kJoin || regions.IsLoop(parent) == (role != Role::kArm));
    placed.Attach(region, parent);

    const Region& facts = regions[region];
    if (facts.is_declared && facts.merge.valid()) {
      SPVS_ASSERT(tree.places[facts.merge].parent == region && regions[facts.merge].loop == facts.loop,
                  "a right merge follows its header, in the same loop");
    }
    if (!facts.loop.valid()) continue;
    const RegionId loop = regions.Of(facts.loop);
    SPVS_ASSERT(placed.IsAncestor(loop, region) &&
                tree.places[placed.AncestorAt(region, placed.Depth(loop) + 1)].role != Role::kAfterLoop);
  }
}

void ValidateLayout(const Outline& outline) {
  const RegionGraph& regions = outline.regions;
  const Table<RegionId, Extent>& extents = outline.layout.extents;
  for (const RegionId region : regions.order()) {
    const Extent& extent = extents[region];
    SPVS_ASSERT(outline.layout.region_at[extent.begin] == region);
    SPVS_ASSERT(extent.begin < extent.inner_end && extent.inner_end <= extent.end);
    const RegionId parent = outline.tree.places[region].parent;
    SPVS_ASSERT(!parent.valid() ||
                (extents[parent].begin < extent.begin && extent.end <= extents[parent].end));
    if (regions.IsLoop(region)) continue;
    regions.ForEachEdge(regions.AsBlock(region), [&](const RegionEdge& edge) {
      const RegionId holder = edge.is_back_edge ? edge.entered : outline.tree.places[edge.entered].parent;
      SPVS_ASSERT(extents[holder].begin <= extent.begin && extent.begin < extents[holder].end,
                  "no edge enters a subtree except at its root");
      SPVS_ASSERT(edge.is_back_edge || extent.begin < extents[edge.entered].begin);
    });
  }
}

void ValidatePlan(const Outline& outline, const Plan& plan, Arena& arena) {
  const RegionGraph& regions = outline.regions;
  const Arena::Scope scratch(arena);
  Table<BlockId, uint32_t> appearances(arena, regions.graph().size());
  for (uint32_t index = 0; index < plan.nodes.size(); ++index) {
    const PlanNode& node = plan.nodes[index];
    if (node.block != kNone) ++appearances[BlockId(node.block)];
    for (uint32_t rank = 0; rank < node.edge_count; ++rank) {
      const uint32_t target = plan.edges[node.first_edge + rank].target;
      SPVS_ASSERT(target < plan.nodes.size() &&
                  (target > index || plan.nodes[target].continue_target != kNone));
    }

    const bool is_loop = node.continue_target != kNone;
    const BlockId header(is_loop ? node.loop_entry : node.kind == NodeKind::kBlock ? node.block : kNone);
    if (!header.valid()) continue;
    const Hint& hint = regions.hints()[header];
    if (!(is_loop ? hint.heads_loop() : hint.heads_selection())) continue;
    SPVS_ASSERT(node.merge != kNone, "a right hint keeps its construct");
    const PlanNode& merge = plan.nodes[node.merge];
    SPVS_ASSERT(merge.block == hint.merge.value || merge.block == kNone, "and no other block is its merge");
  }
  for (const BlockId block : appearances.ids())
    SPVS_ASSERT(regions.nest().Reaches(block) ? appearances[block] == 1 : appearances[block] <= 1);
}

}  // namespace spvs
