#include "rewrite/phi_cleanup.h"

#include "base/message.h"
#include "rewrite/spills.h"

namespace spvs::rewrite {
namespace {

bool IsRemovable(const Phi& phi) { return !phi.pinned && phi.is_written_as_phi(); }

// Returns the one value that a phi always has, or 0.
Id SoleValue(const Context& context, const PhiTable& phis, const Phi& phi) {
  Id sole = 0;
  bool on_every_edge = true;
  for (const Id input : phis.Inputs(phi.first_input, context.plan.Incoming(phi.node).size())) {
    const Id value = context.values.Resolve(input);
    if (value == kAnyValue) {
      on_every_edge = false;
    } else if (value != phi.result) {
      if (sole != 0 && sole != value) return 0;
      sole = value;
    }
  }
  return sole != 0 && (on_every_edge || context.IsAvailableAt(sole, phi.node)) ? sole : 0;
}

bool RemoveIfTrivial(const Context& context, PhiId phi, PhiTable& phis) {
  const Id sole = IsRemovable(phis[phi]) ? SoleValue(context, phis, phis[phi]) : 0;
  if (sole != 0) phis.Replace(phi, sole);
  return sole != 0;
}

// One sweep settles all but the phis of loop headers, so it takes about as many as loops nest. Returns
// whether it removed any.
bool SweepInPlanOrder(const Context& context, PhiTable& phis) {
  bool removed = false;
  for (const NodeId node : context.plan.nodes()) {
    for (const PhiId phi : phis.In(node))
      removed |= phis[phi].origin != Phi::Origin::kInput && RemoveIfTrivial(context, phi, phis);
  }
  return removed;
}

// A phi of the input that is left with one input gives its id to the forwarding phi that feeds it.
void MoveIntoForwardingPhi(const Context& context, PhiId id, PhiTable& phis) {
  Phi& phi = phis[id];
  if (phi.first_input == phi.first_arrival || !IsRemovable(phi) ||
      context.plan.Incoming(phi.node).size() != 1)
    return;
  const Id input = context.values.Resolve(phis[phi.first_input]);
  const NewValue* const made = context.values.Find(input);
  if (!made || !made->phi.valid() || phis[made->phi].origin != Phi::Origin::kForwarding) return;
  context.values.Replace(input, phi.result);
  phi.dropped = true;
}

}  // namespace

void RemoveTrivialPhis(const Context& context, bool after_splitting, PhiTable& phis) {
  if (after_splitting) {
    while (SweepInPlanOrder(context, phis)) continue;
  } else {
    for (const PhiId phi : phis.added_ids()) {
      // A forwarding phi is made only where it is needed, but a header's lacked the back edge's value then.
      if (phis[phi].origin != Phi::Origin::kForwarding || context.plan.IsLoopHeader(phis[phi].node))
        RemoveIfTrivial(context, phi, phis);
    }
  }
  for (const PhiId phi : phis.original_ids()) MoveIntoForwardingPhi(context, phi, phis);
}

Status SpillLongPhis(const Context& context, PhiTable& phis, Edits& edits) {
  const uint32_t limit = context.tuning.max_phi_inputs;
  if (context.plan.edge_count() <= limit) return {};
  for (const PhiId id : phis.ids()) {
    const Phi& phi = phis[id];
    const std::span incoming = context.plan.Incoming(phi.node);
    if (!phi.is_written_as_phi() || incoming.size() <= limit) continue;
    if (!CanSpill(context, edits, phi.type)) {
      return MakeError(ErrorCode::kLimitExceeded, "a value of type ", context.module.Describe(phi.type),
                       " has to be merged from ", incoming.size(), " edges; a phi takes at most ", limit,
                       ", and ",
                       HasRoomToSpill(context, edits) ? "no variable may hold that type"
                                                      : "the function has no room for another variable");
    }
    SpillPhi(context, id, incoming, phis, edits);
  }
  return {};
}

}  // namespace spvs::rewrite
