#include "plan/scopes.h"

#include <utility>

namespace spvs {

void ScopeStack::Open(Scope scope) {
  scope.innermost_loop = scope.loop != kNone ? scopes_.size() : top().innermost_loop;
  scopes_.push_back(scope);
}

ScopeStack::Route ScopeStack::Trace(const Heading& heading) const {
  const uint32_t top = scopes_.size() - 1;
  const uint32_t innermost_loop = scopes_[top].innermost_loop;
  uint32_t target = top;
  while (heading.position < scopes_[target].begin || heading.position >= scopes_[target].end) --target;

  bool continues = heading.position >= scopes_[target].continue_begin;
  if (continues && target == innermost_loop) {
    if (heading.may_continue) return {Way::kContinue};
    continues = false;
  }
  if (target == top) return {Way::kOnward};

  uint32_t last_left = target + 1;
  while (continues && scopes_[last_left].loop == kNone) ++last_left;
  if (scopes_[top].far_breaks && innermost_loop >= last_left)
    return {Way::kFarBreak, innermost_loop, last_left, continues};
  return {Way::kBreak, top, last_left, continues};
}

Flow ScopeStack::SendFar(uint32_t edge, const Heading& heading) {
  const Goals goal = Goals::Only(heading.selector);
  const Route route = Trace(heading);
  if (route.way == Way::kOnward) return Flow::Of(edge, goal);
  if (route.way == Way::kContinue) {
    draft_.Append(innermost_loop().continues, Flow::Of(edge, goal));
    return {};
  }
  draft_.Append(scopes_[route.first_left].breaks, Flow::Of(edge, goal));
  for (uint32_t scope = route.first_left; scope > route.last_left; --scope) scopes_[scope].leaving.Add(goal);
  Scope& last = scopes_[route.last_left];
  (route.then_continues ? last.continuing : last.staying).Add(goal);
  return {};
}

Flow ScopeStack::Close(bool may_continue) {
  Scope scope = top();
  scopes_.pop_back();
  if (!may_continue && scope.staying.empty() && scope.leaving.empty())
    std::swap(scope.staying, scope.continuing);
  Flow flow = scope.breaks;
  flow.merge_of = scope.header;
  flow.goals = scope.staying;
  if (!scope.continuing.empty()) {
    Goals rest = scope.staying;
    rest.Add(scope.leaving);
    flow = Divert(flow, scope.continuing, rest, innermost_loop().continues);
  }
  if (!scope.leaving.empty()) flow = Divert(flow, scope.leaving, scope.staying, top().breaks);
  return flow;
}

// Sends the `diverted` goals of `flow` to `to`, and returns the rest.
Flow ScopeStack::Divert(const Flow& flow, const Goals& diverted, const Goals& rest, Flow& to) {
  if (rest.empty()) {
    Flow all = draft_.Released(flow);
    all.goals = diverted;
    draft_.Append(to, all);
    return {};
  }
  // One of the two sets is a range that holds none of the other.
  const bool surrounds_rest = diverted.min < rest.min && diverted.max > rest.max;
  const uint32_t test =
      surrounds_rest ? draft_.AddTest(flow, rest, diverted) : draft_.AddTest(flow, diverted, rest);
  const uint32_t first_edge = draft_.node(test).first_edge;
  draft_.Append(to, Flow::Of(first_edge + surrounds_rest, diverted));
  return Flow::Of(first_edge + !surrounds_rest, rest);
}

}  // namespace spvs
