// The loops and switches that are open at the sweep's position, and the edges that leave them.
//
// An edge may break out of the innermost of them, or continue the innermost loop. An edge that is headed
// further breaks, and each scope that it has to leave notes its target. When the scope ends, at most two
// guards sort what arrives at its merge into continue, break again, and stay.
//
// SPIR-V also lets a case break out of the loop around its switch directly. We never do, since naga 27 reads
// that as a break of the switch alone.
#pragma once

#include "plan/draft.h"

namespace spvs {

struct Scope {
  NodeId header;
  LoopId loop;                  // This is invalid for a switch.
  Position begin = kBeforeAll;  // The positions inside it.
  Position end;
  Position continue_begin;  // Targets from here on are reached by `continue`.
  // A `continue` from inside cannot get past it. That is so of a loop, of a switch inside a switch, and of a
  // switch with only a default, which SPIRV-Cross 1.4.357 writes as a loop of one trip.
  bool stops_continue = false;

  PendingEdges breaks;
  PendingEdges continues;
  // What the breaks do after the merge: stay in the scope around, continue the loop around, or break again.
  TargetRange staying, continuing, leaving;

  uint32_t innermost_loop = 0;  // These two are indices into the stack, or 0 if there is no such scope.
  uint32_t innermost_stop = 0;

  bool Holds(Position position) const { return position - begin < end - begin; }
};

struct JumpTarget {
  Position position;
  Position selector;  // This is the same, except on the way to restart a loop that dispatches.
  bool may_continue;  // If not, the edge gets to a continue target by way of the merges in between.
  bool may_break;     // If not, the edge gets to the end of its case in that way.
};

class ScopeStack {
 public:
  enum class Way : uint8_t { kOnward, kBreak, kContinue };

  ScopeStack(Draft& draft, Arena& arena) : draft_(draft), scopes_(arena, 8) { scopes_.push_back({}); }

  Scope& top() { return scopes_.back(); }

  void Open(Scope scope);

  // Most edges stay in the body of the innermost scope, and simply go onward.
  bool IsNear(Position target) const {
    const Scope& scope = scopes_.back();
    return target >= scope.begin && target < std::min(scope.end, scope.continue_begin);
  }
  // How an edge starts out: onward through the merges of this scope, or by a break or a continue.
  Way WayTo(const JumpTarget& target) const {
    const Way way = IsNear(target.position) ? Way::kOnward : Trace(target).way;
    return way == Way::kBreak && !target.may_break ? Way::kOnward : way;
  }
  // Keeps an edge that breaks or continues. Any other is returned, to go onward.
  PendingEdges Send(EdgeId edge, const JumpTarget& target) {
    return IsNear(target.position) ? PendingEdges::Of(edge, TargetRange::Only(target.selector))
                                   : SendFar(edge, target);
  }

  // Ends the innermost scope and returns what goes onward from it. The flags are as in JumpTarget.
  PendingEdges Close(bool may_continue, bool may_break);

 private:
  struct Route {
    Way way;
    uint32_t last_left = 0;  // For a break, the outermost scope that the edge leaves by breaking.
    bool then_continues = false;
  };

  Scope& innermost_loop() { return scopes_[top().innermost_loop]; }
  PendingEdges SendFar(EdgeId edge, const JumpTarget& target);
  Route Trace(const JumpTarget& target) const;
  PendingEdges Divert(const PendingEdges& pending, const TargetRange& diverted, const TargetRange& rest,
                      PendingEdges& to);

  Draft& draft_;
  Vector<Scope> scopes_;  // The first is the function.
};

inline ScopeStack::Route ScopeStack::Trace(const JumpTarget& target) const {
  const uint32_t top = scopes_.size() - 1;
  uint32_t holder = top;
  while (!scopes_[holder].Holds(target.position)) --holder;

  bool continues = target.position >= scopes_[holder].continue_begin;
  if (continues && holder == scopes_[top].innermost_loop && !target.may_continue) continues = false;
  if (continues && holder == scopes_[top].innermost_stop) return {Way::kContinue};
  if (holder == top) return {Way::kOnward};

  uint32_t last_left = holder + 1;
  while (continues && !scopes_[last_left].stops_continue) ++last_left;
  return {Way::kBreak, last_left, continues};
}

}  // namespace spvs
