// All phis of the function, those of the input and those that the passes add.
#pragma once

#include <algorithm>
#include <span>

#include "base/buckets.h"
#include "rewrite/context.h"

namespace spvs::rewrite {

// The place of one input of one phi.
using InputId = Index<struct InputTag>;

// As a phi's input, this says that nothing reads the phi after that edge.
constexpr Id kAnyValue = 0;

struct Phi {
  enum class Origin : uint8_t {
    kInput,
    kRepair,      // It stands for a definition that lost dominance.
    kForwarding,  // It lies in an added node, and passes a slot's value on.
  };

  Id result;
  Id type;
  NodeId node;
  // A phi of an original block starts with an input for each arrival. Where added nodes lead to the block,
  // ForwardValues gives it a second list, with an input for each incoming edge. See plan_index.h.
  InputId first_arrival;
  InputId first_input;
  Origin origin;
  bool pinned = false;  // It has decorations or line information, so its id stays its own.
  bool dropped = false;
  Id variable = 0;  // If this is set, the phi is written as a load from it.

  bool is_written_as_phi() const { return !dropped && variable == 0; }
};

class PhiTable {
 public:
  // The input's phis take `source_words`, which sizes the table so that few large functions outgrow it.
  PhiTable(const Context& context, size_t source_words)
      : values_(&context.values),
        phis_(context.arena, 2 * context.plan.node_count() + source_words / kUsualPhiWords),
        inputs_(context.arena, 4 * context.plan.edge_count() + source_words / 2 + kInputsAtOnce),
        phis_in_(context.arena, context.plan.node_count(),
                 2 * context.plan.node_count() + source_words / kUsualPhiWords) {}

  uint32_t size() const { return phis_.size(); }
  IndexRange<PhiId> ids() const { return phis_.ids(); }
  IndexRange<PhiId> original_ids() const { return Indices<PhiId>(original_count_); }
  IndexRange<PhiId> added_ids() const { return {PhiId(original_count_), PhiId(size())}; }
  Buckets<NodeId, PhiId>::Iterator In(NodeId node) const { return phis_in_[node]; }
  PhiId LastIn(NodeId node) const { return phis_in_.LastOf(node); }

  // Adding a phi moves the others, so a reference does not last.
  Phi& operator[](PhiId phi) { return phis_[phi]; }
  const Phi& operator[](PhiId phi) const { return phis_[phi]; }
  Id& operator[](InputId input) { return inputs_[input.value]; }
  Id operator[](InputId input) const { return inputs_[input.value]; }
  std::span<const Id> Inputs(InputId first, size_t count) const {
    SPVS_ASSERT(first.value + count <= input_count_);
    return {inputs_.begin() + first.value, count};
  }
  std::span<Id> Inputs(InputId first, size_t count) {
    SPVS_ASSERT(first.value + count <= input_count_);
    return {inputs_.begin() + first.value, count};
  }

  // The inputs start out as kAnyValue.
  InputId AddInputs(uint32_t count) {
    if (inputs_.size() - input_count_ < count) [[unlikely]] {
      const uint32_t more = std::max(count, kInputsAtOnce);
      std::uninitialized_fill_n(inputs_.Extend(more), more, kAnyValue);
    }
    input_count_ += count;
    return InputId(input_count_ - count);
  }
  PhiId AddOriginal(Id type, Id result, NodeId node, uint32_t input_count) {
    SPVS_ASSERT(original_count_ == size(), "the input's phis come first");
    ++original_count_;
    return Add(Phi::Origin::kInput, type, result, node, input_count);
  }
  PhiId AddNew(Phi::Origin origin, Id type, NodeId node, uint32_t input_count) {
    return Add(origin, type, values_->Add(node, PhiId(size())), node, input_count);
  }
  // Drops an added phi. Its uses get `value` instead.
  void Replace(PhiId phi, Id value) {
    SPVS_ASSERT(value != kAnyValue && !phis_[phi].pinned);
    values_->Replace(phis_[phi].result, value);
    phis_[phi].dropped = true;
  }

 private:
  static constexpr uint32_t kUsualPhiWords = 7;
  // Most phis have two or three inputs, which are too few to be worth a call that clears them.
  static constexpr uint32_t kInputsAtOnce = 128;

  PhiId Add(Phi::Origin origin, Id type, Id result, NodeId node, uint32_t input_count) {
    const InputId first = AddInputs(input_count);
    const PhiId phi = phis_.Add({result, type, node, first, first, origin});
    phis_in_.Add(node, phi);
    return phi;
  }

  NewValues* values_;
  List<PhiId, Phi> phis_;
  uint32_t original_count_ = 0;
  Vector<Id> inputs_;
  uint32_t input_count_ = 0;  // So many of inputs_ have been handed out.
  Buckets<NodeId, PhiId> phis_in_;
};

// Lists the phis of the blocks that the plan keeps. Fails if one does not say which value an edge brings.
Result<PhiTable> ReadPhis(const Context& context);

}  // namespace spvs::rewrite
