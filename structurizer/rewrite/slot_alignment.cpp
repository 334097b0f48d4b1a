// Phis that share a value form a web. Each web takes the first slot that is free in all of its blocks.

#include "rewrite/slot_alignment.h"

#include <array>
#include <bit>

namespace spvs::rewrite {
namespace {

class SlotSet {
 public:
  void Add(SlotId slot) { bits_[slot.value / 64] |= uint64_t{1} << slot.value % 64; }
  bool Contains(SlotId slot) const { return (bits_[slot.value / 64] >> slot.value % 64 & 1) != 0; }
  void Remove(const SlotSet& other) {
    for (size_t word = 0; word < bits_.size(); ++word) bits_[word] &= ~other.bits_[word];
  }
  // Returns an invalid id if the set is empty.
  SlotId First() const {
    for (uint32_t word = 0; word < bits_.size(); ++word) {
      if (bits_[word] != 0) return SlotId(64 * word + std::countr_zero(bits_[word]));
    }
    return {};
  }

 private:
  std::array<uint64_t, kMostAlignableSlots / 64> bits_{};
};

// A union-find structure over the phis.
class Webs {
 public:
  Webs(const Context& context, const PhiTable& phis)
      : context_(context),
        phis_(phis),
        leaders_(context.arena, phis.size()),
        first_phi_with_(context.arena, context.source.local_count()) {
    for (const PhiId phi : phis.ids()) leaders_[phi] = phi;
    for (const PhiId id : phis.ids()) {
      const Phi& phi = phis[id];
      if (phi.variable != 0) continue;
      Join(id, phi.result);
      const size_t count = context.plan.Arrivals(context.plan.BlockOf(phi.node)).size();
      for (const Id input : phis.Inputs(phi.first_arrival, count)) Join(id, input);
    }
  }

  // Returns the phi that stands for the whole web.
  PhiId LeaderOf(PhiId phi) {
    while (leaders_[phi] != phi) phi = leaders_[phi] = leaders_[leaders_[phi]];
    return phi;
  }

 private:
  // A constant joins nothing.
  void Join(PhiId phi, Id value) {
    PhiId other;
    if (const NewValue* made = context_.values.Find(value)) {
      other = made->phi;
    } else if (context_.source.BlockDefining(value).valid()) {
      PhiId& first = first_phi_with_[context_.source.LocalOf(value)];
      if (!first.valid()) first = phi;
      other = first;
    }
    if (!other.valid() || phis_[other].type != phis_[phi].type) return;
    const PhiId a = LeaderOf(phi), b = LeaderOf(other);
    leaders_[std::max(a, b)] = std::min(a, b);
  }

  const Context& context_;
  const PhiTable& phis_;
  Table<PhiId, PhiId> leaders_;
  Table<LocalId, PhiId> first_phi_with_;
};

// Returns, for each slot, those that would do in its place.
Table<SlotId, SlotSet> FindAlikeSlots(const Context& context, const List<SlotId, Id>& types) {
  Table<SlotId, SlotSet> alike(context.arena, types.size());
  const IndexRange<SlotId> value_slots{kSelectorSlot + 1, SlotId(types.size())};
  for (const SlotId slot : value_slots) {
    const bool is_shared = MayShareSlot(context, types[slot]);
    for (const SlotId other : value_slots) {
      if (is_shared ? types[other] == types[slot] : other == slot) alike[slot].Add(other);
    }
  }
  return alike;
}

}  // namespace

void AlignSlots(const Context& context, const PhiTable& phis, SlotAssignment& slots) {
  SPVS_ASSERT(slots.types.size() <= kMostAlignableSlots);
  Arena& arena = context.arena;
  const Arena::Scope scratch(arena);
  const Table<SlotId, SlotSet> alike = FindAlikeSlots(context, slots.types);
  Table<NodeId, SlotSet> taken(arena, context.plan.node_count());
  const auto taken_beside = [&](const PhiSlot* member) -> SlotSet& { return taken[phis[member->phi].node]; };

  Webs webs(context, phis);
  Buckets<PhiId, PhiSlot*> members(arena, phis.size(), slots.phi_slots.size());
  for (PhiSlot& member : slots.phi_slots) members.Add(webs.LeaderOf(member.phi), &member);
  Vector<PhiSlot*> left_over(arena);
  for (const PhiId web : phis.ids()) {
    if (members[web].empty()) continue;
    SlotSet free = alike[(*members[web])->slot];
    for (const PhiSlot* member : members[web]) free.Remove(taken_beside(member));
    const SlotId slot = free.First();
    for (PhiSlot* member : members[web]) {
      if (!slot.valid() || taken_beside(member).Contains(slot) || !alike[member->slot].Contains(slot)) {
        left_over.push_back(member);
      } else {
        taken_beside(member).Add(member->slot = slot);
      }
    }
  }
  for (PhiSlot* member : left_over) {
    SlotSet free = alike[member->slot];
    free.Remove(taken_beside(member));
    SPVS_ASSERT(free.First().valid(), "each type has as many slots as its widest block needs");
    taken_beside(member).Add(member->slot = free.First());
  }
}

}  // namespace spvs::rewrite
