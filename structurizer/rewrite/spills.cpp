#include "rewrite/spills.h"

namespace spvs::rewrite {

using spv::Op;

bool HasRoomToSpill(const Context& context, const Edits& edits) {
  // No variable is shorter than four words, which bounds the input's own without counting them.
  const spirv::Block& entry = context.source[SourceFunction::kEntry];
  return (entry.terminator - entry.phis_end) / 4 + edits.variables.size() <
         context.tuning.max_local_variables;
}

bool CanSpill(const Context& context, const Edits& edits, Id type) {
  return context.globals.classes().MayBeInVariable(type) && HasRoomToSpill(context, edits);
}

Id AddSpillVariable(const Context& context, Id type, Edits& edits) {
  Globals& globals = context.globals;
  const Id pointer = globals.FunctionPointer(globals.WithoutLayout(type));
  const Id variable = context.values.Add(PlanIndex::kEntry);
  edits.variables.push_back(
      edits.Add(Op::OpVariable, {pointer, variable, static_cast<uint32_t>(spv::StorageClass::Function)}));
  // A variable that holds buffer addresses must say whether they alias, and this is always true.
  if (globals.classes().HoldsAddresses(type))
    globals.decorations().Add(variable, spv::Decoration::AliasedPointer);
  return variable;
}

void AddSpillStore(const Context& context, Id variable, Id type, Id value, NodeId node, Edits& edits) {
  if (const Id stored_type = context.globals.WithoutLayout(type); stored_type != type) {
    const Id copy = context.values.Add(node);
    edits.epilogues.Add(node, edits.Add(Op::OpCopyLogical, {stored_type, copy, value}));
    value = copy;
  }
  edits.epilogues.Add(node, edits.Add(Op::OpStore, {variable, value}));
}

void SpillPhi(const Context& context, PhiId id, std::span<const EdgeId> edges, PhiTable& phis, Edits& edits) {
  Phi& phi = phis[id];
  SPVS_ASSERT(phi.is_written_as_phi() && CanSpill(context, edits, phi.type));
  phi.variable = AddSpillVariable(context, phi.type, edits);
  for (uint32_t rank = 0; rank < edges.size(); ++rank) {
    const Id value = phis[phi.first_input + rank];
    if (value != kAnyValue)
      AddSpillStore(context, phi.variable, phi.type, value, context.plan.Source(edges[rank]), edits);
  }
}

}  // namespace spvs::rewrite
