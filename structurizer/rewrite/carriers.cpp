// Carries the values of each edge's phis through the added nodes that lie on it, and the selector with them.
//
// Values travel in slots that all blocks share, so an added node needs as many phis as the widest of its
// destinations, however many of them there are. Each slot's load remembers the range of selector values that
// it matters for, and ends at the test that sends them all the other way.

#include <algorithm>

#include "rewrite/rewrite.h"
#include "rewrite/slot_alignment.h"
#include "rewrite/slots.h"

namespace spvs::rewrite {
namespace {

class Carrier {
 public:
  explicit Carrier(Rewrite& rewrite)
      : rewrite_(rewrite),
        nodes_(rewrite.plan.nodes),
        edges_(rewrite.plan.edges),
        slots_(rewrite.arena),
        loads_(rewrite.arena, rewrite.phis.size() + 2 * nodes_.size()),
        ranges_(rewrite.arena.Array<Range>(nodes_.size())),
        restarts_(rewrite.arena, nodes_.size(), rewrite.plan.loops),
        arrived_(rewrite.arena, 64),
        headers_(rewrite.arena, rewrite.plan.loops) {}

  void Run() {
    if (AssignSlots(kNone) > kFewPhis) {
      if (slots_.size() <= kMaxAlignedSlots && !IsOverBudget(/*aligned=*/true)) {
        AlignSlots(rewrite_, slots_, loads_);
      } else if (IsOverBudget(/*aligned=*/false)) {
        AssignSlots(kFewPhis);  // The rest go through variables.
      }
    }
    tallies_ = rewrite_.arena.Array<Tally>(slots_.size());
    for (uint32_t edge = 0; edge < edges_.size(); ++edge) {
      if (edges_[edge].restarts != kNone) restarts_.Add(edges_[edge].restarts, edge);
    }
    for (uint32_t node = 0; node < nodes_.size() && !rewrite_.globals.IsOutOfIds(); ++node) {
      const bool is_header = nodes_[node].continue_target != kNone;
      if (is_header) headers_.push_back(node);
      if (!rewrite_.IsOriginal(node)) {
        MergeLoads(node);
      } else if (ranges_[node].count != 0 && !is_header) {
        Deliver(node);
      }
    }
    for (const uint32_t header : headers_) rewrite_.IsOriginal(header) ? Deliver(header) : CloseLoop(header);
  }

 private:
  struct Range {
    uint32_t first = 0, count = 0;
  };
  // What one slot brings to the node or along the edge at hand.
  struct Tally {
    uint32_t round = 0;            // The rest holds only if this is round_.
    uint32_t load = 0;             // In loads_.
    uint32_t edges = 0;            // That brought the same value, or kNone if one brought another.
    uint32_t first_input = kNone;  // Of its phi, if it needs one.
  };
  struct Arrival {
    uint32_t slot;
    uint32_t input;
    Id value;
  };

  std::span<Load> LoadsOf(uint32_t node) {
    return {loads_.data() + ranges_[node].first, ranges_[node].count};
  }

  // ---- Slots

  bool IsDirect(uint32_t node) const {
    for (const uint32_t edge : rewrite_.incoming[node]) {
      if (edges_[edge].destination == kNone) return false;
    }
    return true;
  }

  // Lists the phis of each block that added nodes lead to. Returns the length of the longest list.
  uint32_t AssignSlots(uint32_t most_carried) {
    uint32_t longest = 0;
    loads_.clear();
    for (uint32_t node = 0; node < nodes_.size(); ++node) {
      if (rewrite_.phis_in[node].empty() || IsDirect(node)) continue;
      const uint32_t first = loads_.size();
      ++round_;
      for (const uint32_t index : rewrite_.phis_in[node]) {
        Phi& phi = rewrite_.phis[index];
        if (phi.variable != 0) continue;
        const Carriage carriage = rewrite_.globals.CarriageOf(phi.type);
        if (loads_.size() - first >= most_carried && carriage == Carriage::kPlain) {
          rewrite_.MoveToVariable(phi, rewrite_.arrivals[nodes_[node].block]);
        } else if (carriage == Carriage::kPointer) {
          // Variable pointers that meet in a phi may have to point into one object, so they share nothing.
          loads_.push_back({slots_.Add(phi.type), index});
        } else {
          loads_.push_back({slots_.Take(phi.type, round_), index});
        }
      }
      ranges_[node] = {first, static_cast<uint32_t>(loads_.size() - first)};
      longest = std::max(longest, ranges_[node].count);
    }
    return longest;
  }

  // Errs on the high side: it lets no slot end at a test, and no two edges share an aligned one.
  bool IsOverBudget(bool aligned) {
    const Arena::Scope scratch(rewrite_.arena);
    const std::span width = rewrite_.arena.Array<uint32_t>(nodes_.size());
    size_t inputs = 0;
    for (uint32_t node = 0; node < nodes_.size(); ++node) {
      if (rewrite_.IsOriginal(node)) continue;
      for (const uint32_t edge : rewrite_.incoming[node]) {
        const uint32_t destination = edges_[edge].destination;
        const uint32_t brought = destination != kNone ? ranges_[rewrite_.node_of[destination]].count
                                                      : width[rewrite_.source_of[edge]];
        width[node] =
            aligned ? std::min(width[node] + brought, slots_.size()) : std::max(width[node], brought);
      }
      inputs += size_t{width[node]} * rewrite_.incoming[node].size();
    }
    return inputs > rewrite_.InputBudget();
  }

  // ---- Edges

  Id SelectorConstant(const PlanEdge& edge) {
    const PlanNode* test = rewrite_.BooleanTestOf(edge.target);
    return test ? rewrite_.globals.BoolConstant(test->low <= edge.selector && edge.selector <= test->high)
                : rewrite_.globals.UintConstant(edge.selector);
  }

  // Calls visit(load) for what an edge into an added node holds, the selector first. It may add to loads_.
  template <typename Visit>
  void ForEachLoad(uint32_t index, Visit&& visit) {
    const PlanEdge& edge = edges_[index];
    if (edge.selector != kNone) visit(Load{Slots::kSelector, SelectorConstant(edge)});
    if (edge.destination != kNone) return ForEachPhiInput(index, visit);
    const uint32_t source = rewrite_.source_of[index];
    const PlanNode& test = nodes_[source];
    for (auto [next, left] = ranges_[source]; left != 0; ++next, --left) {
      Load load = loads_[next];
      const bool matters = load.slot == Slots::kSelector
                               ? rewrite_.PassesSelectorOn(edge)
                               : test.kind != NodeKind::kTest || load.Narrow(test, index == test.first_edge);
      if (matters) visit(load);
    }
  }

  template <typename Visit>
  void ForEachPhiInput(uint32_t index, Visit&& visit) {
    const PlanEdge& edge = edges_[index];
    const uint32_t low = edge.selector == kNone ? 0 : edge.selector;
    const uint32_t rank = rewrite_.arrival_rank[index];
    for (auto [next, left] = ranges_[rewrite_.node_of[edge.destination]]; left != 0; ++next, --left) {
      const Id value = rewrite_.phi_inputs[rewrite_.phis[loads_[next].value].first_arrival + rank];
      visit(Load{loads_[next].slot, Canonical(value), low, edge.selector});
    }
  }

  // ---- Added nodes

  void MergeLoads(uint32_t node) {
    const std::span incoming = rewrite_.incoming[node];
    const uint32_t first = loads_.size();
    if (incoming.size() == 1) {
      ForEachLoad(incoming[0], [&](const Load& load) { loads_.push_back(load); });
    } else {
      TallyLoads(node);
      AddPhis(node, std::span(loads_).subspan(first));
    }
    ranges_[node] = {first, static_cast<uint32_t>(loads_.size() - first)};
    if (nodes_[node].kind == NodeKind::kTest) rewrite_.test_operands[node] = loads_[first].value;
  }

  // Appends a load for each slot that any edge brings.
  void TallyLoads(uint32_t node) {
    const std::span incoming = rewrite_.incoming[node];
    const bool is_header = nodes_[node].continue_target != kNone;
    ++round_;
    arrived_.clear();
    for (uint32_t input = 0; input < incoming.size() - is_header; ++input) {
      ForEachLoad(incoming[input], [&](const Load& load) {
        Count(load);
        arrived_.push_back({load.slot, input, load.value});
      });
    }
    if (!is_header) return;
    // The back edge's values are not known yet, but its slots are.
    const auto expect = [&](const Load& load) { Count(load).edges = kNone; };
    if (nodes_[node].needs_selector) expect({Slots::kSelector});
    for (const uint32_t edge : restarts_[node]) ForEachPhiInput(edge, expect);
  }

  Tally& Count(const Load& load) {
    Tally& tally = tallies_[load.slot];
    if (tally.round != round_) {
      loads_.push_back(load);
      return tally = {round_, static_cast<uint32_t>(loads_.size() - 1), 1};
    }
    Load& merged = loads_[tally.load];
    merged.low = std::min(merged.low, load.low);
    merged.high = std::max(merged.high, load.high);
    tally.edges = load.value == merged.value && tally.edges != kNone ? tally.edges + 1 : kNone;
    return tally;
  }

  void AddPhis(uint32_t node, std::span<Load> loads) {
    const uint32_t input_count = rewrite_.incoming[node].size();
    for (Load& load : loads) {
      Tally& tally = tallies_[load.slot];
      if (tally.edges == input_count ||
          (tally.edges != kNone && rewrite_.StrictlyDominates(load.value, node)))
        continue;
      Id type = slots_.TypeOf(load.slot);
      if (load.slot == Slots::kSelector)
        type = rewrite_.BooleanTestOf(node) ? rewrite_.globals.Bool() : rewrite_.globals.Uint();
      const Phi& phi = rewrite_.phis[rewrite_.AddPhi(Phi::Origin::kCarrier, type, 0, node, input_count)];
      tally.first_input = phi.first_input;
      load.value = phi.result;
    }
    for (const auto [slot, input, value] : arrived_) {
      if (tallies_[slot].first_input != kNone)
        rewrite_.phi_inputs[tallies_[slot].first_input + input] = value;
    }
  }

  void CloseLoop(uint32_t header) {
    ++round_;
    for (const Load& load : LoadsOf(header)) {
      const NewValue* made = rewrite_.FindNew(load.value);
      if (made && made->node == header)
        tallies_[load.slot] = {.round = round_, .first_input = rewrite_.phis[made->phi].first_input};
    }
    const std::span incoming = rewrite_.incoming[header];
    ForEachLoad(incoming.back(), [&](const Load& load) { Feed(load, incoming.size() - 1); });
  }

  // Hands a load to the phi, if any, that waits for its slot in this round.
  void Feed(const Load& load, uint32_t input) {
    const Tally& tally = tallies_[load.slot];
    if (tally.round == round_) rewrite_.phi_inputs[tally.first_input + input] = load.value;
  }

  // ---- Blocks

  // Gives a block's phis an input for each incoming edge.
  void Deliver(uint32_t node) {
    Vector<Id>& inputs = rewrite_.phi_inputs;
    const std::span incoming = rewrite_.incoming[node];
    const std::span loads = LoadsOf(node);
    ++round_;
    for (const Load& load : loads) {
      Phi& phi = rewrite_.phis[load.value];
      phi.first_input = inputs.size();
      tallies_[load.slot] = {.round = round_, .first_input = phi.first_input};
      for (const uint32_t edge : incoming) {
        const bool is_direct = edges_[edge].destination != kNone;
        inputs.push_back(is_direct ? inputs[phi.first_arrival + rewrite_.arrival_rank[edge]] : 0);
      }
    }
    for (uint32_t input = 0; input < incoming.size(); ++input) {
      if (edges_[incoming[input]].destination != kNone) continue;
      for (const Load& load : LoadsOf(rewrite_.source_of[incoming[input]])) Feed(load, input);
    }
    if (incoming.size() != 1) return;
    for (const Load& load : loads) NoteCopy(rewrite_.phis[load.value]);
  }

  // A guarded block's phi is a copy of its carrier. If the block passes it on unchanged, the guard's merge
  // needs no phi for it; with many live values that is most of them.
  void NoteCopy(Phi& phi) {
    const Id carrier = rewrite_.phi_inputs[phi.first_input];
    if (phi.origin == Phi::Origin::kRepair) {
      if (!phi.pinned) rewrite_.Replace(phi, carrier);
      return;
    }
    if (copy_of_.empty()) copy_of_ = rewrite_.arena.Array<Id>(rewrite_.place_count());
    copy_of_[rewrite_.PlaceOf(phi.result)] = carrier;
  }

  Id Canonical(Id value) {
    if (value >= rewrite_.first_new_id) return rewrite_.Resolve(value);
    const uint32_t place = rewrite_.PlaceOf(value);
    const bool is_copy =
        place < copy_of_.size() && copy_of_[place] != 0 && rewrite_.module.OpOf(value) == spv::Op::OpPhi;
    return is_copy ? copy_of_[place] : value;
  }

  Rewrite& rewrite_;
  std::span<const PlanNode> nodes_;
  std::span<const PlanEdge> edges_;
  Slots slots_;
  Vector<Load> loads_;
  std::span<Range> ranges_;               // For each node, of loads_.
  Buckets<uint32_t, uint32_t> restarts_;  // For each loop header, the edges of the input that go round.
  std::span<Tally> tallies_;              // For each slot.
  uint32_t round_ = 0;
  Vector<Arrival> arrived_;  // At the node at hand.
  Vector<uint32_t> headers_;
  std::span<Id> copy_of_;  // By a phi's place.
};

}  // namespace

void CarryValues(Rewrite& rewrite) { Carrier(rewrite).Run(); }

}  // namespace spvs::rewrite
