#include "plan/scopes.h"

#include <utility>

namespace spvs {

void ScopeStack::Open(Scope scope) {
  // Lavapipe 26.2 computes wrong results for some loops in which a `continue` passes through two switches.
  const bool is_inside_switch = scopes_.size() > 1 && !top().loop.valid();
  scope.stops_continue |= is_inside_switch;
  scope.innermost_loop = scope.loop.valid() ? scopes_.size() : top().innermost_loop;
  scope.innermost_stop = scope.stops_continue ? scopes_.size() : top().innermost_stop;
  scopes_.push_back(scope);
}

PendingEdges ScopeStack::SendFar(EdgeId edge, const JumpTarget& target) {
  const PendingEdges pending = PendingEdges::Of(edge, TargetRange::Only(target.selector));
  const Route route = Trace(target);
  if (route.way == Way::kOnward) return pending;
  if (route.way == Way::kContinue) {
    draft_.Append(innermost_loop().continues, pending);
    return {};
  }
  for (uint32_t scope = scopes_.size() - 1; scope > route.last_left; --scope)
    scopes_[scope].leaving.Add(pending.targets);
  Scope& last = scopes_[route.last_left];
  (route.then_continues ? last.continuing : last.staying).Add(pending.targets);
  // The scopes know the target now, and no guard on the way to the end of the case needs to.
  if (!target.may_break) return PendingEdges::Of(edge);
  draft_.Append(top().breaks, pending);
  return {};
}

PendingEdges ScopeStack::Close(bool may_continue, bool may_break) {
  SPVS_ASSERT(top().continues.empty(), "the continue target has taken them");
  Scope scope = top();
  scopes_.pop_back();
  if (!may_continue && scope.staying.empty() && scope.leaving.empty())
    std::swap(scope.staying, scope.continuing);
  PendingEdges pending = scope.breaks;
  pending.merge_of = scope.header;
  pending.targets = scope.staying;
  if (!scope.continuing.empty()) {
    TargetRange rest = scope.staying;
    rest.Add(scope.leaving);
    pending = Divert(pending, scope.continuing, rest, innermost_loop().continues);
  }
  if (scope.leaving.empty()) return pending;
  if (may_break || !scope.staying.empty()) return Divert(pending, scope.leaving, scope.staying, top().breaks);
  pending.targets = {};
  return pending;
}

// Sends the edges that are headed for `diverted` to `to`, and returns the rest.
PendingEdges ScopeStack::Divert(const PendingEdges& pending, const TargetRange& diverted,
                                const TargetRange& rest, PendingEdges& to) {
  if (rest.empty()) {
    PendingEdges all = pending;
    draft_.Release(all);
    all.targets = diverted;
    draft_.Append(to, all);
    return {};
  }
  // One of the two sets is a range that holds none of the other.
  const bool surrounds_rest = diverted.min < rest.min && diverted.max > rest.max;
  const NodeId guard =
      surrounds_rest ? draft_.AddGuard(pending, rest, diverted) : draft_.AddGuard(pending, diverted, rest);
  const EdgeId first_edge = draft_.FirstEdge(guard);
  draft_.Append(to, PendingEdges::Of(first_edge + surrounds_rest, diverted));
  return PendingEdges::Of(first_edge + !surrounds_rest, rest);
}

}  // namespace spvs
