// The planner's table of contents. The hints are judged once, and bind every attempt. Nearly every graph
// needs one attempt, which takes near-linear time. Too deep a nest, or a chance to do without guards, costs
// at most two more.

#include "plan/planner.h"

#include "base/dominators.h"
#include "plan/guard_removal.h"
#include "plan/plan_text.h"
#include "plan/validate.h"

namespace spvs {
namespace {

class Attempts {
 public:
  Attempts(const FlowGraph& graph, const Hints& hints, const Pins& pins, const PlanTuning& tuning, Dump dump,
           Arena& arena)
      : graph_(graph), hints_(hints), pins_(pins), tuning_(tuning), dump_(dump), arena_(arena) {}

  // Returns nothing if even the flattened plan is deeper than SPIR-V allows.
  std::optional<Plan> Run() {
    dump_("hints", graph_, hints_);
    const LoopNest nest =
        DissolveWaitingLoops(NestLoops(graph_, hints_, pins_, arena_), graph_, hints_, tuning_, arena_);
    if (const std::optional outline =
            DispatchesTooDeep(nest) ? std::nullopt : Shape(nest, {}, tuning_.max_depth)) {
      if (std::optional sweep = SweepOutline(*outline, {false, tuning_.max_depth}, tuning_, arena_)) {
        if (const std::optional plan = TryWithoutGuards(*outline, *sweep)) return plan;
        return Finish(*outline, *sweep);
      }
      if (std::optional sweep = SweepOutline(*outline, {true, tuning_.max_depth}, tuning_, arena_))
        return Finish(*outline, *sweep);
    }
    // The loops themselves nest too deeply. After this only right constructs and scalarizing loops can pass
    // max_depth.
    const bool is_all_ours = hints_.empty() && pins_.list.empty();
    const uint32_t limit = is_all_ours ? tuning_.max_depth : tuning_.max_declared_depth;
    const std::optional outline =
        Shape(DissolveDeepLoops(nest, hints_, tuning_, arena_), {}, limit, NestedExits::kMustLeave);
    std::optional sweep = outline ? SweepOutline(*outline, {true, limit}, tuning_, arena_) : std::nullopt;
    SPVS_ASSERT(sweep || !is_all_ours, "PlanTuning::max_depth has room for the loops that are kept");
    return sweep ? std::optional(Finish(*outline, *sweep)) : std::nullopt;
  }

 private:
  // Each level of a nest of loops with several entries dispatches anyway, so one dispatch for all is cheaper.
  // A loop that dispatches only because others dissolved into it is no reason to flatten those around it.
  bool DispatchesTooDeep(const LoopNest& nest) const {
    const LoopForest& cycles = graph_.cycles();
    return std::ranges::any_of(nest.loops.values(), [&](const Loop& loop) {
      return loop.irreducible && loop.depth > tuning_.kept_outer_loops + tuning_.kept_inner_loops &&
             cycles.loops[cycles.loop_of[loop.header]].irreducible;
    });
  }

  // Returns nothing if loops nest deeper than `max_loop_depth`, which also bounds the passes' walks up the
  // nest.
  std::optional<Outline> Shape(const LoopNest& nest, const Wishes& wishes, uint32_t max_loop_depth,
                               NestedExits nested_exits = NestedExits::kMayStay) {
    if (std::ranges::any_of(nest.loops.values(),
                            [&](const Loop& loop) { return loop.depth > max_loop_depth; }))
      return std::nullopt;
    dump_("loop nest", nest);
    const RegionGraph regions(graph_, nest, hints_, wishes, arena_);
    RegionTree tree(regions, arena_);
    Inspect("dominators", regions, tree);
    SinkLoopExits(regions, nested_exits, tuning_, tree, arena_);
    Inspect("loop exits", regions, tree);
    ChooseContinueTargets(regions, wishes, tuning_, tree, arena_);
    Inspect("continue targets", regions, tree);
    const std::optional layout = NumberInPreorder(regions, tree, max_loop_depth, arena_);
    if (!layout) return std::nullopt;
    const Outline outline{regions, tree, *layout};
    dump_("layout", outline);
    if constexpr (kDebugChecks) ValidateLayout(outline);
    return outline;
  }

  void Inspect(std::string_view pass, const RegionGraph& regions, const RegionTree& tree) {
    dump_(pass, regions, tree);
    if constexpr (kDebugChecks) ValidateTree(regions, tree, arena_);
  }

  // Shapes that some drivers compile badly are worth it only where they leave a function with no guard at
  // all.
  std::optional<Plan> TryWithoutGuards(const Outline& first, const Sweep& first_sweep) {
    if (first_sweep.draft.guard_count() == 0) return std::nullopt;
    std::optional wishes = WishAwayGuards(first, first_sweep, tuning_, arena_);
    if (wishes && std::ranges::any_of(first.tree.loop_ends.values(), &LoopEnd::is_crowded)) {
      // Crowded latches alone may do, and if not, they change which guards are left to explain.
      const std::optional second =
          Shape(first.regions.nest(), {.allow_crowded_latches = true}, tuning_.max_depth);
      std::optional sweep =
          second ? SweepOutline(*second, {false, tuning_.max_depth}, tuning_, arena_) : std::nullopt;
      if (sweep && sweep->draft.guard_count() == 0) return Finish(*second, *sweep);
      wishes = sweep ? WishAwayGuards(*second, *sweep, tuning_, arena_) : std::nullopt;
    }
    if (!wishes) return std::nullopt;
    LoopNest nest = first.regions.nest();
    if (!wishes->pins.empty()) {
      Vector<Pin> pins(arena_);
      pins.Append(pins_.list);
      pins.Append(wishes->pins);
      nest = NestLoops(graph_, hints_, {pins, pins_.has_wide_barrier}, arena_);
    }
    const std::optional last = Shape(nest, *wishes, tuning_.max_depth);
    std::optional sweep =
        last ? SweepOutline(*last, {false, tuning_.max_depth}, tuning_, arena_) : std::nullopt;
    if (!sweep || sweep->draft.guard_count() != 0) return std::nullopt;
    return Finish(*last, *sweep);
  }

  Plan Finish(const Outline& outline, Sweep& sweep) {
    Draft& draft = sweep.draft;
    draft.SettleSelectors(outline.layout.region_at.size(), arena_);
    const LoopNest& nest = outline.regions.nest();
    const Plan plan{.nodes = draft.nodes(),
                    .edges = draft.edges(),
                    .loops = nest.loops.size(),
                    .irreducible_loops = static_cast<uint32_t>(
                        std::ranges::count_if(graph_.cycles().loops.values(), &Loop::irreducible)),
                    .tests = draft.guard_count(),
                    .depth = sweep.depth,
                    .reconvergence_choices = nest.guesses + outline.tree.reconvergence_choices};
    dump_("plan", plan);
    if constexpr (kDebugChecks) ValidatePlan(outline, plan, arena_);
    return plan;
  }

  const FlowGraph& graph_;
  const Hints& hints_;
  const Pins& pins_;
  const PlanTuning& tuning_;
  Dump dump_;
  Arena& arena_;
};

// A block can be inside a loop only if every path to it passes through that loop, and if it does not lie past
// the end of a right construct that holds the loop. Dominance by the structural edges says both.
Pins PinsThatCanHold(const FlowGraph& graph, const Hints& hints, const Pins& pins, Arena& arena) {
  if (pins.list.empty()) return {};
  const AncestorTree<BlockId> dominators =
      hints.empty() ? FindDominators(graph.digraph(), arena) : hints.dominators();
  Vector<Pin> kept(arena, pins.list.size());
  for (const Pin& pin : pins.list) {
    const BlockId header = graph.cycles().loops[pin.cycle].header;
    if (dominators.IsAncestor(header, pin.block) || dominators.IsAncestor(pin.member, pin.block))
      kept.push_back(pin);
  }
  return {kept, pins.has_wide_barrier};
}

}  // namespace

Result<Plan> MakePlan(const FlowGraph& graph, const Pins& pins, const PlanTuning& tuning, Dump dump,
                      Arena& arena) {
  SPVS_ASSERT(tuning.max_depth >= 2 * (tuning.kept_outer_loops + tuning.kept_inner_loops) + 2);
  for (const DepthLimit limit : {DepthLimit{}, DepthLimit{tuning.max_declared_depth}}) {
    const Hints hints = JudgeHints(graph, limit, arena);
    const Pins held = PinsThatCanHold(graph, hints, pins, arena);
    if (const std::optional plan = Attempts(graph, hints, held, tuning, dump, arena).Run()) return *plan;
  }
  return MakeError(ErrorCode::kLimitExceeded,
                   "its declared and scalarizing loops, with the constructs that have to be added, nest ",
                   "deeper than SPIR-V's limit of ", tuning.max_declared_depth);
}

}  // namespace spvs
