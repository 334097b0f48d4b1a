// A plan lists each case whole, so one sweep with a stack of open switches finds all uses. Each store stands
// for a phi's input and each load for a use, so time and output stay linear.

#include "rewrite/switch_variables.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "rewrite/spills.h"

namespace spvs::rewrite {
namespace {

using spv::Op;

bool EndsInSwitch(const Context& context, BlockId block) {
  return context.module.At(context.source[block].terminator).op() == Op::OpSwitch;
}

// Whether `node` heads a switch with no fall-through, and with more than a few phis at its merge.
bool IsWideSwitch(const Context& context, const PhiTable& phis, NodeId node) {
  const PlanIndex& plan = context.plan;
  const NodeId merge(plan[node].merge);
  if (!merge.valid() || plan.IsLoopHeader(node) || !plan.IsOriginal(node) ||
      !EndsInSwitch(context, plan.BlockOf(node)))
    return false;
  uint32_t width = 0, case_count = 0;
  for (const PhiId phi : phis.In(merge)) width += phis[phi].is_written_as_phi();
  if (width <= context.tuning.few_phis) return false;
  for (const EdgeId edge : plan.Outgoing(node)) {
    if (plan.Target(edge) == merge) continue;
    if (plan.Incoming(plan.Target(edge)).size() > 1) return false;
    ++case_count;
  }
  return case_count > 1;
}

class SwitchSweep {
 public:
  SwitchSweep(const Context& context, PhiTable& phis, Edits& edits)
      : context_(context),
        plan_(context.plan),
        values_(context.values),
        phis_(phis),
        edits_(edits),
        sorted_patch_count_(edits.patches.size()),
        switches_(context.arena),
        carriers_(context.arena),
        carrier_of_(context.arena),
        edges_met_(context.arena, plan_.node_count()) {}

  void Run() {
    for (const NodeId node : plan_.nodes()) {
      if (context_.globals.IsOutOfIds()) break;
      if (!switches_.empty() && node == switches_.back().merge) CloseSwitch();
      if (!switches_.empty() && StartsCase(node)) switches_.back().case_start = node;
      if (!carriers_.empty() && plan_.IsOriginal(node)) RenameOperands(node);
      for (const EdgeId edge : plan_.Outgoing(node)) FollowEdge(node, plan_.Target(edge));
      if (IsWideSwitch(context_, phis_, node)) OpenSwitch(node);
    }
    std::ranges::sort(edits_.patches, {}, &Patch::offset);
  }

 private:
  struct Switch {
    NodeId header;
    NodeId merge;
    uint32_t first_carrier;
    NodeId case_start;  // This is the first node of the case at hand.
  };

  // A variable that stands for one phi of a merge.
  struct Carrier {
    PhiId phi;
    Id old_value;      // The header stores this.
    uint32_t level;    // This is the place of its switch in switches_.
    uint32_t shadows;  // This is what carrier_of_ had for the old value before.
    Id loaded = 0;
    NodeId loaded_in;  // These two name the latest case that loaded it, and the latest that stored to it.
    NodeId stored_in;
  };

  bool StartsCase(NodeId node) const {
    const std::span incoming = plan_.Incoming(node);
    return incoming.size() == 1 && plan_.Source(incoming.front()) == switches_.back().header;
  }

  std::span<Carrier> InnermostCarriers() {
    return std::span(carriers_).subspan(switches_.back().first_carrier);
  }

  // ---- Switches

  // A load would not have the decorations of the value, and a constant takes no register.
  bool MayBeLoadedInstead(Id value) const {
    if (!values_.IsNew(value))
      return context_.source.BlockDefining(value).valid() &&
             !context_.globals.decorations().IsDecorated(value);
    const NewValue* made = values_.Find(value);
    return made && made->phi.valid() && !phis_[made->phi].pinned;
  }

  // Returns an input of the phi that exists before the switch, or 0. The header's own input is the only
  // choice if it has one, since no store can follow on that edge.
  Id OldValue(const Phi& phi, NodeId header) const {
    const std::span incoming = plan_.Incoming(phi.node);
    for (uint32_t rank = 0; rank < incoming.size(); ++rank) {
      const Id value = values_.Resolve(phis_[phi.first_input + rank]);
      if (value == kAnyValue) continue;
      if (plan_.Source(incoming[rank]) == header) return MayBeLoadedInstead(value) ? value : 0;
      if (MayBeLoadedInstead(value) && context_.IsAvailableAt(value, header + 1)) return value;
    }
    return 0;
  }

  bool FitsVariable(const Phi& phi) const {
    return phi.is_written_as_phi() && !phi.pinned &&
           context_.globals.classes()[phi.type] == ValueClass::kPlain &&
           CanSpill(context_, edits_, phi.type) && context_.globals.WithoutLayout(phi.type) == phi.type;
  }

  void OpenSwitch(NodeId header) {
    const NodeId merge(plan_[header].merge);
    const auto first = static_cast<uint32_t>(carriers_.size());
    for (const PhiId id : phis_.In(merge)) {
      Phi& phi = phis_[id];
      const Id old_value = FitsVariable(phi) ? OldValue(phi, header) : 0;
      if (old_value == 0) continue;
      phi.variable = AddSpillVariable(context_, phi.type, edits_);
      AddSpillStore(context_, phi.variable, phi.type, NameAt(header, old_value), header, edits_);
      carriers_.push_back({id, old_value, static_cast<uint32_t>(switches_.size())});
    }
    switches_.push_back({header, merge, first});
    for (uint32_t index = first; index < carriers_.size(); ++index)
      carriers_[index].shadows = std::exchange(carrier_of_[carriers_[index].old_value], index + 1);
  }

  void CloseSwitch() {
    for (; carriers_.size() > switches_.back().first_carrier; carriers_.pop_back())
      carrier_of_[carriers_.back().old_value] = carriers_.back().shadows;
    switches_.pop_back();
  }

  // ---- Uses

  // Returns the id that `node` is to use for a resolved value.
  Id NameAt(NodeId node, Id value) {
    const auto found = carrier_of_.find(value);
    if (found == carrier_of_.end() || found->second == 0) return value;
    Carrier& carrier = carriers_[found->second - 1];
    const NodeId start = switches_[carrier.level].case_start;
    if (!plan_.Dominates(start, node)) return value;  // Nothing reaches the node.
    if (std::exchange(carrier.loaded_in, start) != start) {
      const Phi& phi = phis_[carrier.phi];
      carrier.loaded = values_.Add(start);
      edits_.prologues.Add(start, edits_.Add(Op::OpLoad, {phi.type, carrier.loaded, phi.variable}));
    }
    return carrier.loaded;
  }

  void RenameOperands(NodeId node) {
    const spirv::Module& module = context_.module;
    const BlockId block = plan_.BlockOf(node);
    for (const spirv::Instruction user :
         module.Between(context_.source[block].phis_end, context_.source.EndOf(block))) {
      module.ForEachIdOperand(user, [&](uint32_t word) {
        const uint32_t offset = module.OffsetOf(user) + word;
        const std::span sorted = std::span(edits_.patches).first(sorted_patch_count_);
        const auto patch = std::ranges::lower_bound(sorted, offset, {}, &Patch::offset);
        if (patch != sorted.end() && patch->offset == offset) {
          patch->word = NameAt(node, values_.Resolve(patch->word));
        } else if (const Id name = NameAt(node, user[word]); name != user[word]) {
          edits_.patches.push_back({offset, name});
        }
      });
    }
  }

  // The sweep meets the edges into a node in the order of their ranks.
  void FollowEdge(NodeId source, NodeId target) {
    const uint32_t rank = edges_met_[target]++;
    if (carriers_.empty()) return;
    for (const PhiId phi : phis_.In(target)) {
      if (!phis_[phi].is_written_as_phi()) continue;
      Id& input = phis_[phis_[phi].first_input + rank];
      input = NameAt(source, values_.Resolve(input));
    }
    if (target != switches_.back().merge) return;
    const NodeId start = switches_.back().case_start;
    for (Carrier& carrier : InnermostCarriers()) {
      const Phi& phi = phis_[carrier.phi];
      const Id value = values_.Resolve(phis_[phi.first_input + rank]);
      // A store for an earlier break of this case may have run although that break was not taken.
      if (value == kAnyValue || (value == carrier.old_value && carrier.stored_in != start)) continue;
      AddSpillStore(context_, phi.variable, phi.type, NameAt(source, value), source, edits_);
      carrier.stored_in = start;
    }
  }

  const Context& context_;
  const PlanIndex& plan_;
  NewValues& values_;
  PhiTable& phis_;
  Edits& edits_;
  const size_t sorted_patch_count_;
  Vector<Switch> switches_;
  Vector<Carrier> carriers_;          // These belong to the open switches.
  HashMap<Id, uint32_t> carrier_of_;  // For an old value, this is 1 more than its place in carriers_, or 0.
  Table<NodeId, uint32_t> edges_met_;
};

}  // namespace

void UseVariablesInSwitches(const Context& context, PhiTable& phis, Edits& edits) {
  for (const BlockId block : context.plan.blocks()) {
    if (EndsInSwitch(context, block) && IsWideSwitch(context, phis, context.plan.NodeOf(block)))
      return SwitchSweep(context, phis, edits).Run();
  }
}

}  // namespace spvs::rewrite
