#include "rewrite/slots.h"

#include <algorithm>

#include "rewrite/slot_alignment.h"
#include "rewrite/spills.h"

namespace spvs::rewrite {
namespace {

// Hands out the slots of each type in the same order to one block after another.
class SlotPool {
 public:
  SlotPool(List<SlotId, Id>& types, Arena& arena) : types_(types), next_of_type_(arena, 16), chains_(arena) {
    AddUnshared(0);
  }

  SlotId AddUnshared(Id type) {
    next_of_type_.Add({});
    return types_.Add(type);
  }

  // Makes all shared slots free again.
  void StartBlock() { ++round_; }

  SlotId Take(Id type) {
    if (chain_ == nullptr || types_[chain_->first] != type) {
      chain_ = &chains_[type];
      if (!chain_->first.valid()) chain_->first = AddUnshared(type);
    }
    if (std::exchange(chain_->round, round_) != round_) return chain_->taken = chain_->first;
    if (!next_of_type_[chain_->taken].valid()) {
      const SlotId added = AddUnshared(type);
      next_of_type_[chain_->taken] = added;
    }
    return chain_->taken = next_of_type_[chain_->taken];
  }

 private:
  // The shared slots of one type.
  struct Chain {
    SlotId first;
    SlotId taken;        // This one was taken last,
    uint32_t round = 0;  // in this round.
  };

  List<SlotId, Id>& types_;
  List<SlotId, SlotId> next_of_type_;
  HashMap<Id, Chain> chains_;
  Chain* chain_ = nullptr;  // Most phis have the type of the one before, which saves a look-up.
  uint32_t round_ = 0;
};

class SlotAssigner {
 public:
  SlotAssigner(const Context& context, PhiTable& phis, Edits& edits, SlotAssignment& slots)
      : context_(context),
        plan_(context.plan),
        phis_(phis),
        edits_(edits),
        slots_(slots),
        pool_(slots.types, context.arena) {}

  void Run(size_t input_budget) {
    const RewriteTuning& tuning = context_.tuning;
    if (AssignInOrder(/*most_forwarded=*/kNone) <= tuning.few_phis) return;
    if (slots_.types.size() <= std::min(tuning.max_aligned_slots, kMostAlignableSlots) &&
        EstimateInputs(/*aligned=*/true) <= input_budget) {
      AlignSlots(context_, phis_, slots_);
    } else if (EstimateInputs(/*aligned=*/false) > input_budget) {
      AssignInOrder(tuning.few_phis);
    }
  }

 private:
  bool IsReachedDirectly(NodeId node) const {
    for (const EdgeId edge : plan_.Incoming(node)) {
      if (!plan_.Destination(edge).valid()) return false;
    }
    return true;
  }

  // Returns the number of slots that the widest block takes.
  uint32_t AssignInOrder(uint32_t most_forwarded) {
    Vector<PhiSlot>& assigned = slots_.phi_slots;
    assigned.clear();
    uint32_t widest = 0;
    for (const BlockId block : plan_.blocks()) {
      const NodeId node = plan_.NodeOf(block);
      if (phis_.In(node).empty() || IsReachedDirectly(node)) continue;
      const uint32_t first = assigned.size();
      pool_.StartBlock();
      for (const PhiId phi : phis_.In(node)) {
        if (phis_[phi].variable != 0) continue;
        const Id type = phis_[phi].type;
        if (assigned.size() - first >= most_forwarded && CanSpill(context_, edits_, type)) {
          SpillPhi(context_, phi, plan_.Arrivals(block), phis_, edits_);
        } else {
          assigned.push_back(
              {MayShareSlot(context_, type) ? pool_.Take(type) : pool_.AddUnshared(type), phi});
        }
      }
      slots_.ranges[block] = {first, static_cast<uint32_t>(assigned.size() - first)};
      widest = std::max(widest, slots_.ranges[block].count);
    }
    return widest;
  }

  // The estimate is high: it lets no slot end at a guard, and no two edges share an aligned one.
  size_t EstimateInputs(bool aligned) const {
    const Arena::Scope scratch(context_.arena);
    Table<NodeId, uint32_t> width(context_.arena, plan_.node_count());
    size_t inputs = 0;
    for (const NodeId node : plan_.nodes()) {
      if (plan_.IsOriginal(node)) continue;
      for (const EdgeId edge : plan_.Incoming(node)) {
        const BlockId destination = plan_.Destination(edge);
        const uint32_t brought =
            destination.valid() ? slots_.ranges[destination].count : width[plan_.Source(edge)];
        width[node] =
            aligned ? std::min(width[node] + brought, slots_.types.size()) : std::max(width[node], brought);
      }
      inputs += size_t{width[node]} * plan_.Incoming(node).size();
    }
    return inputs;
  }

  const Context& context_;
  const PlanIndex& plan_;
  PhiTable& phis_;
  Edits& edits_;
  SlotAssignment& slots_;
  SlotPool pool_;
};

}  // namespace

SlotAssignment AssignSlots(const Context& context, size_t input_budget, PhiTable& phis, Edits& edits) {
  SlotAssignment slots{.types = List<SlotId, Id>(context.arena, 16),
                       .phi_slots = {context.arena, phis.size()},
                       .ranges = {context.arena, context.source.block_count()}};
  SlotAssigner(context, phis, edits, slots).Run(input_budget);
  return slots;
}

}  // namespace spvs::rewrite
