// The loops and switches that are open at the sweep's position, and the edges that leave them.
//
// SPIR-V lets an edge break out of the innermost of them, or continue the innermost loop. An edge that is
// headed further breaks, and each scope that it has to leave notes its goal. When the scope ends, at most two
// tests sort what arrives at its merge into continue, break again, and stay.
#pragma once

#include "plan/draft.h"

namespace spvs {

struct Scope {
  uint32_t header = kNone;  // A node.
  uint32_t loop = kNone;    // kNone for a switch.
  uint32_t begin = 0;       // The positions inside it.
  uint32_t end = kNone;
  uint32_t continue_begin = kNone;  // Goals from here on are reached by `continue`.
  bool far_breaks = false;          // For a switch: a case may break out of the loop around it directly.

  uint32_t innermost_loop = 0;  // An index into the stack; 0 if there is none.
  Flow breaks;
  Flow continues;
  // What the breaks do after the merge: stay in the scope around, continue the loop around, or break again.
  Goals staying, continuing, leaving;
};

// Where an edge is headed.
struct Heading {
  uint32_t position;
  uint32_t selector;  // The same, except on the way to restart a dispatching loop.
  bool may_continue;  // If not, it gets to a continue target by way of the merges in between.
};

class ScopeStack {
 public:
  enum class Way : uint8_t { kOnward, kBreak, kFarBreak, kContinue };

  ScopeStack(Draft& draft, Arena& arena) : draft_(draft), scopes_(arena, 8) { scopes_.push_back({}); }

  Scope& top() { return scopes_.back(); }
  Scope& innermost_loop() { return scopes_[top().innermost_loop]; }

  void Open(Scope scope);

  // How an edge starts out: onward through the merges of this scope, or by a break or continue.
  Way WayTo(const Heading& heading) const { return IsNear(heading) ? Way::kOnward : Trace(heading).way; }
  // Takes an edge that breaks or continues, and returns no flow; or returns the edge as a flow onward.
  Flow Send(uint32_t edge, const Heading& heading) {
    return IsNear(heading) ? Flow::Of(edge, Goals::Only(heading.selector)) : SendFar(edge, heading);
  }

  // Ends the innermost scope and returns what flows on from it. `may_continue` is as in Heading.
  Flow Close(bool may_continue);

 private:
  struct Route {
    Way way;
    uint32_t first_left = 0;  // The scope whose merge the edge goes to, and the outermost one that it leaves.
    uint32_t last_left = 0;
    bool then_continues = false;
  };

  // Most edges stay in the body of the innermost scope.
  bool IsNear(const Heading& heading) const {
    const Scope& scope = scopes_.back();
    return heading.position >= scope.begin && heading.position < std::min(scope.end, scope.continue_begin);
  }
  Flow SendFar(uint32_t edge, const Heading& heading);
  Route Trace(const Heading& heading) const;
  Flow Divert(const Flow& flow, const Goals& diverted, const Goals& rest, Flow& to);

  Draft& draft_;
  Vector<Scope> scopes_;  // The first is the function.
};

}  // namespace spvs
