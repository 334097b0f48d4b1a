// The sweep keeps a cursor on the next position, the edges that arrive there, and a stack of open constructs.
// An edge that is no break or continue goes onward through each merge until it meets its target. So the only
// question at a region is whether some edge is headed beyond it, and then the region gets a guard:
//
//     a: if (c) { b: if (d) goto f; }        a: s = e; if (c) { b: if (d) s = f; }
//     e: ...                          =>     if (s <= e) { e: ... }
//     f: ...                                 f: ...
//
// Any order of regions works with guards alone, which is how a deep nest is flattened: its constructs end
// early, and what was left of them follows, guarded. Loops and the input's right selections are rigid, and
// never end early. The time is linear, apart from a walk over the scopes that each far break leaves.

#include "plan/sweep.h"

#include <utility>

#include "plan/scopes.h"

namespace spvs {
namespace {

// An open construct, and the one of its branches that holds the cursor.
struct Frame {
  enum class Kind : uint8_t { kFunction, kLoopBody, kContinue, kBranch, kSwitch, kGuard, kElse };

  Kind kind;
  bool ends_body = false;  // Only merges follow it in a loop body whose invocations are to rejoin.
  bool ends_case = false;  // Only merges follow it in a case that is to be left at its end.
  RegionId region;
  NodeId header;
  Position end;              // The end of the current branch.
  uint32_t rigid_depth = 0;  // The depth of the innermost rigid construct.
  PendingEdges merging;      // What has left its branches so far. For a guard, that is what passes over it.
};

class Sweeper {
 public:
  Sweeper(const Outline& outline, const SweepOptions& options, bool may_avoid_breaks,
          const PlanTuning& tuning, Sweep& result, Arena& arena)
      : regions_(outline.regions),
        graph_(regions_.graph()),
        loops_(regions_.nest().loops),
        tree_(outline.tree),
        layout_(outline.layout),
        extents_(layout_.extents),
        options_(options),
        may_avoid_breaks_(may_avoid_breaks),
        tuning_(tuning),
        result_(result),
        draft_(result.draft),
        scopes_(draft_, arena),
        frames_(arena, 16),
        is_convergent_(FindConvergentLoops(regions_.nest(), graph_, arena)),
        first_nodes_(arena, regions_.size()),
        arm_edges_(arena, regions_.size()) {}

  bool Run() {
    frames_.push_back({.kind = Kind::kFunction, .end = extents_[regions_.root()].end});
    if (regions_.IsLoop(regions_.root())) AddEntryNode();
    while (result_.depth <= options_.give_up_past_depth) {
      const Position end = frames_.back().end;
      if (cursor_ < end && extents_[layout_.region_at[cursor_]].end <= end) {
        AddRegion(layout_.region_at[cursor_]);
      } else if (depth() > 0) {
        EndBranch();
      } else {
        draft_.Release(pending_);
        SPVS_ASSERT(pending_.empty(), "every edge has met its target");
        if (!regions_.hints().empty()) KeepUnreachableLabels();
        return true;
      }
    }
    return false;
  }

  // Whether some switch was to have its cases left at their ends.
  bool avoided_breaks() const { return avoided_breaks_; }

 private:
  using Kind = Frame::Kind;
  using Way = ScopeStack::Way;

  uint32_t depth() const { return frames_.size() - 1; }
  Position PositionOf(BlockId block) const { return extents_[regions_.Of(block)].begin; }
  NodeId AddNode(NodeKind kind, uint32_t edges) {
    const NodeId node = draft_.AddNode(pending_, kind, edges);
    pending_ = {};
    return node;
  }

  // Nothing may branch to the first block.
  void AddEntryNode() {
    const EdgeId edge = draft_.FirstEdge(AddNode(NodeKind::kJump, 1));
    const Position entry = PositionOf(BlockId(0));
    draft_[edge] = {.destination = 0, .selector = entry.value};
    pending_ = PendingEdges::Of(edge, TargetRange::Only(entry));
  }

  void Open(Kind kind, RegionId region, NodeId header, Position construct_end) {
    const bool is_loop = kind == Kind::kLoopBody;
    const bool is_rigid = is_loop || (kind != Kind::kGuard && regions_[region].is_declared);
    const bool ends_body = is_loop ? RejoinsBeforeContinue(region) : !is_rigid && !MayContinue(construct_end);
    const bool ends_case = !is_rigid && depth() < tuning_.max_else_depth &&
                           (kind == Kind::kSwitch ? AvoidsBreaks(region) : !MayBreak(construct_end));
    avoided_breaks_ |= ends_case;
    frames_.push_back({.kind = kind,
                       .ends_body = ends_body,
                       .ends_case = ends_case,
                       .region = region,
                       .header = header,
                       .end = construct_end,
                       .rigid_depth = is_rigid ? depth() + 1 : frames_.back().rigid_depth});
    result_.depth = std::max(result_.depth, depth());
  }

  void AddRegion(RegionId region) {
    const auto needs_guard = [&] { return pending_.targets.max >= extents_[region].end; };
    // A right merge stays next to its construct. Its header has made room for it.
    if (options_.flattens && (!regions_[region].is_merge || needs_guard())) MakeRoomFor(region);
    SPVS_ASSERT(!pending_.empty() || cursor_ == kBeforeAll + 1, "some edge leads to each region");
    if (needs_guard()) OpenGuard(region);
    ++cursor_;
    if (regions_.IsLoop(region)) {
      OpenLoop(region);
    } else if (const BlockId block = regions_.AsBlock(region); !AddPlainBlock(block)) {
      AddBranches(block, AddBlockNode(block));
    }
  }

  // Each rigid construct takes two levels with its guard, and so does a branch in the innermost one.
  void MakeRoomFor(RegionId region) {
    const uint32_t rigid_depth = frames_.back().rigid_depth;
    if (depth() + 2 * extents_[region].rigid_height + 2 <= tuning_.max_depth &&
        depth() - rigid_depth < tuning_.flattened_depth) {
      return;
    }
    while (depth() > rigid_depth) {
      const Frame& frame = frames_.back();
      draft_.Release(pending_);
      Merge(pending_);
      if (frame.kind == Kind::kBranch || frame.kind == Kind::kSwitch) {
        for (Position arm = frame.end; arm < extents_[frame.region].inner_end;
             arm = extents_[layout_.region_at[arm]].end) {
          Merge(EdgeToArm(layout_.region_at[arm]));
        }
      }
      CloseSelection();
    }
  }

  // A right hint may name a block that nothing reaches. The node that stands in its place takes its label.
  void KeepUnreachableLabels() {
    for (const RegionId region : regions_.order()) {
      if (!regions_[region].is_declared) continue;
      const Hint& hint = regions_.hints()[regions_.FirstBlockOf(region)];
      const PlanNode& header = draft_[first_nodes_[region]];
      const auto is_dead = [&](BlockId block) { return block.valid() && !regions_.nest().Reaches(block); };
      PlanNode& merge = draft_[NodeId(header.merge)];
      if (is_dead(hint.merge) && merge.kind == NodeKind::kUnreachable) merge.block = hint.merge.value;
      if (hint.heads_loop() && is_dead(hint.continue_target))
        draft_[NodeId(header.continue_target)].block = hint.continue_target.value;
    }
  }

  // ---- Blocks

  NodeId AddBlockNode(BlockId block) { return AddBlockNode(block, graph_.SuccessorCount(block)); }
  NodeId AddBlockNode(BlockId block, uint32_t edges) {
    const NodeId node = AddNode(NodeKind::kBlock, edges);
    draft_[node].block = block.value;
    return first_nodes_[regions_.Of(block)] = node;
  }

  // Most blocks end in a jump or an if that has no hint, and that neither breaks nor continues. This does for
  // them what AddBranches would, with fewer questions. It returns false for any other block.
  bool AddPlainBlock(BlockId block) {
    const RegionId region = regions_.Of(block);
    const std::span edges = regions_.EdgesOf(block);
    if (edges.empty() || graph_.IsSwitch(block) || regions_[region].is_declared ||
        regions_[region].merge.valid())
      return false;
    const auto goes_onward = [&](const RegionEdge& edge) {
      return !edge.is_back_edge && scopes_.IsNear(PositionOf(edge.successor));
    };
    const auto send = [&](const RegionEdge& edge, EdgeId id) {
      const Position target = PositionOf(edge.successor);
      draft_[id] = {.destination = edge.successor.value, .selector = target.value};
      return PendingEdges::Of(id, TargetRange::Only(target));
    };
    if (!goes_onward(edges[0])) return false;
    if (edges.size() == 1) {
      pending_ = send(edges[0], draft_.FirstEdge(AddBlockNode(block, 1)));
      return true;
    }
    if (!goes_onward(edges[1])) return false;
    const NodeId node = AddBlockNode(block, 2);
    Open(Kind::kBranch, region, node, extents_[region].inner_end);
    for (const uint32_t rank : {0, 1}) {
      const PendingEdges sent = send(edges[rank], draft_.FirstEdge(node) + rank);
      if (IsArmOf(edges[rank].entered, region)) {
        arm_edges_[edges[rank].entered] = sent.first;
      } else {
        draft_.Append(frames_.back().merging, sent);
      }
    }
    StartNextArm();
    return true;
  }

  bool IsArmOf(RegionId arm, RegionId branch) const {
    return tree_.places[arm].role == Role::kArm && tree_.places[arm].parent == branch;
  }

  // Without maximal reconvergence only merge blocks bring invocations back together. In a loop where that
  // matters, an edge to the continue target goes through them, as long as that takes no guard.
  bool MayContinue(Position end) const { return !frames_.back().ends_body || end != frames_.back().end; }

  // In a wide switch, an edge out of a case goes through the merges in that case too, as long as that takes
  // no guard. See PlanTuning::max_cases_with_breaks.
  bool MayBreak(Position end) const { return !frames_.back().ends_case || end != frames_.back().end; }

  bool AvoidsBreaks(RegionId region) const {
    return may_avoid_breaks_ &&
           graph_.SuccessorCount(regions_.AsBlock(region)) > tuning_.max_cases_with_breaks;
  }

  bool RejoinsBeforeContinue(RegionId region) const {
    const LoopId loop = regions_.AsLoop(region);
    return is_convergent_[loop] && !loops_[loop].irreducible && !loops_[loop].declared;
  }

  // Calls visit(edge, target) for each edge out of `block`.
  template <typename Visit>
  void ForEachJump(BlockId block, Visit&& visit) {
    const RegionId region = regions_.Of(block);
    const Extent& extent = extents_[region];
    const bool may_continue =
        MayContinue(extent.end) || extent.inner_end != extent.end || regions_[region].is_declared;
    const bool may_break =
        MayBreak(extent.inner_end) || graph_.IsSwitch(block) || regions_[region].is_declared;
    regions_.ForEachEdge(block, [&](const RegionEdge& edge) {
      const Position position = PositionOf(edge.successor);
      JumpTarget target{position, position, may_continue, may_break};
      if (edge.is_back_edge) {
        const LoopId loop = regions_.AsLoop(edge.entered);
        target.position = layout_.loops[loop].body_end;
        if (!loops_[loop].irreducible) target.selector = target.position;
      }
      visit(edge, target);
    });
  }

  bool NeedsSelection(BlockId block) {
    const Region& region = regions_[regions_.Of(block)];
    if (region.is_declared || region.merge.valid()) return true;
    if (graph_.SuccessorCount(block) < 2) return false;
    if (graph_.IsSwitch(block)) return true;
    bool both_go_onward = true;
    ForEachJump(block, [&](const RegionEdge&, const JumpTarget& target) {
      both_go_onward = both_go_onward && scopes_.WayTo(target) == Way::kOnward;
    });
    return both_go_onward;
  }

  void AddBranches(BlockId block, NodeId node) {
    const RegionId region = regions_.Of(block);
    const Extent& extent = extents_[region];
    const bool selects = NeedsSelection(block);
    const bool switches = selects && graph_.IsSwitch(block);
    if (switches) {
      scopes_.Open({.header = node,
                    .begin = extent.begin,
                    .end = extent.inner_end,
                    .stops_continue = graph_[block].successor_count == 1});
    }
    PendingEdges onward;
    EdgeId next_edge = draft_.FirstEdge(node);
    ForEachJump(block, [&](const RegionEdge& edge, const JumpTarget& target) {
      EdgeId id = next_edge;
      ++next_edge;
      const NodeId restarts = edge.is_back_edge ? first_nodes_[edge.entered] : NodeId();
      draft_[id] = {kNone, edge.successor.value, target.selector.value, restarts.value};
      if (edge.is_back_edge && tree_.loop_ends[regions_.AsLoop(edge.entered)].continue_target.valid()) {
        draft_[id].target = restarts.value;
      } else if (selects && !edge.is_back_edge && IsArmOf(edge.entered, region)) {
        arm_edges_[edge.entered] = id;
      } else {
        // Each target of a switch but its merge has to be a block of its own.
        if (switches && scopes_.WayTo(target) != Way::kBreak)
          id = draft_.PassThrough(PendingEdges::Of(id)).first;
        draft_.Append(onward, scopes_.Send(id, target));
      }
    });
    if (!selects) {
      pending_ = onward;
      return;
    }
    Open(switches ? Kind::kSwitch : Kind::kBranch, region, node, extent.inner_end);
    Merge(onward);
    StartNextArm();
  }

  // ---- Selections

  PendingEdges EdgeToArm(RegionId arm) {
    return PendingEdges::Of(arm_edges_[arm], TargetRange::Only(Position(draft_[arm_edges_[arm]].selector)));
  }

  PendingEdges& Merging() {
    return frames_.back().kind == Kind::kSwitch ? scopes_.top().breaks : frames_.back().merging;
  }

  void Merge(const PendingEdges& pending) {
    draft_.Append(Merging(), pending);
    if (frames_.back().kind == Kind::kSwitch) scopes_.top().staying.Add(pending.targets);
  }

  void CloseSelection() {
    const Frame frame = frames_.back();
    frames_.pop_back();
    if (frame.kind == Kind::kSwitch) {
      pending_ = scopes_.Close(/*may_continue=*/true, MayBreak(cursor_));
    } else {
      pending_ = frame.merging;
      pending_.merge_of = frame.header;
    }
    // The input says that no block of its own is this construct's merge.
    const Region& region = regions_[frame.region];
    if (draft_[frame.header].kind == NodeKind::kBlock && region.is_declared && !region.merge.valid())
      draft_.Release(pending_);
  }

  void StartNextArm() {
    Frame& frame = frames_.back();
    const Extent& header = extents_[frame.region];
    const bool has_arm = cursor_ < header.inner_end;
    // Whatever does not fall through has left the case by a break.
    const bool falls_through = frame.kind == Kind::kSwitch && has_arm && !pending_.targets.empty() &&
                               pending_.targets.max < header.inner_end;
    if (!falls_through) {
      Merge(pending_);
      pending_ = {};
    }
    if (!has_arm) return CloseSelection();

    const RegionId arm = layout_.region_at[cursor_];
    frame.end = extents_[arm].end;
    if (frame.end == header.end && Merging().empty() && !regions_[frame.region].is_declared) {
      // No other arm gets to the merge, so this one can be it.
      Merge(EdgeToArm(arm));
      CloseSelection();
    } else {
      draft_.Append(pending_, EdgeToArm(arm));
    }
  }

  void OpenGuard(RegionId region) {
    const Position end = extents_[region].end;
    const TargetRange passing = pending_.targets.From(end);
    // A loop that dispatches may be entered anywhere.
    const bool dispatches = regions_.IsLoop(region) && loops_[regions_.AsLoop(region)].irreducible;
    const TargetRange entering = dispatches ? TargetRange{cursor_, end - 1, end - 1}
                                            : TargetRange::Only(PositionOf(regions_.FirstBlockOf(region)));
    const NodeId guard = draft_.AddGuard(pending_, entering, passing);
    result_.far_targets.push_back(passing.max);
    Open(Kind::kGuard, region, guard, end);
    frames_.back().merging = PendingEdges::Of(draft_.FirstEdge(guard) + 1, passing);
    pending_ = PendingEdges::Of(draft_.FirstEdge(guard), entering);
  }

  // The regions that the guarded one cannot reach go in an else branch, if all that passed over it ends
  // there.
  void EndGuard() {
    Frame& frame = frames_.back();
    const Frame& around = frames_[depth() - 1];
    const Position else_end = std::min(pending_.targets.min, around.end);
    if (pending_.empty() || frame.merging.targets.max >= else_end || depth() > tuning_.max_else_depth) {
      Merge(pending_);
      return CloseSelection();
    }
    frame.kind = Kind::kElse;
    frame.end = else_end;
    frame.ends_case = around.ends_case && else_end == around.end;
    frame.ends_body = around.ends_body && else_end == around.end;
    std::swap(frame.merging, pending_);
  }

  // ---- Loops

  void OpenLoop(RegionId region) {
    const LoopId id = regions_.AsLoop(region);
    const Loop& loop = loops_[id];
    const LoopExtent& extent = layout_.loops[id];
    // A loop's header is never a merge or a case as well. naga 27 misreads that, SwiftShader crashes on it,
    // and NVIDIA 580 gets ballots wrong in such a loop.
    const bool starts_case =
        frames_.back().kind == Kind::kSwitch && tree_.places[region].parent == frames_.back().region;
    if (pending_.merge_of.valid() || starts_case) pending_ = draft_.PassThrough(pending_);
    scopes_.Open({.loop = id,
                  .begin = extents_[region].begin,
                  .end = extents_[region].inner_end,
                  .continue_begin = extent.body_end,
                  .stops_continue = true});
    Open(Kind::kLoopBody, region, {}, extent.body_end);

    // A block has room for only one merge instruction, which an inner loop or a selection may need.
    const bool owns_header = !loop.irreducible && regions_.nest().loop_of[loop.header] == id;
    const bool adds_header = !owns_header || NeedsSelection(loop.header);
    const NodeId header = adds_header ? AddNode(NodeKind::kJump, 1) : AddBlockNode(loop.header);
    first_nodes_[region] = scopes_.top().header = header;
    draft_[header].needs_selector = loop.irreducible;
    if (owns_header) draft_[header].loop_entry = loop.header.value;
    if (adds_header) {
      const TargetRange entries = loop.irreducible
                                      ? TargetRange{cursor_, extent.last_dispatched, extent.last_dispatched}
                                      : TargetRange::Only(PositionOf(loop.header));
      pending_ = PendingEdges::Of(draft_.FirstEdge(header), entries);
    } else {
      ++cursor_;
      AddBranches(loop.header, header);
    }
  }

  void EndLoopBody() {
    Frame& frame = frames_.back();
    Scope& scope = scopes_.top();
    draft_.Append(scope.continues, pending_);
    pending_ = std::exchange(scope.continues, {});
    if (!tree_.loop_ends[scope.loop].continue_target.valid()) {
      const NodeId node = AddNode(NodeKind::kJump, 1);
      draft_[scope.header].continue_target = node.value;
      draft_[draft_.FirstEdge(node)].target = scope.header.value;
      return CloseLoop();
    }
    frame.kind = Kind::kContinue;
    frame.ends_body = false;
    frame.end = scope.end - 1;
    scope.continue_begin = {};
  }

  void CloseLoop() {
    const Scope& scope = scopes_.top();
    const RegionId continue_target = tree_.loop_ends[scope.loop].continue_target;
    if (continue_target.valid()) draft_[scope.header].continue_target = first_nodes_[continue_target].value;
    cursor_ = scope.end;
    frames_.pop_back();
    pending_ = scopes_.Close(MayContinue(cursor_), MayBreak(cursor_));
  }

  void EndBranch() {
    draft_.Release(pending_);
    switch (frames_.back().kind) {
      case Kind::kBranch:
      case Kind::kSwitch:
        return StartNextArm();
      case Kind::kGuard:
        return EndGuard();
      case Kind::kLoopBody:
        return EndLoopBody();
      case Kind::kContinue:
        SPVS_ASSERT(pending_.empty(), "only the back edge leaves a continue construct");
        return CloseLoop();
      default:
        Merge(pending_);
        return CloseSelection();
    }
  }

  const RegionGraph regions_;
  const FlowGraph graph_;
  const Table<LoopId, Loop> loops_;
  const RegionTree tree_;
  const Layout layout_;
  const Table<RegionId, Extent> extents_;
  const SweepOptions options_;
  const bool may_avoid_breaks_;
  const PlanTuning& tuning_;
  Sweep& result_;
  Draft& draft_;
  ScopeStack scopes_;
  Vector<Frame> frames_;
  const Table<LoopId, bool> is_convergent_;
  Table<RegionId, NodeId> first_nodes_;
  Table<RegionId, EdgeId> arm_edges_;  // For each arm, the edge from its branch.
  PendingEdges pending_;               // The edges that arrive at the cursor.
  Position cursor_ = kBeforeAll + 1;
  bool avoided_breaks_ = false;
};

}  // namespace

std::optional<Sweep> SweepOutline(const Outline& outline, const SweepOptions& options,
                                  const PlanTuning& tuning, Arena& arena) {
  const size_t expected_nodes = 2 * outline.regions.order().size() + 2;
  // Each break that is avoided adds a level, so the breaks come back before a nest counts as too deep. A
  // sweep that flattens keeps them from the start, since it could put a guard between an edge and the end of
  // its case.
  for (bool may_avoid_breaks = !options.flattens;; may_avoid_breaks = false) {
    Sweep result{.draft = {arena, expected_nodes, expected_nodes + outline.regions.graph().arc_count()},
                 .far_targets = Vector<Position>(arena, 16)};
    Sweeper sweeper(outline, options, may_avoid_breaks, tuning, result, arena);
    if (sweeper.Run()) {
      result.draft.ListDetoursAfterTheirSources(arena);
      return result;
    }
    if (!sweeper.avoided_breaks()) return std::nullopt;
  }
}

}  // namespace spvs
