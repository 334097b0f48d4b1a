#include "plan/loop_nest.h"

namespace spvs {
namespace {

// Whether the cycle that a right loop heads also passes through blocks outside that loop's body.
bool RestartsFromOutside(BlockId header, const FlowGraph& graph, const Hints& hints,
                         const Buckets<BlockId, BlockId>& predecessors) {
  for (const BlockId source : predecessors[header]) {
    const bool is_in_body = source == header || hints[source].loop == header;
    if (!is_in_body && graph.cycles().IsBackEdge(source, header)) return true;
  }
  return false;
}

class NestBuilder {
 public:
  NestBuilder(const FlowGraph& graph, const Hints& hints, const Table<BlockId, bool>& has_barrier,
              LoopNest& nest, Arena& arena)
      : graph_(graph),
        cycles_(graph.cycles()),
        hints_(hints),
        nest_(nest),
        predecessors_(graph.ListPredecessors(arena)),
        postorder_(graph.ListInPostorder(arena)),
        declared_at_(arena, graph.size()),
        of_cycle_(arena, cycles_.loops.size()),
        pins_(arena, nest.loops.size(), 0),
        outermost_(arena, nest.loops.size()),
        has_barrier_(has_barrier),
        holds_barrier_(arena, nest.loops.size()),
        visits_(arena, graph.size()),
        work_(arena),
        absorbed_(arena) {}

  void CreateLoops() {
    uint32_t count = 0;
    const auto add = [&](const Loop& loop) {
      nest_.loops[LoopId(count)] = loop;
      return LoopId(count++);
    };
    for (const BlockId block : postorder_) {
      const bool is_declared = hints_[block].heads_loop();
      if (is_declared) declared_at_[block] = add({.header = block, .declared = true});
      if (!cycles_.IsHeader(block)) continue;
      const LoopId cycle = cycles_.loop_of[block];
      const bool is_another = !is_declared || RestartsFromOutside(block, graph_, hints_, predecessors_);
      of_cycle_[cycle] = is_another ? add(cycles_.loops[cycle]) : declared_at_[block];
    }
    nest_.loops = Table<LoopId, Loop>(nest_.loops.values().first(count));
    for (const BlockId block : postorder_) Place(block);
  }

  void AddPins(std::span<const Pin> pins) {
    for (const Pin& pin : pins) pins_.Add(of_cycle_[pin.cycle], pin);
  }

  void GrowLoops() {
    for (const BlockId block : postorder_) {
      if (!hints_[block].merge.valid()) continue;
      const LoopId own = nest_.loop_of[block];
      const LoopId loop = hints_[block].heads_loop() ? nest_.loops[own].parent : own;
      if (loop.valid()) ForEachPartOfConstruct(block, [&](const Pin& pin) { pins_.Add(loop, pin); });
    }
    for (const LoopId loop : nest_.loops.ids()) {
      if (!nest_.loops[loop].declared) Grow(loop);
      if (nest_.loops[loop].parent.valid() && holds_barrier_[loop])
        holds_barrier_[nest_.loops[loop].parent] = true;
    }
  }

 private:
  struct Mark {
    LoopId loop;  // The last loop whose search met the block.
    bool is_kept_out = false;
  };

  void Place(BlockId block) {
    // Of the cycle and the right loop around the block, the inner one has the lower number. An invalid index,
    // which stands for the whole function, sorts last.
    const LoopId cycle = cycles_.LoopAround(block);
    const BlockId declared = hints_[block].loop;
    LoopId loop = std::min(cycle.valid() ? of_cycle_[cycle] : LoopId(),
                           declared.valid() ? declared_at_[declared] : LoopId());
    const LoopId own_cycle = cycles_.IsHeader(block) ? of_cycle_[cycles_.loop_of[block]] : LoopId();
    for (const LoopId headed : {own_cycle, declared_at_[block]}) {
      if (!headed.valid() || headed == loop) continue;
      nest_.loops[headed].parent = loop;
      loop = headed;
    }
    nest_.loop_of[block] = loop;
    if (loop.valid() && HasBarrier(block)) holds_barrier_[loop] = true;
  }

  template <typename Visit>
  void ForEachPartOfConstruct(BlockId header, Visit&& visit) const {
    const Hint& hint = hints_[header];
    if (hint.merge.valid() && cycles_.Reaches(hint.merge)) visit(Pin{.block = hint.merge});
    if (!hint.heads_selection()) return;
    for (const BlockId arm : graph_.Successors(header)) {
      if (hints_[arm].is_arm && hints_[arm].construct == header)
        visit(Pin{.block = arm, .kind = Pin::Kind::kArm});
    }
  }

  // The outermost loop around `block` that is `loop` or has a lower number, which means that it is complete.
  LoopId OutermostUpTo(BlockId block, LoopId loop) {
    LoopId top = nest_.loop_of[block];
    if (top > loop) return {};
    const auto above = [&](LoopId inner) {
      return outermost_[inner].valid() ? outermost_[inner] : nest_.loops[inner].parent;
    };
    while (above(top) <= loop) top = above(top);
    for (LoopId step = nest_.loop_of[block]; step != top;) {
      const LoopId next = above(step);
      outermost_[step] = top;
      step = next;
    }
    return top;
  }

  // Searches backwards from the pinned blocks to the loop. A loop on the way moves in whole.
  void Grow(LoopId loop) {
    using enum Pin::Kind;
    for (const Pin::Kind kind : {kBlock, kPredecessors, kArm, kScalarizedExit, kScalarizedUse}) {
      for (const Pin pin : pins_[loop]) {
        if (pin.kind == kind) Follow(pin, loop);
      }
    }
    for (const BlockId block : absorbed_) {
      const LoopId inner = OutermostUpTo(block, loop);
      if (inner != loop) (inner.valid() ? nest_.loops[inner].parent : nest_.loop_of[block]) = loop;
    }
    absorbed_.clear();
  }

  void Follow(const Pin& pin, LoopId loop) {
    const size_t first = absorbed_.size();
    meets_barrier_ = false;
    if (pin.kind != Pin::Kind::kPredecessors) {
      Absorb(pin.block, loop);
    } else {
      for (const BlockId source : predecessors_[pin.block]) {
        if (!cycles_.IsBackEdge(source, pin.block)) Absorb(source, loop);
      }
    }
    AbsorbWhatMustFollow(loop);
    if (pin.is_scalarized() && meets_barrier_) {
      // These blocks stay out for the later pins too, so that none is searched twice.
      for (; absorbed_.size() > first; absorbed_.pop_back()) visits_[absorbed_.back()].is_kept_out = true;
    }
    const std::span<const BlockId> moved = std::span(absorbed_).subspan(first);
    if (pin.is_scalarized() && !moved.empty()) {
      // The uses that follow an exit into the loop are part of the same guess.
      nest_.guesses += pin.kind == Pin::Kind::kScalarizedExit || !nest_.loops[loop].is_scalarizing;
      nest_.loops[loop].is_scalarizing = true;
    } else if (pin.kind == Pin::Kind::kArm) {
      nest_.guesses += std::ranges::any_of(moved, [&](BlockId block) { return graph_[block].convergent; });
    }
  }

  void Absorb(BlockId block, LoopId loop) {
    const LoopId inner = OutermostUpTo(block, loop);
    if (inner == loop) return;
    if (inner.valid()) {
      meets_barrier_ |= holds_barrier_[inner];
      if (!nest_.loops[inner].irreducible) block = nest_.loops[inner].header;
    }
    Mark& visit = visits_[block];
    if (visit.loop == loop) {
      meets_barrier_ |= visit.is_kept_out;
      return;
    }
    SPVS_ASSERT(block != BlockId(0), "a loop dominates what is pinned to it");
    visit = {loop};
    meets_barrier_ |= HasBarrier(block);
    absorbed_.push_back(block);
    work_.push_back(block);
  }

  bool HasBarrier(BlockId block) const { return !has_barrier_.empty() && has_barrier_[block]; }

  void AbsorbWhatMustFollow(LoopId loop) {
    while (!work_.empty()) {
      const BlockId block = work_.back();
      work_.pop_back();
      for (const BlockId source : predecessors_[block]) Absorb(source, loop);
      ForEachPartOfConstruct(block, [&](const Pin& pin) { Absorb(pin.block, loop); });
      if (const BlockId next = LoopEnteredInArm(block); next.valid()) Absorb(next, loop);
    }
  }

  // Compilers end a block before each loop, so such a jump in an arm is no sign that the arm has ended.
  BlockId LoopEnteredInArm(BlockId block) const {
    const BlockId construct = hints_[block].construct;
    if (!construct.valid() || !hints_[construct].heads_selection() || graph_.SuccessorCount(block) != 1)
      return {};
    const BlockId next = graph_.Successors(block).front();
    return hints_[next].heads_loop() && hints_.dominators().Parent(next) == block ? next : BlockId();
  }

  const FlowGraph& graph_;
  const LoopForest& cycles_;
  const Hints& hints_;
  LoopNest& nest_;
  Buckets<BlockId, BlockId> predecessors_;
  std::span<const BlockId> postorder_;
  Table<BlockId, LoopId> declared_at_;  // For the header of a right loop, that loop.
  Table<LoopId, LoopId> of_cycle_;      // For each cycle of the graph, its loop in the nest.
  Buckets<LoopId, Pin> pins_;
  Table<LoopId, LoopId> outermost_;  // A shortcut up the chain of parents.
  const Table<BlockId, bool>& has_barrier_;
  Table<LoopId, bool> holds_barrier_;
  Table<BlockId, Mark> visits_;
  bool meets_barrier_ = false;  // Whether the pin at hand would bring a barrier into the loop.
  Vector<BlockId> work_;
  Vector<BlockId> absorbed_;
};

bool MayDissolve(const Loop& loop, const LoopNest& nest, const Hints& hints) {
  const Loop& parent = nest.loops[loop.parent];
  const auto is_rigid = [](const Loop& either) { return either.declared || either.is_scalarizing; };
  return !is_rigid(loop) && !is_rigid(parent) && !hints[loop.header].is_merge &&
         hints[loop.header].construct == hints[parent.header].construct;
}

LoopNest Dissolve(const LoopNest& nest, const Table<LoopId, bool>& dissolves, Arena& arena) {
  Table<LoopId, LoopId> survivor(arena, nest.loops.size());
  List<LoopId, Loop> kept(arena, nest.loops.size());
  for (const LoopId id : nest.loops.ids()) {
    if (!dissolves[id]) survivor[id] = kept.Add(nest.loops[id]);
  }
  for (const LoopId id : nest.loops.ids().Reversed()) {
    const LoopId parent = nest.loops[id].parent.valid() ? survivor[nest.loops[id].parent] : LoopId();
    if (survivor[id].valid()) {
      kept[survivor[id]].parent = parent;
    } else {
      survivor[id] = parent;
      kept[parent].irreducible = true;
    }
  }

  LoopNest result = nest;
  result.loops = Table<LoopId, Loop>(kept.values());
  result.loop_of = {arena, nest.loop_of.size()};
  for (const BlockId block : nest.loop_of.ids()) {
    if (nest.loop_of[block].valid()) result.loop_of[block] = survivor[nest.loop_of[block]];
  }
  result.SetDepths();
  return result;
}

}  // namespace

LoopNest NestLoops(const FlowGraph& graph, const Hints& hints, const Pins& pins, Arena& arena) {
  const LoopForest& cycles = graph.cycles();
  if (hints.empty() && pins.list.empty()) return {cycles};

  uint32_t most_loops = cycles.loops.size();
  for (const BlockId block : graph.blocks()) most_loops += hints[block].heads_loop();
  LoopNest nest{
      {.loops = {arena, most_loops}, .loop_of = {arena, graph.size()}, .postorder = cycles.postorder}};
  const Arena::Scope scratch(arena);
  NestBuilder builder(graph, hints, pins.has_wide_barrier, nest, arena);
  builder.CreateLoops();
  builder.AddPins(hints.pins());
  builder.AddPins(pins.list);
  builder.GrowLoops();
  nest.SetDepths();
  return nest;
}

Table<LoopId, bool> FindConvergentLoops(const LoopNest& nest, const FlowGraph& graph, Arena& arena) {
  Table<LoopId, bool> is_convergent(arena, nest.loops.size());
  if (nest.loops.empty()) return is_convergent;
  for (const BlockId block : graph.blocks()) {
    if (graph[block].convergent && nest.loop_of[block].valid()) is_convergent[nest.loop_of[block]] = true;
  }
  for (const LoopId id : nest.loops.ids()) {
    if (is_convergent[id] && nest.loops[id].parent.valid()) is_convergent[nest.loops[id].parent] = true;
  }
  return is_convergent;
}

LoopNest DissolveDeepLoops(const LoopNest& nest, const Hints& hints, const PlanTuning& tuning, Arena& arena) {
  SPVS_ASSERT(tuning.kept_outer_loops > 0);
  Table<LoopId, uint32_t> height(arena, nest.loops.size(), 1);
  Table<LoopId, bool> dissolves(arena, nest.loops.size());
  for (const LoopId id : nest.loops.ids()) {
    const Loop& loop = nest.loops[id];
    const bool is_in_middle = loop.depth > tuning.kept_outer_loops && height[id] > tuning.kept_inner_loops;
    dissolves[id] = is_in_middle && MayDissolve(loop, nest, hints);
    if (loop.parent.valid()) height[loop.parent] = std::max(height[loop.parent], height[id] + 1);
  }
  return Dissolve(nest, dissolves, arena);
}

LoopNest DissolveWaitingLoops(const LoopNest& nest, const FlowGraph& graph, const Hints& hints,
                              const PlanTuning& tuning, Arena& arena) {
  if (std::ranges::none_of(nest.loops.values(),
                           [&](const Loop& loop) { return loop.depth > tuning.max_waiting_loops; }))
    return nest;

  // A nest here is a tree of loops of which each could dissolve into its parent.
  const Table<LoopId, bool> is_convergent = FindConvergentLoops(nest, graph, arena);
  const auto nests_in_parent = [&](const Loop& loop) {
    return loop.parent.valid() && !is_convergent[loop.parent] && MayDissolve(loop, nest, hints);
  };
  Table<LoopId, uint32_t> height(arena, nest.loops.size(), 1), levels_above(arena, nest.loops.size());
  for (const LoopId id : nest.loops.ids()) {
    const Loop& loop = nest.loops[id];
    if (nests_in_parent(loop)) height[loop.parent] = std::max(height[loop.parent], height[id] + 1);
  }
  Table<LoopId, bool> dissolves(arena, nest.loops.size());
  for (const LoopId id : nest.loops.ids().Reversed()) {
    if (!nests_in_parent(nest.loops[id])) continue;
    levels_above[id] = levels_above[nest.loops[id].parent] + 1;
    dissolves[id] =
        levels_above[id] + height[id] > tuning.max_waiting_loops && height[id] > tuning.kept_waiting_loops;
  }
  return Dissolve(nest, dissolves, arena);
}

}  // namespace spvs
