#include "rewrite/to_string.h"

#include "base/message.h"

namespace spvs::rewrite {
namespace {

std::string Name(const Context& context, Id value) {
  return value == kAnyValue ? "any" : Concat("%", context.values.Resolve(value));
}

const char* Name(Phi::Origin origin) {
  if (origin == Phi::Origin::kInput) return "input";
  return origin == Phi::Origin::kRepair ? "repair" : "forwarding";
}

std::string Line(const Context& context, std::string_view place, spirv::Instruction added) {
  std::string text = Concat(place, ": ");
  if (added.result() != 0) text += Concat("%", added.result(), " = ");
  text += spirv::OpcodeName(added.op());
  context.module.ForEachIdOperand(added, [&](uint32_t word) { text += " " + Name(context, added[word]); });
  return text + "\n";
}

}  // namespace

std::string ToString(const Context& context, const Cuts& cuts) {
  std::string text;
  for (const BlockId block : context.source.blocks()) {
    if (cuts.Above(block, /*is_split=*/false) == block)
      text += Concat("n", context.plan.NodeOf(block).value, ": block %", context.source[block].label, "\n");
  }
  return text;
}

std::string ToString(const Context& context, const PhiTable& phis) {
  const PlanIndex& plan = context.plan;
  std::string text;
  for (const NodeId node : plan.nodes()) {
    for (const PhiId id : phis.In(node)) {
      const Phi& phi = phis[id];
      if (phi.dropped) continue;
      text += Concat("n", node.value, ": ", Name(context, phi.result), " = ", Name(phi.origin), " phi");
      if (phi.variable != 0) {
        text += Concat(", spilled to %", phi.variable, "\n");
        continue;
      }
      const bool by_arrival = plan.IsOriginal(node) && phi.first_input == phi.first_arrival;
      const size_t count = (by_arrival ? plan.Arrivals(plan.BlockOf(node)) : plan.Incoming(node)).size();
      for (const Id input : phis.Inputs(phi.first_input, count)) text += " " + Name(context, input);
      text += "\n";
    }
  }
  return text;
}

std::string ToString(const Context& context, const Edits& edits) {
  std::string text;
  for (const InstructionId variable : edits.variables) text += Line(context, "variable", edits[variable]);
  for (const NodeId node : context.plan.nodes()) {
    for (const InstructionId added : edits.prologues[node])
      text += Line(context, Concat("top of n", node.value), edits[added]);
    for (const InstructionId added : edits.epilogues[node])
      text += Line(context, Concat("end of n", node.value), edits[added]);
  }
  for (const Patch& patch : edits.patches) {
    const uint32_t old = context.module.words()[patch.offset];
    text += Concat("word ", patch.offset, ": ",
                   patch.is_id ? Concat("%", old, " becomes ", Name(context, patch.word))
                               : "becomes " + spirv::OpcodeName(spirv::Instruction(&patch.word).op()),
                   "\n");
  }
  return text;
}

std::string ToString(const Context& context, const PhiTable& phis, const SlotAssignment& slots) {
  std::string text;
  for (const auto [slot, phi] : slots.phi_slots)
    text +=
        Concat("n", phis[phi].node.value, ": ", Name(context, phis[phi].result), " in s", slot.value, "\n");
  return text;
}

std::string ToString(const Context& context, const BooleanGuards& boolean_guards,
                     const GuardOperands& operands) {
  std::string text;
  for (const NodeId node : context.plan.nodes()) {
    if (!context.plan.IsGuard(node)) continue;
    text += Concat("n", node.value, boolean_guards[node].valid() ? ": branches on " : ": compares ",
                   Name(context, operands[node]), "\n");
  }
  return text;
}

}  // namespace spvs::rewrite
