// Which values of one function are computed from which.
#pragma once

#include "base/buckets.h"
#include "spirv/module.h"

namespace spvs::rewrite {

using ValueId = Index<struct ValueTag>;  // A result of the function, or a variable that it uses.

// A variable that only one invocation sees counts as a value too: each store flows into it, and it flows into
// each load. That keeps the answers the same for code that has not been put in SSA form.
class DataFlow {
 public:
  struct Flow {
    enum class Kind : uint8_t { kOperand, kStore, kLoad };

    ValueId from;
    ValueId to;  // This is invalid if the instruction has no result.
    spirv::Instruction instruction;
    BlockId block;  // The block that needs `from`. For a phi, that is the predecessor.
    Kind kind;
  };

  // Only the blocks for which `is_reachable` holds take part.
  DataFlow(const spirv::Module& module, const spirv::Function& function,
           const Table<BlockId, bool>& is_reachable, Arena& arena);

  uint32_t size() const { return ids_.size(); }
  // Returns an invalid index for a constant, or anything else that is no value here.
  ValueId Find(spirv::Id id) const;
  auto FlowsFrom(ValueId value) const { return from_[value]; }
  auto FlowsTo(ValueId value) const { return to_[value]; }

 private:
  ValueId Add(spirv::Id id);
  ValueId VariableBehind(spirv::Id pointer);
  void AddFlows(spirv::Instruction instruction, BlockId block);
  void Link(const Flow& flow);

  const spirv::Module& module_;
  const spirv::Function& function_;
  HashMap<spirv::Id, ValueId> values_;
  HashMap<spirv::Id, spirv::Id> roots_;  // For each access chain, the pointer that it starts from in the end.
  List<ValueId, spirv::Id> ids_;
  Buckets<ValueId, Flow> from_;
  Buckets<ValueId, Flow> to_;
};

}  // namespace spvs::rewrite
