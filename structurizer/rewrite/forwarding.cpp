// One sweep in the plan's order works out what each slot holds in each added node. Where edges bring
// different values, the node gets a forwarding phi:
//
//     a: goto c with x ---.                       .--> c: phi(x from a) reads p
//                         guard: p = phi(x, y) ---|
//     b: goto d with y ---'                       '--> d: phi(y from b) reads p
//
// So an added node needs as many phis as the widest of its destinations, however many of them there are. A
// slot's value remembers the range of selector values that it matters for, and ends at the guard that sends
// them all the other way. The time is the number of slot values on all edges.

#include "rewrite/forwarding.h"

#include <algorithm>

#include "base/choose.h"

namespace spvs::rewrite {
namespace {

// What a slot holds on an edge or in an added node.
struct SlotValue {
  SlotId slot;
  Id value = kAnyValue;
  uint32_t low = 0, high = kNone;  // It matters for these selector values.

  // Keeps the selector values that take one side of a guard. Returns whether any are left.
  bool Narrow(const PlanNode& guard, bool taken) {
    if (taken) {
      low = std::max(low, guard.low);
      high = std::min(high, guard.high);
      return low <= high;
    }
    if (low >= guard.low && high <= guard.high) return false;
    if (low >= guard.low) low = std::max(low, guard.high + 1);
    if (high <= guard.high) high = std::min(high, guard.low - 1);
    return true;
  }
};

class Forwarder {
 public:
  Forwarder(const Context& context, const SlotAssignment& slots, const BooleanGuards& boolean_guards,
            PhiTable& phis)
      : context_(context),
        plan_(context.plan),
        globals_(context.globals),
        slots_(slots),
        boolean_guards_(boolean_guards),
        phis_(phis),
        guard_operands_(context.arena, plan_.node_count()),
        contents_(context.arena, 2 * plan_.node_count()),
        ranges_(context.arena, plan_.node_count()),
        restarts_(context.arena, plan_.node_count(), plan_.loop_count()),
        tallies_(context.arena, slots.types.size()),
        brought_(context.arena, 64) {}

  GuardOperands Run() {
    for (const EdgeId edge : plan_.edges()) {
      if (plan_[edge].restarts != kNone) restarts_.Add(NodeId(plan_[edge].restarts), edge);
    }
    Vector<NodeId> headers(context_.arena, plan_.loop_count());
    for (const NodeId node : NodesWithWork()) {
      if (plan_.IsLoopHeader(node)) headers.push_back(node);
      if (plan_.IsOriginal(node)) {
        if (!plan_.IsLoopHeader(node)) Deliver(node);
      } else if (plan_[node].kind != NodeKind::kUnreachable) {
        MergeEdges(node);
        if (globals_.IsOutOfIds()) return guard_operands_;
      }
    }
    // Only now is it known what the back edges bring.
    for (const NodeId header : headers) plan_.IsOriginal(header) ? Deliver(header) : CloseLoop(header);
    return guard_operands_;
  }

 private:
  static constexpr uint32_t kDiffer = kNone;

  // What the edges into the node at hand bring in one slot.
  struct Tally {
    uint32_t round = 0;     // The other fields hold only if this equals round_.
    uint32_t content = 0;   // This is an index into contents_.
    uint32_t agreeing = 0;  // So many edges brought the same value. It is kDiffer if one brought another.
    InputId first_input;    // This is valid if a phi takes the slot's values.
  };
  struct Brought {
    SlotId slot;
    uint32_t rank;  // This is the edge's place among the incoming ones.
    Id value;
  };

  // Lists the added nodes and the blocks that have slots. No processor predicts which those are, so each node
  // is written down, and only these are counted.
  std::span<const NodeId> NodesWithWork() const {
    NodeId* const nodes = context_.arena.Allocate<NodeId>(plan_.node_count());
    size_t count = 0;
    for (const NodeId node : plan_.nodes()) {
      const bool is_original = plan_.IsOriginal(node);
      const BlockId block(Choose(is_original, plan_[node].block, 0));
      nodes[count] = node;
      count += !is_original | !slots_.Of(block).empty();
    }
    return {nodes, count};
  }

  std::span<SlotValue> ContentsOf(NodeId node) {
    return {contents_.data() + ranges_[node].first, ranges_[node].count};
  }

  // ---- Edges

  Id SelectorConstant(EdgeId edge) {
    const uint32_t selector = plan_[edge].selector;
    const NodeId guard = boolean_guards_[plan_.Target(edge)];
    return guard.valid()
               ? globals_.BoolConstant(plan_[guard].low <= selector && selector <= plan_[guard].high)
               : globals_.UintConstant(selector);
  }

  // Visits what an edge into an added node brings, the selector first. `visit` may add to contents_.
  template <typename Visit>
  void ForEachSlotValue(EdgeId edge, Visit&& visit) {
    if (plan_[edge].selector != kNone) visit(SlotValue{kSelectorSlot, SelectorConstant(edge)});
    if (plan_.Destination(edge).valid()) return ForEachPhiInput(edge, visit);
    const NodeId source = plan_.Source(edge);
    for (auto [next, left] = ranges_[source]; left != 0; ++next, --left) {
      SlotValue content = contents_[next];
      const bool matters =
          content.slot == kSelectorSlot
              ? plan_.PassesSelectorOn(edge)
              : !plan_.IsGuard(source) || content.Narrow(plan_[source], edge == plan_.FirstEdge(source));
      if (matters) visit(content);
    }
  }

  // Visits what an edge of the input gives to the phis of its destination.
  template <typename Visit>
  void ForEachPhiInput(EdgeId edge, Visit&& visit) {
    const uint32_t selector = plan_[edge].selector;
    const uint32_t low = selector == kNone ? 0 : selector;
    const uint32_t rank = plan_.ArrivalRank(edge);
    for (const auto [slot, phi] : slots_.Of(plan_.Destination(edge)))
      visit(SlotValue{slot, Canonical(phis_[phis_[phi].first_arrival + rank]), low, selector});
  }

  // ---- Added nodes

  void MergeEdges(NodeId node) {
    const std::span incoming = plan_.Incoming(node);
    const uint32_t first = contents_.size();
    if (incoming.size() == 1) {
      ForEachSlotValue(incoming.front(), [&](const SlotValue& content) { contents_.push_back(content); });
    } else {
      TallyEdges(node);
      AddPhis(node, std::span(contents_).subspan(first));
    }
    ranges_[node] = {first, static_cast<uint32_t>(contents_.size() - first)};
    if (!plan_.IsGuard(node)) return;
    SPVS_ASSERT(contents_[first].slot == kSelectorSlot, "every edge into a guard brings the selector");
    guard_operands_[node] = contents_[first].value;
  }

  // Appends to contents_ an entry for each slot that any edge brings.
  void TallyEdges(NodeId node) {
    const std::span incoming = plan_.Incoming(node);
    const bool is_header = plan_.IsLoopHeader(node);
    ++round_;
    brought_.clear();
    for (uint32_t rank = 0; rank < incoming.size() - is_header; ++rank) {
      ForEachSlotValue(incoming[rank], [&](const SlotValue& content) {
        Count(content);
        brought_.push_back({content.slot, rank, content.value});
      });
    }
    if (!is_header) return;
    // The back edge's values are not known yet, but its slots are.
    const auto expect = [&](const SlotValue& content) { Count(content).agreeing = kDiffer; };
    if (plan_[node].needs_selector) expect({kSelectorSlot});
    for (const EdgeId edge : restarts_[node]) ForEachPhiInput(edge, expect);
  }

  Tally& Count(const SlotValue& content) {
    Tally& tally = tallies_[content.slot];
    if (tally.round != round_) {
      contents_.push_back(content);
      return tally = {.round = round_, .content = static_cast<uint32_t>(contents_.size() - 1), .agreeing = 1};
    }
    SlotValue& merged = contents_[tally.content];
    merged.low = std::min(merged.low, content.low);
    merged.high = std::max(merged.high, content.high);
    tally.agreeing =
        content.value == merged.value && tally.agreeing != kDiffer ? tally.agreeing + 1 : kDiffer;
    return tally;
  }

  void AddPhis(NodeId node, std::span<SlotValue> contents) {
    const uint32_t edge_count = plan_.Incoming(node).size();
    for (SlotValue& content : contents) {
      Tally& tally = tallies_[content.slot];
      if (tally.agreeing == edge_count ||
          (tally.agreeing != kDiffer && context_.IsAvailableAt(content.value, node))) {
        continue;
      }
      Id type = slots_.types[content.slot];
      if (content.slot == kSelectorSlot)
        type = boolean_guards_[node].valid() ? globals_.Bool() : globals_.Uint();
      const Phi& phi = phis_[phis_.AddNew(Phi::Origin::kForwarding, type, node, edge_count)];
      tally.first_input = phi.first_input;
      content.value = phi.result;
    }
    for (const auto [slot, rank, value] : brought_) {
      if (tallies_[slot].first_input.valid()) phis_[tallies_[slot].first_input + rank] = value;
    }
  }

  void CloseLoop(NodeId header) {
    ++round_;
    for (const SlotValue& content : ContentsOf(header)) {
      const NewValue* made = context_.values.Find(content.value);
      if (made && made->node == header)
        tallies_[content.slot] = {.round = round_, .first_input = phis_[made->phi].first_input};
    }
    const uint32_t last = plan_.Incoming(header).size() - 1;
    ForEachSlotValue(plan_.BackEdgeOf(header), [&](const SlotValue& content) { Feed(content, last); });
  }

  // Hands a value to the phi, if any, that waits for its slot in this round.
  void Feed(const SlotValue& content, uint32_t rank) {
    const Tally& tally = tallies_[content.slot];
    if (tally.round == round_) phis_[tally.first_input + rank] = content.value;
  }

  // ---- Original blocks

  // Gives a block's phis an input for each incoming edge.
  void Deliver(NodeId node) {
    const std::span phi_slots = slots_.Of(plan_.BlockOf(node));
    const std::span incoming = plan_.Incoming(node);
    ++round_;
    for (const auto [slot, phi] : phi_slots) {
      phis_[phi].first_input = phis_.AddInputs(incoming.size());
      tallies_[slot] = {.round = round_, .first_input = phis_[phi].first_input};
    }
    for (uint32_t rank = 0; rank < incoming.size(); ++rank) {
      const EdgeId edge = incoming[rank];
      if (plan_.Destination(edge).valid()) {
        for (const PhiSlot& each : phi_slots) {
          const Phi& phi = phis_[each.phi];
          phis_[phi.first_input + rank] = phis_[phi.first_arrival + plan_.ArrivalRank(edge)];
        }
      } else {
        for (const SlotValue& content : ContentsOf(plan_.Source(edge))) Feed(content, rank);
      }
    }
    if (incoming.size() != 1) return;
    for (const PhiSlot& each : phi_slots) NoteCopy(each.phi);
  }

  // A guarded block's phi is a copy of its only input. If the block passes it on unchanged, the guard's merge
  // needs no phi for it. With many live values that is true of most.
  void NoteCopy(PhiId id) {
    const Phi& phi = phis_[id];
    const Id input = phis_[phi.first_input];
    if (phi.origin == Phi::Origin::kRepair) {
      if (!phi.pinned) phis_.Replace(id, input);
      return;
    }
    if (copy_of_.empty()) copy_of_ = {context_.arena, context_.source.local_count()};
    copy_of_[context_.source.LocalOf(phi.result)] = input;
  }

  // Returns the same id for values that are known to be copies of each other.
  Id Canonical(Id value) const {
    if (context_.values.IsNew(value)) return context_.values.Resolve(value);
    const LocalId local = context_.source.LocalOf(value);
    const bool is_copy = local.value < copy_of_.size() && copy_of_[local] != 0 &&
                         context_.module.OpOf(value) == spv::Op::OpPhi;
    return is_copy ? copy_of_[local] : value;
  }

  const Context& context_;
  const PlanIndex plan_;
  Globals& globals_;
  const SlotAssignment& slots_;
  const BooleanGuards& boolean_guards_;
  PhiTable& phis_;
  GuardOperands guard_operands_;

  // Each added node has a range of contents_.
  Vector<SlotValue> contents_;
  Table<NodeId, SlotAssignment::Range> ranges_;
  Buckets<NodeId, EdgeId> restarts_;  // For each loop header, these edges of the input go round it.
  Table<LocalId, Id> copy_of_;

  // These describe the node at hand. A new round empties all tallies at once.
  Table<SlotId, Tally> tallies_;
  uint32_t round_ = 0;
  Vector<Brought> brought_;
};

}  // namespace

GuardOperands ForwardValues(const Context& context, const SlotAssignment& slots,
                            const BooleanGuards& boolean_guards, PhiTable& phis) {
  return Forwarder(context, slots, boolean_guards, phis).Run();
}

}  // namespace spvs::rewrite
