// Carries the values of each edge's phis through the added nodes that lie on it, and the selector with them.
//
// Control is headed for one block at a time, so the phis of different blocks share their carriers: the second
// float phi of every block travels in the slot (float, 1). An added node then needs as many phis as the
// widest of its destinations, however many of them there are. Each slot remembers the range of selector
// values that it matters for, and ends at the test that sends them all the other way.

#include <algorithm>

#include "rewrite/rewrite.h"

namespace spvs::rewrite {
namespace {

// Where carrying everything would pass the budget, each block's phis after these go through variables.
constexpr uint32_t kPhisAlwaysCarried = 4;

using Slot = uint64_t;
constexpr Slot kSelectorSlot = 0;

// A slot's content on an edge or in a node. For a block's own list, `value` is the index of a phi.
struct Load {
  Slot slot;
  Id value;
  uint32_t low, high;  // The selector values that it matters for.
  uint32_t input;      // While merging: the incoming edge that it came by.
};

class Carrier {
 public:
  explicit Carrier(Rewrite& rewrite)
      : rewrite_(rewrite),
        nodes_(rewrite.plan.nodes),
        edges_(rewrite.plan.edges),
        loads_(
            MakeVector<Load>(rewrite.arena, rewrite.phis.size() + 2 * (nodes_.size() - rewrite.plan.tests))),
        ranges_(rewrite.arena.Array<Range>(nodes_.size())),
        boolean_for_(rewrite.arena.Array<uint32_t>(nodes_.size(), kNone)),
        restarts_(rewrite.arena, nodes_.size(), rewrite.plan.loops),
        merging_(MakeVector<Load>(rewrite.arena, 64)),
        headers_(MakeVector<uint32_t>(rewrite.arena, rewrite.plan.loops)) {}

  void Run() {
    AssignSlots(kNone);
    if (IsOverBudget()) AssignSlots(kPhisAlwaysCarried);
    if (rewrite_.plan.tests != 0) FindBooleanTests();
    for (uint32_t edge = 0; edge < edges_.size(); ++edge) {
      if (edges_[edge].restarts != kNone) restarts_.Add(edges_[edge].restarts, edge);
    }
    for (uint32_t node = 0; node < nodes_.size() && !rewrite_.globals.IsOutOfIds(); ++node) {
      const bool is_header = nodes_[node].continue_target != kNone;
      if (is_header) headers_.push_back(node);
      if (!rewrite_.IsOriginal(node)) {
        MergeLoads(node);
      } else if (!is_header) {
        Deliver(node);
      }
    }
    for (const uint32_t header : headers_) rewrite_.IsOriginal(header) ? Deliver(header) : CloseLoop(header);
  }

 private:
  struct Range {
    uint32_t first = 0, count = 0;
  };

  std::span<Load> LoadsOf(uint32_t node) {
    return std::span(loads_).subspan(ranges_[node].first, ranges_[node].count);
  }
  bool IsDirect(uint32_t node) const {
    return std::ranges::all_of(rewrite_.incoming[node],
                               [&](uint32_t edge) { return edges_[edge].destination != kNone; });
  }

  // Lists the phis of each block that added nodes lead to, by slot.
  void AssignSlots(uint32_t most_carried) {
    loads_.clear();
    for (uint32_t node = 0; node < nodes_.size(); ++node) {
      if (!rewrite_.IsOriginal(node) || rewrite_.phis_in[node].empty() || IsDirect(node)) continue;
      const uint32_t first = loads_.size();
      for (const uint32_t index : rewrite_.phis_in[node]) {
        Phi& phi = rewrite_.phis[index];
        if (phi.variable != 0) continue;
        if (loads_.size() - first >= most_carried &&
            rewrite_.globals.CarriageOf(phi.type) == Carriage::kPlain) {
          rewrite_.MoveToVariable(phi, rewrite_.arrivals[nodes_[node].block]);
        } else {
          loads_.push_back({.slot = Slot{phi.type} << 32 | (index + 1), .value = index});
        }
      }
      ranges_[node] = {first, static_cast<uint32_t>(loads_.size() - first)};
      const std::span loads = LoadsOf(node);
      std::ranges::sort(loads, {}, &Load::slot);
      for (uint32_t rank = 0; rank < loads.size(); ++rank) {
        // Variable pointers that meet in a phi may have to point into one object, so they share nothing.
        const Id type = loads[rank].slot >> 32;
        if (rewrite_.globals.CarriageOf(type) == Carriage::kPointer) continue;
        const bool follows = rank > 0 && loads[rank - 1].slot >> 32 == type;
        loads[rank].slot = follows ? loads[rank - 1].slot + 1 : Slot{type} << 32 | 1;
      }
    }
  }

  // Errs on the high side: it lets no slot end at a test.
  bool IsOverBudget() {
    if (std::ranges::max(ranges_, {}, &Range::count).count <= kPhisAlwaysCarried) return false;
    const Arena::Scope scratch(rewrite_.arena);
    const std::span width = rewrite_.arena.Array<uint32_t>(nodes_.size());
    size_t inputs = 0;
    for (uint32_t node = 0; node < nodes_.size(); ++node) {
      if (rewrite_.IsOriginal(node)) continue;
      for (const uint32_t edge : rewrite_.incoming[node]) {
        const uint32_t destination = edges_[edge].destination;
        width[node] =
            std::max(width[node], destination != kNone ? ranges_[rewrite_.node_of[destination]].count
                                                       : width[rewrite_.source_of[edge]]);
      }
      inputs += size_t{width[node]} * rewrite_.incoming[node].size();
    }
    return inputs > rewrite_.InputBudget();
  }

  bool PassesSelectorOn(const PlanEdge& edge) const {
    return edge.selector == kNone && nodes_[edge.target].needs_selector;
  }

  // A selector that only one test reads may as well be that test's outcome, which saves the comparison.
  void FindBooleanTests() {
    for (size_t node = nodes_.size(); node-- > 0;) {
      if (!nodes_[node].needs_selector) continue;
      const std::span out = rewrite_.EdgesOf(node);
      if (nodes_[node].kind == NodeKind::kJump && nodes_[node].continue_target == kNone) {
        boolean_for_[node] = boolean_for_[out[0].target];
        continue;
      }
      bool is_last_reader = nodes_[node].kind == NodeKind::kTest;
      for (const PlanEdge& edge : out) {
        if (!PassesSelectorOn(edge)) continue;
        is_last_reader = false;
        if (boolean_for_[edge.target] != kNone) rewrite_.tests_boolean[boolean_for_[edge.target]] = false;
      }
      if (is_last_reader) boolean_for_[node] = node;
      rewrite_.tests_boolean[node] = is_last_reader;
    }
  }

  const PlanNode* BooleanTestOf(uint32_t node) const {
    return boolean_for_[node] != kNone && rewrite_.tests_boolean[boolean_for_[node]]
               ? &nodes_[boolean_for_[node]]
               : nullptr;
  }

  Id SelectorConstant(const PlanEdge& edge) {
    const PlanNode* test = BooleanTestOf(edge.target);
    return test ? rewrite_.globals.BoolConstant(test->low <= edge.selector && edge.selector <= test->high)
                : rewrite_.globals.UintConstant(edge.selector);
  }

  // Narrows a load to the selector values that take one side of a test. Returns whether any are left.
  static bool Narrow(Load& load, const PlanNode& test, bool taken) {
    if (taken) {
      load.low = std::max(load.low, test.low);
      load.high = std::min(load.high, test.high);
      return load.low <= load.high;
    }
    if (load.low >= test.low && load.high <= test.high) return false;
    if (load.low >= test.low) load.low = std::max(load.low, test.high + 1);
    if (load.high <= test.high) load.high = std::min(load.high, test.low - 1);
    return true;
  }

  // Appends to merging_ what an edge into an added node holds.
  void Gather(uint32_t index, uint32_t input) {
    const PlanEdge& edge = edges_[index];
    if (edge.selector != kNone) merging_.push_back({kSelectorSlot, SelectorConstant(edge), 0, kNone, input});
    if (edge.destination != kNone) return GatherFromBlock(index, input);
    const uint32_t source = rewrite_.source_of[index];
    const PlanNode& test = nodes_[source];
    for (Load load : LoadsOf(source)) {
      const bool matters = load.slot == kSelectorSlot
                               ? PassesSelectorOn(edge)
                               : test.kind != NodeKind::kTest || Narrow(load, test, index == test.first_edge);
      load.input = input;
      if (matters) merging_.push_back(load);
    }
  }

  void GatherFromBlock(uint32_t index, uint32_t input) {
    const PlanEdge& edge = edges_[index];
    const uint32_t low = edge.selector == kNone ? 0 : edge.selector;
    for (const Load& load : LoadsOf(rewrite_.node_of[edge.destination])) {
      const Id value =
          rewrite_.phi_inputs[rewrite_.phis[load.value].first_arrival + rewrite_.arrival_rank[index]];
      merging_.push_back({load.slot, Canonical(value), low, edge.selector, input});
    }
  }

  void MergeLoads(uint32_t node) {
    const std::span incoming = rewrite_.incoming[node];
    const bool is_header = nodes_[node].continue_target != kNone;
    const uint32_t forward_count = incoming.size() - is_header;
    merging_.clear();
    for (uint32_t input = 0; input < forward_count; ++input) Gather(incoming[input], input);
    // The back edge's values are not known yet, but its slots are.
    if (is_header && nodes_[node].needs_selector)
      merging_.push_back({kSelectorSlot, 0, 0, kNone, forward_count});
    for (const uint32_t edge : restarts_[node]) GatherFromBlock(edge, forward_count);
    std::ranges::sort(merging_, {}, &Load::slot);

    ranges_[node].first = loads_.size();
    for (auto group = merging_.begin(); group != merging_.end();) {
      const auto end =
          std::find_if(group, merging_.end(), [&](const Load& load) { return load.slot != group->slot; });
      loads_.push_back(MergeSlot({group, end}, node, forward_count));
      group = end;
    }
    ranges_[node].count = loads_.size() - ranges_[node].first;
    if (nodes_[node].kind == NodeKind::kTest) rewrite_.test_operands[node] = LoadsOf(node).front().value;
  }

  Load MergeSlot(std::span<const Load> group, uint32_t node, uint32_t forward_count) {
    const uint32_t input_count = rewrite_.incoming[node].size();
    Load merged = group.front();
    bool is_constant = true;
    for (const Load& load : group) {
      merged.low = std::min(merged.low, load.low);
      merged.high = std::max(merged.high, load.high);
      is_constant &= load.value == merged.value && load.input != forward_count;
    }
    if (is_constant && (group.size() == input_count || rewrite_.StrictlyDominates(merged.value, node)))
      return merged;

    Id type = merged.slot >> 32;
    if (merged.slot == kSelectorSlot)
      type = BooleanTestOf(node) ? rewrite_.globals.Bool() : rewrite_.globals.Uint();
    const Phi& phi = rewrite_.phis[rewrite_.AddPhi(Phi::Origin::kCarrier, type, 0, node, input_count)];
    for (const Load& load : group) {
      if (load.input != forward_count) rewrite_.InputsOf(phi)[load.input] = load.value;
    }
    merged.value = phi.result;
    return merged;
  }

  static Id Find(std::span<const Load> loads, Slot slot) {
    const auto found = std::ranges::lower_bound(loads, slot, {}, &Load::slot);
    return found != loads.end() && found->slot == slot ? found->value : 0;
  }

  void CloseLoop(uint32_t header) {
    merging_.clear();
    Gather(rewrite_.incoming[header].back(), 0);
    for (const Load& load : LoadsOf(header)) {
      const NewValue* made = rewrite_.FindNew(load.value);
      if (made && made->node == header)
        rewrite_.InputsOf(rewrite_.phis[made->phi]).back() = Find(merging_, load.slot);
    }
  }

  // Gives a block's phis an input for each incoming edge.
  void Deliver(uint32_t node) {
    Vector<Id>& inputs = rewrite_.phi_inputs;
    const std::span incoming = rewrite_.incoming[node];
    for (const Load& load : LoadsOf(node)) {
      Phi& phi = rewrite_.phis[load.value];
      phi.first_input = inputs.size();
      for (const uint32_t edge : incoming) {
        const bool is_direct = edges_[edge].destination != kNone;
        inputs.push_back(is_direct ? inputs[phi.first_arrival + rewrite_.arrival_rank[edge]]
                                   : Find(LoadsOf(rewrite_.source_of[edge]), load.slot));
      }
      if (incoming.size() == 1) NoteCopy(phi);
    }
  }

  // A guarded block's phi is a copy of its carrier. If the block passes it on unchanged, the guard's merge
  // needs no phi for it; with many live values that is most of them.
  void NoteCopy(Phi& phi) {
    const Id carrier = rewrite_.InputsOf(phi).front();
    if (phi.origin == Phi::Origin::kRepair) {
      if (!phi.pinned) rewrite_.Replace(phi, carrier);
      return;
    }
    const spirv::Function& function = rewrite_.function;
    if (copy_of_.empty())
      copy_of_ = rewrite_.arena.Array<Id>((function.end - function.begin) / kCopyStride + 1);
    copy_of_[(rewrite_.module.DefinitionOf(phi.result).offset - function.begin) / kCopyStride] = carrier;
  }

  Id Canonical(Id value) {
    if (value >= rewrite_.first_new_id) return rewrite_.Resolve(value);
    const uint32_t offset = rewrite_.module.DefinitionOf(value).offset;
    const uint32_t index = (offset - rewrite_.function.begin) / kCopyStride;
    const bool is_copy =
        index < copy_of_.size() && copy_of_[index] != 0 && rewrite_.module.At(offset).op() == spv::Op::OpPhi;
    return is_copy ? copy_of_[index] : value;
  }

  static constexpr uint32_t kCopyStride = 4;  // A phi with an input is longer, so no two share an entry.

  Rewrite& rewrite_;
  std::span<const PlanNode> nodes_;
  std::span<const PlanEdge> edges_;
  Vector<Load> loads_;
  std::span<Range> ranges_;          // For each node, of loads_, sorted by slot.
  std::span<uint32_t> boolean_for_;  // For each node, the only test that reads its selector, or kNone.
  Buckets<uint32_t> restarts_;       // For each loop header, the edges of the input that go round.
  Vector<Load> merging_;
  Vector<uint32_t> headers_;
  std::span<Id> copy_of_;  // By a phi's offset in the function.
};

}  // namespace

void CarryValues(Rewrite& rewrite) { Carrier(rewrite).Run(); }

}  // namespace spvs::rewrite
