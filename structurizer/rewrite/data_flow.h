// Which values of one function are computed from which.
#pragma once

#include "base/index.h"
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

  // The blocks whose ranks are at least `begin` and below `end`.
  struct Ranks {
    uint32_t begin, end;
  };

  // The caller ranks the blocks, so that each set of them that it asks about is a range. A variable may be
  // used all over a function, and a question about one loop should not cost that much. Blocks ranked kNone
  // take no part.
  DataFlow(const spirv::Module& module, const spirv::Function& function,
           const Table<BlockId, uint32_t>& ranks, Arena& arena);

  uint32_t size() const { return values_.size(); }
  // Returns an invalid index for anything that is no value here.
  ValueId Find(spirv::Id id) const;
  std::span<const Flow> FlowsFrom(ValueId value, Ranks where = {0, kNone}) const {
    return Select(by_source_, &Flow::from, value, where);
  }
  std::span<const Flow> FlowsTo(ValueId value, Ranks where = {0, kNone}) const {
    return Select(by_target_, &Flow::to, value, where);
  }

 private:
  ValueId Add(spirv::Id id);
  ValueId VariableBehind(spirv::Id pointer);
  void AddFlows(spirv::Instruction instruction, BlockId block);
  void Link(const Flow& flow);
  auto KeyBy(ValueId Flow::* end) const {
    return [this, end](const Flow& flow) { return std::pair(flow.*end, ranks_[flow.block]); };
  }
  std::span<const Flow> Select(std::span<const Flow> sorted, ValueId Flow::* end, ValueId value,
                               Ranks where) const;

  const spirv::Module& module_;
  const spirv::Function& function_;
  const Table<BlockId, uint32_t>& ranks_;
  HashMap<spirv::Id, ValueId> values_;
  HashMap<spirv::Id, spirv::Id> roots_;  // For each access chain, the pointer that it starts from in the end.
  Vector<Flow> by_source_;
  Vector<Flow> by_target_;
};

}  // namespace spvs::rewrite
