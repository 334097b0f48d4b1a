// A plan is already a tree in all but two respects, and each arises only where the input declares it.
//
// A continue construct goes at the end of the body if control simply runs into it. Otherwise it goes at the
// top, and the first iteration passes over it. Lanes rejoin before it either way:
//
//     loop {                             s = 0;
//       a; if (p) continue; b     =>     loop { if (s == 1) { c }
//     } continuing { c }                        a; if (p) { s = 1; continue; } b; s = 1; }
//
// Cases that fall through become one case. A switch before theirs notes where each lane is to start:
//
//     switch (x) {                       switch (x) { case 0: s = 0; break; case 1: s = 1; break; }
//       case 0: a;                =>     switch (x) { case 0, 1: if (s == 0) { a; s = 1; } b; break; }
//       case 1: b; break; }
//
// Both borrow the selector at places where the plan has no use for its value.

#include "statements/statement_list.h"

#include <utility>

#include "statements/nesting.h"

namespace spvs {
namespace {

using Kind = StatementKind;

constexpr uint32_t kFirstIteration = 0, kLaterIteration = 1;

// Where a loop's continue construct goes.
enum class Continuing : uint8_t { kNowhere, kAtEnd, kAtTop };

struct CaseFacts {
  EdgeId entry;  // The edge from the switch.
  NodeId falls_into;
  bool is_fallen_into = false;
  uint32_t rank = 0;  // How many cases come before it in its run of fall-throughs.
};

struct LabelRange {
  uint32_t first = 0;
  uint32_t count = 0;
};

// What is left to write: all that follows from a node or from an edge, or else one statement.
struct Task {
  NodeId node;
  EdgeId edge;
  Statement statement;
};

class Lister {
 public:
  Lister(const Graph& graph, const Plan& plan, Arena& arena)
      : graph_(graph),
        plan_(plan),
        nesting_(FindNesting(graph, plan, arena)),
        continuing_(arena, plan.nodes.size()),
        cases_(arena, plan.nodes.size()),
        labels_of_(arena, graph.blocks.size()),
        tasks_(arena, 32),
        open_(arena, 16),
        order_(arena),
        statements_(arena, 3 * plan.nodes.size()),
        labels_(arena) {}

  StatementList Run() {
    for (const NodeId node : nesting_.around.ids()) {
      for (const EdgeId edge : EdgesOf(Node(node))) Survey(node, edge);
    }
    Then(NodeId(0));
    while (!tasks_.empty()) {
      const Task task = tasks_.back();
      tasks_.pop_back();
      // A task queues its parts in reading order, and the stack has to yield the first of them first.
      const size_t older = tasks_.size();
      if (task.node.valid()) {
        Expand(task.node);
      } else if (task.edge.valid()) {
        Expand(task.edge);
      } else {
        Write(task.statement);
      }
      std::reverse(tasks_.begin() + older, tasks_.end());
    }
    SPVS_ASSERT(open_.empty());
    return {.statements = {statements_.data(), statements_.size()},
            .labels = {labels_.data(), labels_.size()},
            .uses_selector = std::ranges::contains(statements_, Kind::kSetSelector, &Statement::kind)};
  }

 private:
  const PlanNode& Node(NodeId id) const { return plan_.nodes[id.value]; }
  NodeId Target(EdgeId edge) const { return NodeId(plan_.edges[edge.value].target); }
  EdgeKind KindOf(EdgeId edge) const { return nesting_.roles[edge].kind; }

  // The loop that a continue or a back edge belongs to.
  NodeId LoopOf(EdgeId edge) const {
    return KindOf(edge) == EdgeKind::kBackEdge ? Target(edge) : nesting_.around[Target(edge)].loop;
  }

  // ---- The survey

  void Survey(NodeId source, EdgeId edge) {
    const NodeId target = Target(edge);
    if (KindOf(edge) == EdgeKind::kFallThrough) {
      SPVS_ASSERT(!Node(target).needs_selector);
      cases_[nesting_.around[source].case_start].falls_into = target;
      cases_[target].is_fallen_into = true;
    } else if (KindOf(edge) == EdgeKind::kContinue && !IsEmptyLatch(target)) {
      const NodeId loop = LoopOf(edge);
      const bool is_first = continuing_[loop] == Continuing::kNowhere;
      continuing_[loop] = is_first && EndsBody(source, edge, loop) ? Continuing::kAtEnd : Continuing::kAtTop;
    }
  }

  bool IsEmptyLatch(NodeId id) const {
    return Node(id).kind == NodeKind::kJump && KindOf(EdgeId(Node(id).first_edge)) == EdgeKind::kBackEdge;
  }

  bool EndsBody(NodeId source, EdgeId edge, NodeId loop) const {
    if (source != loop && (nesting_.around[source].construct != loop || Node(source).merge != kNone))
      return false;
    for (const EdgeId other : EdgesOf(Node(source))) {
      if (other != edge && KindOf(other) != EdgeKind::kBreakLoop) return false;
    }
    return true;
  }

  // ---- Nodes and edges

  void Then(NodeId node) { tasks_.push_back({.node = node}); }
  void Then(EdgeId edge) { tasks_.push_back({.edge = edge}); }
  void Then(const Statement& statement) { tasks_.push_back({.statement = statement}); }
  void Then(Kind kind) { Then(Statement{.kind = kind}); }
  void ThenSet(uint32_t value) { Then({.kind = Kind::kSetSelector, .selector = value}); }
  void ThenIfSelectorIs(uint32_t value) { Then({.kind = Kind::kIfSelector, .low = value, .high = value}); }

  void Expand(NodeId id) {
    const PlanNode& node = Node(id);
    if (HeadsLoop(node)) OpenLoop(id);
    if (node.kind == NodeKind::kBlock) Then({.kind = Kind::kBlock, .block = node.block});
    if (HeadsSwitch(graph_, node)) {
      AddSwitch(node);
    } else if (node.edge_count == 2) {
      AddBranch(node);
    } else if (node.edge_count != 0) {
      SPVS_ASSERT(node.edge_count == 1, "a switch always has a merge");
      Then(EdgeId(node.first_edge));
    }
    if (HeadsLoop(node)) Then(Kind::kEnd);
    if (node.merge != kNone) Then(NodeId(node.merge));
  }

  void OpenLoop(NodeId header) {
    if (continuing_[header] != Continuing::kAtTop) return Then(Kind::kLoop);
    const NodeId continue_target(Node(header).continue_target);
    SPVS_ASSERT(!Node(header).needs_selector && !Node(continue_target).needs_selector,
                "a loop that dispatches has no continue construct");
    ThenSet(kFirstIteration);
    Then(Kind::kLoop);
    ThenIfSelectorIs(kLaterIteration);
    Then(continue_target);
    Then(Kind::kEnd);
  }

  // Whether the edge is written as a break or a continue.
  bool Jumps(EdgeId edge) const {
    switch (KindOf(edge)) {
      case EdgeKind::kBreakSwitch:
      case EdgeKind::kBreakLoop:
        return true;
      case EdgeKind::kContinue:
        return continuing_[LoopOf(edge)] != Continuing::kAtEnd;
      case EdgeKind::kBackEdge:
        return continuing_[LoopOf(edge)] != Continuing::kAtTop;
      default:
        return false;
    }
  }

  void Expand(EdgeId edge) {
    if (const uint32_t value = plan_.edges[edge.value].selector; value != kNone) ThenSet(value);
    switch (KindOf(edge)) {
      case EdgeKind::kNext:
        return Then(Target(edge));
      case EdgeKind::kToMerge:
        return;
      case EdgeKind::kBreakSwitch:
      case EdgeKind::kBreakLoop:
        return Then(Kind::kBreak);
      case EdgeKind::kContinue:
        if (!Jumps(edge)) return Then(Target(edge));
        if (continuing_[LoopOf(edge)] == Continuing::kAtTop) ThenSet(kLaterIteration);
        return Then(Kind::kContinue);
      case EdgeKind::kBackEdge:
        if (Jumps(edge)) Then(Kind::kContinue);
        return;
      case EdgeKind::kFallThrough:
        // The last case of a run needs no test.
        if (cases_[Target(edge)].falls_into.valid()) ThenSet(cases_[Target(edge)].rank);
        return;
    }
  }

  void AddBranch(const PlanNode& node) {
    const EdgeId first(node.first_edge), second = first + 1;
    if (node.kind == NodeKind::kTest) {
      Then({.kind = Kind::kIfSelector, .low = node.low, .high = node.high});
    } else {
      Then({.kind = Kind::kIf, .block = node.block, .successor = nesting_.roles[first].successor});
    }
    // Without a merge of its own, only the edge that jumps goes in the braces. Of two that jump, a break
    // does, since a continue may then end the body and need no statement.
    const bool selects = node.merge != kNone && !HeadsLoop(node);
    SPVS_ASSERT(selects || Jumps(first) || Jumps(second));
    const bool first_follows = !selects && (!Jumps(first) || KindOf(second) == EdgeKind::kBreakLoop);
    if (!first_follows) Then(first);
    if (selects || first_follows) {
      Then(Kind::kElse);
      Then(second);
    }
    Then(Kind::kEnd);
    if (!selects) Then(first_follows ? first : second);
  }

  // ---- Switches

  LabelRange& LabelsOf(EdgeId edge) { return labels_of_[BlockId(plan_.edges[edge.value].destination)]; }

  bool FallsOn(EdgeId edge) const {
    return KindOf(edge) == EdgeKind::kNext && cases_[Target(edge)].falls_into.valid();
  }

  // Fills `order_` with the switch's edges: each run of fall-throughs in turn, and then the other cases.
  // Returns how many are in runs.
  size_t OrderCases(const PlanNode& node) {
    const auto is_fallen_into = [&](EdgeId edge) {
      return KindOf(edge) == EdgeKind::kNext && cases_[Target(edge)].is_fallen_into;
    };
    order_.clear();
    for (const EdgeId edge : EdgesOf(node)) {
      if (KindOf(edge) == EdgeKind::kNext) cases_[Target(edge)].entry = edge;
    }
    for (const EdgeId edge : EdgesOf(node)) {
      if (!FallsOn(edge) || is_fallen_into(edge)) continue;
      uint32_t rank = 0;
      for (NodeId start = Target(edge); start.valid(); start = cases_[start].falls_into) {
        cases_[start].rank = rank++;
        order_.push_back(cases_[start].entry);
      }
    }
    const size_t in_runs = order_.size();
    for (const EdgeId edge : EdgesOf(node)) {
      if (!FallsOn(edge) && !is_fallen_into(edge)) order_.push_back(edge);
    }
    SPVS_ASSERT(order_.size() == node.edge_count);
    return in_runs;
  }

  // The labels follow `order_`, so that neighbouring cases can be named by one range.
  void ListLabels(const GraphBlock& block) {
    const std::span successors(graph_.successors.data() + block.first_successor, block.successor_count);
    for (const EdgeId edge : order_) LabelsOf(edge) = {};
    for (const uint32_t successor : successors) ++labels_of_[BlockId(successor)].count;
    for (const EdgeId edge : order_) {
      LabelsOf(edge).first = labels_.size();
      labels_.Extend(std::exchange(LabelsOf(edge).count, 0));
    }
    for (uint32_t index = 0; index < successors.size(); ++index) {
      LabelRange& range = labels_of_[BlockId(successors[index])];
      labels_[range.first + range.count++] = index;
    }
  }

  void ThenCase(const PlanNode& node, EdgeId first, EdgeId last) {
    Then({.kind = Kind::kCase,
          .block = node.block,
          .first_label = LabelsOf(first).first,
          .label_count = LabelsOf(last).first + LabelsOf(last).count - LabelsOf(first).first});
  }

  void AddSwitch(const PlanNode& node) {
    const size_t in_runs = OrderCases(node);
    ListLabels(graph_.blocks[node.block]);
    if (in_runs != 0) NoteStartsInRuns(node, in_runs);
    Then({.kind = Kind::kSwitch, .block = node.block});
    for (size_t first = 0, last = 0; first < order_.size(); first = ++last) {
      while (FallsOn(order_[last])) ++last;
      ThenCase(node, order_[first], order_[last]);
      for (size_t index = first; index < last; ++index) {
        ThenIfSelectorIs(index - first);
        Then(order_[index]);
        Then(Kind::kEnd);
      }
      Then(order_[last]);
      Then(Kind::kEnd);
    }
    Then(Kind::kEnd);
  }

  void NoteStartsInRuns(const PlanNode& node, size_t in_runs) {
    Then({.kind = Kind::kSwitch, .block = node.block});
    for (size_t index = 0; index < in_runs; ++index) {
      ThenCase(node, order_[index], order_[index]);
      ThenSet(cases_[Target(order_[index])].rank);
      Then(Kind::kEnd);
    }
    if (in_runs < order_.size()) {
      ThenCase(node, order_[in_runs], order_.back());
      Then(Kind::kEnd);
    }
    Then(Kind::kEnd);
  }

  // ---- The list

  void Write(const Statement& statement) {
    switch (statement.kind) {
      case Kind::kIf:
      case Kind::kIfSelector:
      case Kind::kSwitch:
      case Kind::kCase:
      case Kind::kLoop:
        open_.push_back(statement.kind);
        break;
      case Kind::kElse:
        if (Negate(statements_.back())) return;
        break;
      case Kind::kEnd:
        Close();
        break;
      default:
        break;
    }
    statements_.push_back(statement);
  }

  // An empty branch gives way to its else branch, if the opposite condition can be stated.
  static bool Negate(Statement& last) {
    if (last.kind == Kind::kIf) {
      last.successor ^= 1;
      return true;
    }
    if (last.kind != Kind::kIfSelector || (last.low == 0) == (last.high == kNone)) return false;
    last = last.low == 0 ? Statement{.kind = Kind::kIfSelector, .low = last.high + 1, .high = kNone}
                         : Statement{.kind = Kind::kIfSelector, .low = 0, .high = last.low - 1};
    return true;
  }

  void Close() {
    const Statement last = statements_.back();
    const bool leaves = last.kind == Kind::kBreak || last.kind == Kind::kContinue ||
                        (last.kind == Kind::kBlock && graph_.blocks[last.block].successor_count == 0);
    if (last.kind == Kind::kElse || (open_.back() == Kind::kLoop && last.kind == Kind::kContinue)) {
      statements_.pop_back();
    } else if (open_.back() == Kind::kCase && !leaves) {
      statements_.push_back({.kind = Kind::kBreak});
    }
    open_.pop_back();
  }

  const Graph& graph_;
  const Plan& plan_;
  const Nesting nesting_;
  Table<NodeId, Continuing> continuing_;  // For each loop's header.
  Table<NodeId, CaseFacts> cases_;        // For each case's first node.
  Table<BlockId, LabelRange> labels_of_;  // For each successor of the current switch.
  Vector<Task> tasks_;
  Vector<Kind> open_;
  Vector<EdgeId> order_;
  Vector<Statement> statements_;
  Vector<uint32_t> labels_;
};

}  // namespace

Graph PrepareForStatements(const Graph& graph, Arena& arena) {
  const std::span blocks = arena.Array<GraphBlock>(graph.blocks.size());
  std::ranges::transform(graph.blocks, blocks.begin(), [](GraphBlock block) {
    block.cost = UINT32_MAX;
    block.is_switch |= block.successor_count > 2;
    return block;
  });
  return {blocks, graph.successors};
}

StatementList ListStatements(const Graph& graph, const Plan& plan, Arena& arena) {
  return Lister(graph, plan, arena).Run();
}

}  // namespace spvs
