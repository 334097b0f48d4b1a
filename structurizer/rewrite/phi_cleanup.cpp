// Removes the phis that turned out to choose nothing, and moves those that are too long to variables.

#include "base/message.h"
#include "rewrite/rewrite.h"

namespace spvs::rewrite {
namespace {

constexpr uint32_t kMaxPhiInputs = 32'766;  // What fits in an instruction.
constexpr uint32_t kMaxLocalVariables = 524'287;

// The one value that a phi always has, or 0.
Id SoleValue(Rewrite& rewrite, const Phi& phi) {
  Id sole = 0;
  bool on_every_edge = true;
  for (const Id input : rewrite.InputsOf(phi)) {
    const Id value = rewrite.Resolve(input);
    if (value == 0) {
      on_every_edge = false;
    } else if (value != phi.result) {
      if (sole != 0 && sole != value) return 0;
      sole = value;
    }
  }
  return sole != 0 && (on_every_edge || rewrite.StrictlyDominates(sole, phi.node)) ? sole : 0;
}

bool IsFree(const Phi& phi) { return !phi.pinned && !phi.dropped && phi.variable == 0; }

// A carrier was checked when it was made, but a loop header's had no value for the back edge yet.
void RemoveUncheckedSoleValues(Rewrite& rewrite) {
  for (Phi& phi : std::span(rewrite.phis).subspan(rewrite.input_phi_count)) {
    const bool is_checked =
        phi.origin == Phi::Origin::kCarrier && rewrite.plan.nodes[phi.node].continue_target == kNone;
    if (!IsFree(phi) || is_checked) continue;
    if (const Id sole = SoleValue(rewrite, phi); sole != 0) rewrite.Replace(phi, sole);
  }
}

// One pass settles all but the phis of loop headers, so it takes about as many as loops nest.
bool RemoveSoleValuesInOrder(Rewrite& rewrite) {
  bool removed = false;
  for (uint32_t node = 0; node < rewrite.plan.nodes.size(); ++node) {
    for (const uint32_t index : rewrite.phis_in[node]) {
      Phi& phi = rewrite.phis[index];
      const Id sole = phi.origin != Phi::Origin::kInput && IsFree(phi) ? SoleValue(rewrite, phi) : 0;
      if (sole != 0) rewrite.Replace(phi, sole);
      removed |= sole != 0;
    }
  }
  return removed;
}

// A phi of the input that is left with one input gives its id to the carrier that feeds it.
void MoveIntoCarrier(Rewrite& rewrite, Phi& phi) {
  if (rewrite.InputsOf(phi).size() != 1) return;
  NewValue* const carrier = rewrite.FindNew(rewrite.Resolve(rewrite.InputsOf(phi).front()));
  if (!carrier || carrier->phi == kNone || rewrite.phis[carrier->phi].origin != Phi::Origin::kCarrier) return;
  carrier->replacement = phi.result;
  phi.dropped = true;
}

Status MoveLongPhisToVariables(Rewrite& rewrite) {
  for (Phi& phi : rewrite.phis) {
    const std::span incoming = rewrite.incoming[phi.node];
    if (phi.dropped || phi.variable != 0 || incoming.size() <= kMaxPhiInputs) continue;
    if (rewrite.globals.CarriageOf(phi.type) != Carriage::kPlain) {
      return MakeError(ErrorCode::kLimitExceeded, "a value of type ", rewrite.module.Describe(phi.type),
                       " has to be merged from ", incoming.size(), " edges; the limit is ", kMaxPhiInputs);
    }
    rewrite.MoveToVariable(phi, incoming);
  }
  return {};
}

}  // namespace

Status CleanUpPhis(Rewrite& rewrite) {
  if (rewrite.follows_versions) {
    while (RemoveSoleValuesInOrder(rewrite)) continue;
  } else {
    RemoveUncheckedSoleValues(rewrite);
  }
  for (Phi& phi : std::span(rewrite.phis).first(rewrite.input_phi_count)) {
    if (phi.first_input != phi.first_arrival && IsFree(phi)) MoveIntoCarrier(rewrite, phi);
  }
  if (rewrite.plan.edges.size() > kMaxPhiInputs) {
    if (Status status = MoveLongPhisToVariables(rewrite); !status) return status;
  }
  if (rewrite.variables.size() <= kMaxLocalVariables) return {};
  return MakeError(ErrorCode::kLimitExceeded, "function ", rewrite.module.Describe(rewrite.function.id),
                   " needs ", rewrite.variables.size(), " variables; SPIR-V's limit is ", kMaxLocalVariables);
}

}  // namespace spvs::rewrite
