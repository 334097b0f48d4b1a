#include "plan/region_graph.h"

namespace spvs {

// Visits the regions in the input's order, but puts each off until its predecessors have been visited. By
// then their common ancestor is its dominator.
class RegionGraph::Sorter {
 public:
  Sorter(RegionGraph& regions, Arena& arena)
      : regions_(regions),
        dominators_(regions.dominators_),
        order_(regions.order_),
        waiting_(arena, regions.size()),
        dispatched_(arena, regions.nest_.loops.size(), regions.nest_.loops.size()) {
    for (const RegionId id : waiting_.ids()) {
      waiting_[id] = regions[id].entries + regions[id].is_dispatched;
      if (regions[id].is_dispatched) dispatched_.Add(regions[id].loop, id);
    }
  }

  // The order is also the queue of the regions that are ready.
  void Run() {
    uint32_t visited = 0;
    for (const BlockId block : regions_.graph().blocks()) {
      if (!regions_.nest_.Reaches(block)) continue;
      scanned_ = block;
      const RegionId first = regions_.StartingAt(block);
      if (waiting_[first] == 0) order_[ready_++] = first;
      while (visited < ready_) Visit(order_[visited++]);
    }
    regions_.order_ = order_.first(visited);
  }

 private:
  void Visit(RegionId region) {
    dominators_.AttachUnderPredecessors(region);
    if (regions_[region].merge.valid()) dominators_.AddEdge(region, regions_[region].merge);
    if (!regions_.IsLoop(region)) {
      regions_.ForEachEdge(regions_.AsBlock(region), [&](const RegionEdge& edge) {
        if (!edge.is_back_edge) Arrive(region, edge.entered);
      });
      return;
    }
    for (const RegionId entry : dispatched_[regions_.AsLoop(region)]) Arrive(region, entry);
    if (!regions_[region].is_declared) return;
    const BlockId target = regions_.hints()[regions_.FirstBlockOf(region)].continue_target;
    if (target.valid() && regions_.nest_.Reaches(target) && regions_.hints()[target].is_continue_target &&
        target != regions_.FirstBlockOf(region)) {
      dominators_.AddEdge(region, regions_.StartingAt(target));
    }
  }

  void Arrive(RegionId from, RegionId to) {
    dominators_.AddEdge(from, to);
    if (--waiting_[to] != 0) return;
    // The scan will find a region that it has yet to pass, unless a loop around it starts with the same
    // block.
    const BlockId block = regions_.FirstBlockOf(to);
    if (block <= scanned_ || regions_.StartingAt(block) != to) order_[ready_++] = to;
  }

  RegionGraph& regions_;
  AncestorTree<RegionId>& dominators_;
  std::span<RegionId> order_;
  Table<RegionId, uint32_t> waiting_;
  Buckets<LoopId, RegionId> dispatched_;
  BlockId scanned_;
  uint32_t ready_ = 0;
};

RegionGraph::RegionGraph(const FlowGraph& graph, const LoopNest& nest, const Hints& hints,
                         const Wishes& wishes, Arena& arena)
    : graph_(graph),
      hints_(&hints),
      nest_(nest),
      block_count_(graph.size()),
      regions_(arena, graph.size() + nest.loops.size()),
      loop_edges_(arena, nest.loops.size()),
      edges_({arena.Allocate<RegionEdge>(graph.arc_count()), graph.arc_count()}),
      starting_at_(arena, graph.size()),
      order_(arena.Allocate<RegionId>(regions_.size()), regions_.size()),
      dominators_(arena, regions_.size()) {
  for (const BlockId block : graph.blocks()) {
    if (!nest.Reaches(block)) continue;
    const LoopId loop = regions_[Of(block)].loop = nest.loop_of[block];
    for (const ArcId arc : graph.ArcsOf(block)) {
      const BlockId successor = graph.Target(arc);
      if (const bool is_back_edge = nest.IsBackEdge(block, successor);
          is_back_edge || nest.loop_of[successor] != loop) {
        edges_[arc] = {successor, Enter(block, successor), is_back_edge};
      } else {
        edges_[arc] = {successor, Of(successor), false};
        ++regions_[Of(successor)].entries;
      }
    }
  }
  for (const LoopId id : nest.loops.ids()) {
    const Loop& loop = nest.loops[id];
    regions_[Of(id)].loop = loop.parent;
    // No edge leads into a loop that starts at the function's entry.
    if (loop.header == BlockId(0)) regions_[Of(loop.header)].is_dispatched = true;
    if (loop.header == BlockId(0) && loop.parent.valid()) regions_[Of(id)].is_dispatched = true;
  }
  FindStarts();
  if (!hints.empty() || !wishes.blocks.empty()) NameRegions(wishes);
  const Arena::Scope scratch(arena);
  Sorter(*this, arena).Run();
}

void RegionGraph::FindStarts() {
  for (const BlockId block : starting_at_.ids()) starting_at_[block] = Of(block);
  for (const LoopId loop : nest_.loops.ids()) {
    const BlockId header = nest_.loops[loop].header;
    SPVS_ASSERT(regions_[starting_at_[header]].loop == loop,
                "loops with one header nest directly, inner ones first");
    starting_at_[header] = Of(loop);
  }
}

// Follows an edge that leaves, enters or restarts a loop.
[[gnu::noinline]] RegionId RegionGraph::Enter(BlockId from, BlockId to) {
  RegionId entered = Of(to);
  LoopId left = nest_.loop_of[from];
  for (LoopId around = nest_.loop_of[to]; left != around;) {
    if (nest_.DepthOf(left) > nest_.DepthOf(around)) {
      loop_edges_[left].has_exit = regions_[Of(from)].leaves_loop = true;
      left = nest_.loops[left].parent;
    } else {
      regions_[entered].is_dispatched = true;
      entered = Of(around);
      around = nest_.loops[around].parent;
    }
  }
  if (!nest_.IsBackEdge(from, to)) {
    ++regions_[entered].entries;
    return entered;
  }
  SPVS_ASSERT(left.valid(), "a back edge lies in a loop");
  regions_[entered].is_dispatched = true;
  ++loop_edges_[left].back_edges;
  loop_edges_[left].latch = from;
  return Of(left);
}

void RegionGraph::NameRegions(const Wishes& wishes) {
  for (const BlockId block : graph_.blocks()) {
    if (!nest_.Reaches(block)) continue;
    const Hint& hint = (*hints_)[block];
    regions_[StartingAt(block)].is_named |= hint.is_continue_target;
    Region& header = regions_[hint.heads_loop() ? Of(nest_.loop_of[block]) : Of(block)];
    header.is_declared = hint.merge.valid();
    const BlockId merge = header.is_declared ? hint.merge : wishes[block].switch_merge;
    if (!merge.valid() || !nest_.Reaches(merge)) continue;
    // Another wish may have moved the merge that a switch wishes for into a loop.
    if (!header.is_declared && regions_[StartingAt(merge)].loop != header.loop) continue;
    header.merge = StartingAt(merge);
    regions_[header.merge].is_merge = regions_[header.merge].is_named = true;
  }
}

}  // namespace spvs
