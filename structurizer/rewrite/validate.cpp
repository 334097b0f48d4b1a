#include "rewrite/validate.h"

#include <algorithm>

namespace spvs::rewrite {
namespace {

// An id of the input is exempt, since the input's own uses need not be dominated.
bool IsDefinedByEndOf(const Context& context, Id value, NodeId node) {
  const NewValue* made = context.values.Find(context.values.Resolve(value));
  return made == nullptr || !made->node.valid() || context.plan.Dominates(made->node, node);
}

// A phi's input stands for its value only where its definition dominates the edge. If the input breaks that
// rule, which the checker reports, then so will the values that we put in its place.
bool InputPhisAreMalformed(const Context& context) {
  const SourceFunction& source = context.source;
  const spirv::Module& module = context.module;
  Arena arena;
  const AncestorTree<BlockId> dominators = source.FindDominators(arena);
  for (const spirv::Instruction phi : module.Between(source.function().begin, source.function().end)) {
    for (uint32_t word = 3; phi.op() == spv::Op::OpPhi && word + 1 < phi.size(); word += 2) {
      const BlockId home = source.BlockDefining(phi[word]), from = source.BlockLabelled(phi[word + 1]);
      if (!home.valid() || !from.valid() || !dominators.Contains(from)) continue;
      if (!dominators.Contains(home) || !dominators.IsAncestor(home, from)) return true;
    }
  }
  return false;
}

void ValidatePhi(const Context& context, const PhiTable& phis, const Phi& phi, Stage stage) {
  const PlanIndex& plan = context.plan;
  SPVS_ASSERT(plan.IsOriginal(phi.node) == (phi.origin != Phi::Origin::kForwarding));
  SPVS_ASSERT(!phi.dropped || (!phi.pinned && phi.variable == 0));
  if (!phi.is_written_as_phi()) return;
  const std::span edges =
      stage == Stage::kRepaired ? plan.Arrivals(plan.BlockOf(phi.node)) : plan.Incoming(phi.node);
  SPVS_ASSERT(stage != Stage::kFinished || edges.size() <= context.tuning.max_phi_inputs);
  const std::span inputs = phis.Inputs(phi.first_input, edges.size());
  for (size_t rank = 0; rank < edges.size(); ++rank) {
    const bool is_read = phi.origin != Phi::Origin::kForwarding && plan.Destination(edges[rank]).valid();
    SPVS_ASSERT(!is_read || inputs[rank] != kAnyValue, "an edge of the input brings a value for each phi");
    SPVS_ASSERT(IsDefinedByEndOf(context, inputs[rank], plan.Source(edges[rank])) ||
                InputPhisAreMalformed(context));
  }
}

void ValidateEdits(const Context& context, const Edits& edits) {
  SPVS_ASSERT(std::ranges::adjacent_find(edits.patches, std::ranges::greater_equal(), &Patch::offset) ==
              edits.patches.end());
  BlockId block = SourceFunction::kEntry;
  for (const Patch& patch : edits.patches) {
    while (patch.offset >= context.source.EndOf(block)) ++block;
    SPVS_ASSERT(!patch.is_id || IsDefinedByEndOf(context, patch.word, context.plan.NodeOf(block)));
  }
  for (const NodeId node : context.plan.nodes()) {
    for (const InstructionId added : edits.prologues[node]) {
      const NewValue* made = context.values.Find(edits[added].result());
      SPVS_ASSERT(made != nullptr && made->node == node, "a prologue only defines values for its own block");
    }
  }
}

}  // namespace

void ValidatePlan(const Context& context) {
  const PlanIndex& plan = context.plan;
  SPVS_ASSERT(plan.Incoming(PlanIndex::kEntry).empty());
  for (const NodeId node : plan.nodes()) {
    const auto back_edges =
        std::ranges::count_if(plan.Incoming(node), [&](EdgeId edge) { return plan.IsBackEdge(edge); });
    SPVS_ASSERT(back_edges == (plan.IsLoopHeader(node) ? 1 : 0));
    SPVS_ASSERT(!plan.IsOriginal(node) || plan.NodeOf(plan.BlockOf(node)) == node, "no block is copied");
    SPVS_ASSERT(!plan.IsGuard(node) || (plan[node].edge_count == 2 && plan[node].needs_selector));
    for (const EdgeId edge : plan.Outgoing(node)) {
      SPVS_ASSERT(plan.Source(edge) == node);
      SPVS_ASSERT(node == PlanIndex::kEntry || plan.Destination(edge).valid() == plan.IsOriginal(node));
      SPVS_ASSERT(plan[edge].restarts == kNone || plan.IsLoopHeader(NodeId(plan[edge].restarts)));
      const NodeId target = plan.Target(edge);
      SPVS_ASSERT(!plan.IsOriginal(node) || !plan.IsOriginal(target) ||
                      plan.BlockOf(target) == plan.Destination(edge),
                  "an edge passes only added nodes on its way");
    }
  }
}

void ValidateValues(const Context& context, const PhiTable& phis, const Edits& edits, Stage stage) {
  for (const PhiId phi : phis.ids()) ValidatePhi(context, phis, phis[phi], stage);
  ValidateEdits(context, edits);
}

}  // namespace spvs::rewrite
