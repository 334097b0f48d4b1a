// The sweep keeps a cursor on the next position, the flow of edges that arrive there, and a stack of open
// constructs. An edge that is no break or continue flows out through each merge until it meets its goal. So
// the only question at an item is whether the flow holds a goal beyond it, and then the item gets a guard:
//
//     a: if (c) { b: if (d) goto f; }        a: s = e; if (c) { b: if (d) s = f; }
//     e: ...                          =>     if (s <= e) { e: ... }
//     f: ...                                 f: ...
//
// Flows are summarized and never searched, so the time is linear. Any order of items works with guards alone,
// which is how a deep nest is flattened: its constructs end early, and what was left of them follows,
// guarded.

#include "plan/sweep.h"

#include <utility>

#include "plan/scopes.h"

namespace spvs {
namespace {

// A guard's else branch saves the next guard, but a long run of them nests.
constexpr uint32_t kMaxElseDepth = 24;
// A nest that has to be flattened is cut well short of the limit: each level holds a lane mask in registers.
constexpr uint32_t kFlattenedDepth = 32;

// An open construct, and the one of its branches that holds the cursor.
struct Frame {
  enum class Kind : uint8_t { kFunction, kLoopBody, kContinue, kBranch, kSwitch, kGuard, kElse };

  Kind kind;
  bool ends_body = false;  // Only merges follow it in a loop body whose invocations are to rejoin.
  uint32_t item = kNone;
  uint32_t header = kNone;  // A node.
  uint32_t end = 0;         // Of the current branch.
  uint32_t base_depth = 0;  // Of the innermost loop's body.
  Flow merging;             // What has left its branches so far; for a guard, what passes over it.
};

class Sweeper {
 public:
  Sweeper(const Outline& outline, Sweep& result, Arena& arena)
      : outline_(outline),
        items_(outline.items),
        result_(result),
        draft_(result.draft),
        scopes_(draft_, arena),
        frames_(arena, 16),
        arm_edges_(arena.Array<uint32_t>(items_.size())) {}

  void Run() {
    const uint32_t root = outline_.order[0];
    frames_.push_back({.kind = Kind::kFunction, .end = items_[root].end});
    if (outline_.IsLoop(root)) AddEntryNode();
    while (result_.depth <= kMaxNestingDepth) {
      const uint32_t end = frames_.back().end;
      if (cursor_ < end && items_[outline_.item_at[cursor_]].end <= end) {
        AddItem(outline_.item_at[cursor_]);
      } else if (depth() > 0) {
        EndBranch();
      } else {
        draft_.Released(flow_);
        return;
      }
    }
  }

 private:
  using Kind = Frame::Kind;
  using Way = ScopeStack::Way;

  uint32_t depth() const { return frames_.size() - 1; }
  uint32_t FirstEdge(uint32_t node) { return draft_.node(node).first_edge; }
  uint32_t AddNode(NodeKind kind, uint32_t edges) {
    return draft_.AddNode(std::exchange(flow_, {}), kind, edges);
  }

  // Nothing may branch to the first block.
  void AddEntryNode() {
    const uint32_t edge = FirstEdge(AddNode(NodeKind::kJump, 1));
    draft_.edge(edge) = {.destination = 0, .selector = items_[0].position};
    flow_ = Flow::Of(edge, Goals::Only(items_[0].position));
  }

  void Open(Kind kind, uint32_t item, uint32_t header, uint32_t construct_end) {
    const Frame& around = frames_.back();
    const bool is_loop = kind == Kind::kLoopBody;
    frames_.push_back({.kind = kind,
                       .ends_body = is_loop ? RejoinsBeforeContinue(item) : !MayContinue(construct_end),
                       .item = item,
                       .header = header,
                       .end = construct_end,
                       .base_depth = is_loop ? depth() + 1 : around.base_depth});
    result_.depth = std::max(result_.depth, depth());
  }

  void AddItem(uint32_t item) {
    if (outline_.flattening != Flattening::kNothing) MakeRoomFor(items_[item]);
    if (flow_.goals.max >= items_[item].end) OpenGuard(item);
    ++cursor_;
    if (outline_.IsLoop(item)) {
      OpenLoop(item);
    } else {
      AddBranches(item, AddBlockNode(item));
    }
  }

  void MakeRoomFor(const Item& item) {
    const uint32_t base = frames_.back().base_depth;
    if (depth() + 2 * item.loop_height + 2 <= kMaxNestingDepth && depth() - base < kFlattenedDepth) return;
    while (depth() > base) {
      const Frame& frame = frames_.back();
      Merge(draft_.Released(flow_));
      if (frame.kind == Kind::kBranch || frame.kind == Kind::kSwitch) {
        for (uint32_t arm = frame.end; arm < items_[frame.item].arms_end;
             arm = items_[outline_.item_at[arm]].end) {
          Merge(FlowToArm(outline_.item_at[arm]));
        }
      }
      CloseSelection();
    }
  }

  // ---- Blocks

  uint32_t AddBlockNode(uint32_t block) {
    const uint32_t edges = outline_.LiveEdgeCount(block);
    const NodeKind kind_if_dead = edges == 0 ? NodeKind::kUnreachable : NodeKind::kJump;
    const uint32_t node = AddNode(items_[block].dead ? kind_if_dead : NodeKind::kBlock, edges);
    draft_.node(node).block = block;
    return result_.first_nodes[block] = node;
  }

  // Only merge blocks bring invocations back together, so in a loop where that matters an edge to the
  // continue target goes through them, as long as that takes no guard.
  bool MayContinue(uint32_t end) const { return !frames_.back().ends_body || end != frames_.back().end; }

  bool RejoinsBeforeContinue(uint32_t item) const {
    const uint32_t loop = outline_.LoopOf(item);
    return outline_.shapes[loop].convergent && !outline_.forest.loops[loop].irreducible &&
           items_[item].merge == kNone;
  }

  Heading HeadingTo(uint32_t successor, uint32_t hop, bool is_back_edge, bool may_continue) const {
    const uint32_t position = items_[successor].position;
    if (!is_back_edge) return {position, position, may_continue};
    const uint32_t loop = outline_.LoopOf(hop);
    const uint32_t continue_position = outline_.shapes[loop].continue_position;
    return {continue_position, outline_.forest.loops[loop].irreducible ? position : continue_position,
            may_continue};
  }

  // Calls visit(hop, heading, is_back_edge, successor) for each edge that the plan has out of `block`.
  template <typename Visit>
  void ForEachHeading(uint32_t block, Visit&& visit) {
    const Item& item = items_[block];
    const bool may_continue = item.arms_end != item.end || MayContinue(item.end);
    outline_.ForEachEdge(block, [&](uint32_t successor, uint32_t hop, bool is_back_edge) {
      if (items_[successor].dead) return;
      visit(hop, HeadingTo(successor, hop, is_back_edge, may_continue), is_back_edge, successor);
    });
  }

  bool NeedsSelection(uint32_t block) {
    if (items_[block].merge != kNone) return true;
    if (outline_.LiveEdgeCount(block) < 2) return false;
    if (outline_.IsSwitch(block)) return true;
    bool both_go_onward = true;
    ForEachHeading(block, [&](uint32_t, const Heading& heading, bool, uint32_t) {
      both_go_onward &= scopes_.WayTo(heading) == Way::kOnward;
    });
    return both_go_onward;
  }

  void AddBranches(uint32_t block, uint32_t node) {
    const Item& item = items_[block];
    const bool selects = NeedsSelection(block);
    const bool switches = selects && outline_.IsSwitch(block);
    if (switches) {
      const bool far_breaks =
          outline_.liberties.far_breaks || (item.merge != kNone && outline_.IsDeclaredByInput(block));
      scopes_.Open({.header = node, .begin = item.position, .end = item.arms_end, .far_breaks = far_breaks});
    }
    Flow onward;
    uint32_t next_edge = FirstEdge(node);
    ForEachHeading(block, [&](uint32_t hop, const Heading& heading, bool is_back_edge, uint32_t successor) {
      uint32_t edge = next_edge++;
      const uint32_t restarts = is_back_edge ? result_.first_nodes[hop] : kNone;
      if (!item.dead) draft_.edge(edge) = {kNone, successor, heading.selector, restarts};
      if (is_back_edge && outline_.shapes[outline_.LoopOf(hop)].continue_item != kNone) {
        draft_.edge(edge).target = restarts;
      } else if (selects && !is_back_edge && items_[hop].role == Role::kArm && items_[hop].parent == block) {
        arm_edges_[hop] = edge;
      } else {
        // Each target of a switch but its merge has to be a block of its own.
        if (switches && scopes_.WayTo(heading) != Way::kBreak)
          edge = draft_.PassThrough(Flow::Of(edge)).first_edge;
        draft_.Append(onward, scopes_.Send(edge, heading));
      }
    });
    if (!selects) {
      flow_ = onward;
      return;
    }
    Open(switches ? Kind::kSwitch : Kind::kBranch, block, node, item.arms_end);
    frames_.back().merging = onward;
    frames_.back().end = cursor_;
  }

  // ---- Selections

  Flow FlowToArm(uint32_t arm) {
    return Flow::Of(arm_edges_[arm], Goals::Only(draft_.edge(arm_edges_[arm]).selector));
  }

  Flow& Merging() {
    return frames_.back().kind == Kind::kSwitch ? scopes_.top().breaks : frames_.back().merging;
  }

  void Merge(const Flow& flow) {
    draft_.Append(Merging(), flow);
    if (frames_.back().kind == Kind::kSwitch) scopes_.top().staying.Add(flow.goals);
  }

  void CloseSelection() {
    const Frame& frame = frames_.back();
    if (frame.kind == Kind::kSwitch) {
      const uint32_t tests_before = draft_.tests();
      flow_ = scopes_.Close(true);
      result_.switch_tests += draft_.tests() - tests_before;
    } else {
      flow_ = frame.merging;
      flow_.merge_of = frame.header;
    }
    frames_.pop_back();
  }

  void StartNextArm() {
    Frame& frame = frames_.back();
    const Item& header = items_[frame.item];
    const bool has_arm = cursor_ < header.arms_end;
    // All else leaves a case by a break.
    const bool falls_through = frame.kind == Kind::kSwitch && has_arm && flow_.goals.max < header.arms_end &&
                               outline_.flattening == Flattening::kNothing;
    if (!falls_through) Merge(std::exchange(flow_, {}));
    if (!has_arm) return CloseSelection();

    const uint32_t arm = outline_.item_at[cursor_];
    frame.end = items_[arm].end;
    if (frame.end == header.end && Merging().empty()) {
      // No other arm gets to the merge, so this one can be it.
      Merge(FlowToArm(arm));
      CloseSelection();
    } else {
      draft_.Append(flow_, FlowToArm(arm));
    }
  }

  void OpenGuard(uint32_t item) {
    const uint32_t end = items_[item].end;
    const Goals passing = flow_.goals.From(end);
    // A dispatching loop may be entered anywhere.
    const bool has_one_entry =
        !outline_.IsLoop(item) || !outline_.forest.loops[outline_.LoopOf(item)].irreducible;
    const uint32_t entry = cursor_ + outline_.IsLoop(item);
    const Goals entering = has_one_entry ? Goals::Only(entry) : Goals{cursor_, end - 1, end - 1};
    const uint32_t test = draft_.AddTest(flow_, entering, passing);
    result_.far_goals.push_back(passing.max);
    Open(Kind::kGuard, item, test, end);
    frames_.back().merging = Flow::Of(FirstEdge(test) + 1, passing);
    flow_ = Flow::Of(FirstEdge(test), entering);
  }

  // The items that the guarded one cannot reach go in an else branch, if all that passed over it ends there.
  void EndGuard() {
    Frame& frame = frames_.back();
    const uint32_t else_end = std::min(flow_.goals.min, frames_[depth() - 1].end);
    if (flow_.empty() || frame.merging.goals.max >= else_end || depth() > kMaxElseDepth) {
      Merge(flow_);
      return CloseSelection();
    }
    frame.kind = Kind::kElse;
    frame.end = else_end;
    frame.ends_body = frames_[depth() - 1].ends_body && else_end == frames_[depth() - 1].end;
    std::swap(frame.merging, flow_);
  }

  // ---- Loops

  bool IsStartOfCase(uint32_t item) const {
    return frames_.back().kind == Kind::kSwitch && items_[item].parent == frames_.back().item;
  }

  void OpenLoop(uint32_t item) {
    const uint32_t index = outline_.LoopOf(item);
    const Loop& loop = outline_.forest.loops[index];
    const LoopShape& shape = outline_.shapes[index];
    // NVIDIA 580 gets ballots wrong in a loop whose header is also a merge or a case.
    const bool has_two_roles = flow_.merge_of != kNone || IsStartOfCase(item);
    if (shape.convergent && has_two_roles && !items_[item].is_merge) flow_ = draft_.PassThrough(flow_);
    scopes_.Open({.loop = index,
                  .begin = items_[item].position,
                  .end = items_[item].arms_end,
                  .continue_begin = shape.continue_position});
    Open(Kind::kLoopBody, item, kNone, shape.continue_position);

    // A block has room for one merge instruction.
    const bool adds_header = loop.irreducible || NeedsSelection(loop.header);
    const uint32_t header = adds_header ? AddNode(NodeKind::kJump, 1) : AddBlockNode(loop.header);
    result_.first_nodes[item] = scopes_.top().header = header;
    if (loop.irreducible) {
      draft_.node(header).needs_selector = true;
      flow_ = Flow::Of(FirstEdge(header), {cursor_, shape.last_dispatched, shape.last_dispatched});
      return;
    }
    draft_.node(header).loop_entry = loop.header;
    if (adds_header) {
      flow_ = Flow::Of(FirstEdge(header), Goals::Only(cursor_));
    } else {
      ++cursor_;
      AddBranches(loop.header, header);
    }
  }

  void EndLoopBody() {
    Frame& frame = frames_.back();
    Scope& scope = scopes_.top();
    const uint32_t continue_item = outline_.shapes[scope.loop].continue_item;
    draft_.Append(scope.continues, flow_);
    flow_ = std::exchange(scope.continues, {});
    if (continue_item == kNone) {
      const uint32_t node = draft_.node(scope.header).continue_target = AddNode(NodeKind::kJump, 1);
      draft_.edge(FirstEdge(node)).target = scope.header;
      return CloseLoop();
    }
    frame.kind = Kind::kContinue;
    frame.ends_body = false;
    frame.end = scope.end - 1;
    scope.continue_begin = kNone;
  }

  void CloseLoop() {
    const Scope& scope = scopes_.top();
    const uint32_t continue_item = outline_.shapes[scope.loop].continue_item;
    if (continue_item != kNone)
      draft_.node(scope.header).continue_target = result_.first_nodes[continue_item];
    cursor_ = scope.end;
    frames_.pop_back();
    flow_ = scopes_.Close(MayContinue(cursor_));
  }

  void EndBranch() {
    flow_ = draft_.Released(flow_);
    switch (frames_.back().kind) {
      case Kind::kBranch:
      case Kind::kSwitch:
        return StartNextArm();
      case Kind::kGuard:
        return EndGuard();
      case Kind::kLoopBody:
        return EndLoopBody();
      case Kind::kContinue:
        return CloseLoop();
      default:
        Merge(flow_);
        return CloseSelection();
    }
  }

  const Outline& outline_;
  std::span<const Item> items_;
  Sweep& result_;
  Draft& draft_;
  ScopeStack scopes_;
  Vector<Frame> frames_;
  std::span<uint32_t> arm_edges_;  // For each arm, the edge from its branch.
  Flow flow_;
  uint32_t cursor_ = 1;
};

}  // namespace

Sweep SweepOutline(const Outline& outline, Arena& arena) {
  const size_t expected_nodes = 2 * outline.order.size() + 2;
  Sweep result{.draft = {arena, expected_nodes, expected_nodes + outline.hops.size()},
               .first_nodes = arena.Array<uint32_t>(outline.items.size(), kNone),
               .far_goals = Vector<uint32_t>(arena, 16)};
  Sweeper(outline, result, arena).Run();
  return result;
}

}  // namespace spvs
