// Siblings keep their topological order, with two exceptions. A right merge comes first after its construct.
// An arm that can serve as its branch's merge comes last, since `if (c) { return; } rest` nests less than an
// if with an else.

#include "plan/layout.h"

#include <algorithm>
#include <tuple>

#include "base/choose.h"

namespace spvs {
namespace {

class Numbering {
 public:
  Numbering(const RegionGraph& regions, const RegionTree& tree, Layout& layout, Arena& arena)
      : regions_(regions),
        dominators_(regions.dominators()),
        tree_(tree),
        places_(tree.places),
        layout_(layout),
        extents_(layout.extents),
        measures_(arena, regions.size()),
        scope_depths_(arena, tree.loop_ends.size()) {}

  bool Run(uint32_t max_loop_depth) {
    if (!scope_depths_.empty() && !FindScopes(max_loop_depth)) return false;
    for (const RegionId region : regions_.order() | std::views::reverse) Measure(region);
    extents_[regions_.root()].begin = kBeforeAll + 1;
    for (const RegionId region : regions_.order()) Number(region);
    return true;
  }

 private:
  struct Measures {
    LoopId scope;  // The innermost loop that it is placed in.
    uint32_t size = 1;
    uint32_t inner_size = 0;  // The size of its arms, or of its loop's body.
    // The least dominator depth of the parents of what its subtree flows on to, without break or continue.
    uint32_t flows_to_depth = kNone;
    RegionId last_arm;
    Position next_inner, next_outer;  // Where its next children go.
    uint32_t merging_ways = 0;        // This is above 1 if several of its branches need a merge block.
    bool continues = false;

    void AddMergingWays(uint32_t count) { merging_ways += count; }
  };

  bool IsInsideLoop(RegionId region) const {
    return regions_.IsLoop(places_[region].parent) && places_[region].role != Role::kAfterLoop;
  }

  bool FindScopes(uint32_t max_loop_depth) {
    for (const RegionId region : regions_.order()) {
      const RegionId parent = places_[region].parent;
      LoopId& scope = measures_[region].scope;
      if (parent.valid()) scope = IsInsideLoop(region) ? regions_.AsLoop(parent) : measures_[parent].scope;
      if (!regions_.IsLoop(region)) continue;
      const uint32_t depth = scope.valid() ? scope_depths_[scope] + 1 : 1;
      if (depth > max_loop_depth) return false;
      scope_depths_[regions_.AsLoop(region)] = depth;
    }
    return true;
  }

  // An edge counts for the region that it leaves from in its target's scope: the block, or a loop around it.
  void NoteEdges(BlockId block) {
    Measures& own = measures_[regions_.Of(block)];
    regions_.ForEachEdge(block, [&](const RegionEdge& edge) {
      const Place& target = places_[edge.entered];
      const LoopId scope = edge.is_back_edge ? regions_.AsLoop(edge.entered) : measures_[edge.entered].scope;
      Measures* source = &own;
      while (source->scope != scope) source = &measures_[regions_.Of(source->scope)];
      if (edge.is_back_edge || target.role == Role::kContinue) {
        source->continues = true;
        return;
      }
      source->flows_to_depth = std::min(source->flows_to_depth, dominators_.Depth(target.parent));
      if (source == &own) own.AddMergingWays(Choose(target.role == Role::kArm, 0, 2));
    });
  }

  bool FlowsOn(RegionId arm) const { return measures_[arm].flows_to_depth < dominators_.Depth(arm); }
  auto ClaimToBeLast(RegionId arm) const {
    return std::tuple(FlowsOn(arm), measures_[arm].continues, measures_[arm].size);
  }

  void Measure(RegionId region) {
    Measures& own = measures_[region];
    if (regions_.IsLoop(region)) {
      ++own.size;
    } else {
      NoteEdges(regions_.AsBlock(region));
    }
    if (regions_[region].is_declared) own.AddMergingWays(2);
    own.last_arm = RegionId(Choose(own.merging_ways > 1, kNone, own.last_arm.value));
    const auto [parent, falls_into, role] = places_[region];
    if (!parent.valid()) return;

    Measures& above = measures_[parent];
    const bool is_inside_loop = IsInsideLoop(region);
    const bool is_rigid = is_inside_loop || (regions_[parent].is_declared && role == Role::kArm);
    extents_[parent].rigid_height =
        std::max(extents_[parent].rigid_height, extents_[region].rigid_height + is_rigid);
    above.size += own.size;
    if (is_inside_loop) {
      if (role != Role::kContinue) above.inner_size += own.size;
      return;
    }
    above.flows_to_depth = std::min(above.flows_to_depth, own.flows_to_depth);
    above.continues |= own.continues;
    above.AddMergingWays(role == Role::kArm ? FlowsOn(region) : 2);
    if (role != Role::kArm) return;
    above.inner_size += own.size;
    if (!above.last_arm.valid() || ClaimToBeLast(region) > ClaimToBeLast(above.last_arm))
      above.last_arm = region;
  }

  void TakePosition(RegionId region, Position& next) {
    extents_[region].begin = next;
    next = next + measures_[region].size;
  }

  void PlaceAmongSiblings(RegionId region) {
    const auto [parent, falls_into, role] = places_[region];
    Measures& above = measures_[parent];
    if (region == above.last_arm) {
      extents_[region].begin = extents_[parent].inner_end - measures_[region].size;
    } else if (role == Role::kContinue) {
      extents_[region].begin = layout_.loops[regions_.AsLoop(parent)].body_end;
    } else if (role == Role::kArm || IsInsideLoop(region)) {
      for (RegionId next = region; next.valid(); next = places_[next].falls_into)
        TakePosition(next, above.next_inner);
    } else {
      TakePosition(region, above.next_outer);
    }
  }

  void Number(RegionId id) {
    const Region& region = regions_[id];
    Extent& extent = extents_[id];
    Measures& own = measures_[id];
    if (!extent.begin.valid()) PlaceAmongSiblings(id);
    layout_.region_at[extent.begin] = id;
    extent.end = extent.begin + own.size;
    extent.inner_end = extent.begin + 1 + own.inner_size;
    if (region.is_dispatched) layout_.loops[region.loop].last_dispatched = extent.begin;
    if (regions_.IsLoop(id)) {
      const RegionId continue_target = tree_.loop_ends[regions_.AsLoop(id)].continue_target;
      layout_.loops[regions_.AsLoop(id)].body_end = extent.inner_end;
      extent.inner_end =
          extent.inner_end + 1 + (continue_target.valid() ? measures_[continue_target].size : 0);
    }
    own.next_inner = extent.begin + 1;
    own.next_outer = extent.inner_end;
    if (region.is_declared && region.merge.valid()) {
      SPVS_ASSERT(places_[region.merge].parent == id, "no pass moves a right merge away from its header");
      TakePosition(region.merge, own.next_outer);
    }
  }

  const RegionGraph regions_;
  const AncestorTree<RegionId> dominators_;
  const RegionTree& tree_;
  const Table<RegionId, Place> places_;
  Layout layout_;
  Table<RegionId, Extent> extents_;
  Table<RegionId, Measures> measures_;
  Table<LoopId, uint32_t> scope_depths_;
};

}  // namespace

std::optional<Layout> NumberInPreorder(const RegionGraph& regions, const RegionTree& tree,
                                       uint32_t max_loop_depth, Arena& arena) {
  const uint32_t loop_count = tree.loop_ends.size();
  Layout layout{.extents = {arena, regions.size()},
                .loops = {arena, loop_count},
                .region_at = {arena, 1 + regions.order().size() + loop_count}};
  const Arena::Scope scratch(arena);
  if (!Numbering(regions, tree, layout, arena).Run(max_loop_depth)) return std::nullopt;
  return layout;
}

}  // namespace spvs
