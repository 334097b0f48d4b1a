// Phis that share a value form a web. Each web takes the first slot that is free in all of its blocks.

#include "rewrite/slot_alignment.h"

#include <array>
#include <bit>
#include <numeric>

namespace spvs::rewrite {
namespace {

class SlotSet {
 public:
  void Add(uint32_t slot) { bits_[slot / 64] |= uint64_t{1} << slot % 64; }
  bool Contains(uint32_t slot) const { return (bits_[slot / 64] >> slot % 64 & 1) != 0; }
  void Remove(const SlotSet& other) {
    for (size_t word = 0; word < bits_.size(); ++word) bits_[word] &= ~other.bits_[word];
  }
  // kNone if it is empty.
  uint32_t First() const {
    for (uint32_t word = 0; word < bits_.size(); ++word) {
      if (bits_[word] != 0) return 64 * word + std::countr_zero(bits_[word]);
    }
    return kNone;
  }

 private:
  std::array<uint64_t, kMaxAlignedSlots / 64> bits_{};
};

class Webs {
 public:
  explicit Webs(Rewrite& rewrite)
      : rewrite_(rewrite),
        leaders_(rewrite.arena.Array<uint32_t>(rewrite.phis.size())),
        first_phis_(rewrite.arena.Array<uint32_t>(rewrite.place_count(), kNone)) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
    for (uint32_t index = 0; index < rewrite.phis.size(); ++index) {
      const Phi& phi = rewrite.phis[index];
      if (phi.variable != 0) continue;
      Join(index, phi.result);
      const size_t count = rewrite.arrivals[rewrite.plan.nodes[phi.node].block].size();
      for (const Id input : std::span(rewrite.phi_inputs).subspan(phi.first_arrival, count))
        Join(index, input);
    }
  }

  // One phi that stands for the web.
  uint32_t Of(uint32_t phi) {
    while (leaders_[phi] != phi) phi = leaders_[phi] = leaders_[leaders_[phi]];
    return phi;
  }

 private:
  // A constant joins nothing.
  void Join(uint32_t phi, Id value) {
    uint32_t other = kNone;
    if (const NewValue* made = rewrite_.FindNew(value)) {
      other = made->phi;
    } else if (rewrite_.BlockDefining(value) != kNone) {
      uint32_t& first = first_phis_[rewrite_.PlaceOf(value)];
      if (first == kNone) first = phi;
      other = first;
    }
    if (other == kNone || rewrite_.phis[other].type != rewrite_.phis[phi].type) return;
    const uint32_t a = Of(phi), b = Of(other);
    leaders_[std::max(a, b)] = std::min(a, b);
  }

  Rewrite& rewrite_;
  std::span<uint32_t> leaders_;
  std::span<uint32_t> first_phis_;  // By a value's place: the first phi that has it.
};

}  // namespace

void AlignSlots(Rewrite& rewrite, const Slots& slots, std::span<Load> loads) {
  Arena& arena = rewrite.arena;
  const Arena::Scope scratch(arena);
  const std::span taken = arena.Array<SlotSet>(rewrite.plan.nodes.size());
  const auto taken_at = [&](const Load& load) -> SlotSet& { return taken[rewrite.phis[load.value].node]; };
  // For each slot, those that would do in its place.
  const std::span alike = arena.Array<SlotSet>(slots.size());
  for (uint32_t slot = 1; slot < slots.size(); ++slot) {
    const bool is_shared = rewrite.globals.CarriageOf(slots.TypeOf(slot)) != Carriage::kPointer;
    for (uint32_t other = 1; other < slots.size(); ++other) {
      if (is_shared ? slots.TypeOf(other) == slots.TypeOf(slot) : other == slot) alike[slot].Add(other);
    }
  }

  Webs webs(rewrite);
  Buckets<uint32_t, Load*> members(arena, rewrite.phis.size(), loads.size());
  for (Load& load : loads) members.Add(webs.Of(load.value), &load);
  Vector<Load*> left_over(arena);
  for (uint32_t web = 0; web < rewrite.phis.size(); ++web) {
    if (members[web].empty()) continue;
    SlotSet free = alike[(*members[web])->slot];
    for (const Load* load : members[web]) free.Remove(taken_at(*load));
    const uint32_t slot = free.First();
    for (Load* load : members[web]) {
      if (slot == kNone || taken_at(*load).Contains(slot) || !alike[load->slot].Contains(slot)) {
        left_over.push_back(load);
      } else {
        taken_at(*load).Add(load->slot = slot);
      }
    }
  }
  for (Load* load : left_over) {
    SlotSet free = alike[load->slot];
    free.Remove(taken_at(*load));
    taken_at(*load).Add(load->slot = free.First());
  }
}

}  // namespace spvs::rewrite
