// The function of the input that is being rewritten.
#pragma once

#include <span>

#include "base/ancestor_tree.h"
#include "base/choose.h"
#include "base/index.h"
#include "spirv/module.h"

namespace spvs::rewrite {

using spirv::Id;

// Numbers the values that the function defines, for side tables. The numbering has gaps.
using LocalId = Index<struct LocalTag>;

class SourceFunction {
 public:
  SourceFunction(const spirv::Module& module, const spirv::Function& function)
      : module_(module),
        function_(function),
        first_block_(function.first_block),
        blocks_(module.blocks(function)) {}

  const spirv::Function& function() const { return function_; }
  uint32_t word_count() const { return function_.end - function_.begin; }
  uint32_t block_count() const { return blocks_.size(); }
  IndexRange<BlockId> blocks() const { return Indices<BlockId>(block_count()); }
  const spirv::Block& operator[](BlockId block) const {
    SPVS_ASSERT(block.value < block_count());
    return blocks_[block.value];
  }

  // Returns the offset behind the block's terminator.
  uint32_t EndOf(BlockId block) const {
    return (*this)[block].terminator + module_.At((*this)[block].terminator).size();
  }
  // Line information between two blocks belongs to the second. Returns the offset at which that starts.
  uint32_t StartOf(BlockId block) const { return block == kEntry ? (*this)[block].begin : EndOf(block - 1); }

  // Each of these returns an invalid id if the function has no such block.
  BlockId BlockLabelled(Id label) const {
    const BlockId block = BlockDefining(label);
    return block.valid() && (*this)[block].label == label ? block : BlockId();
  }
  BlockId BlockDefining(Id value) const {
    const uint32_t block = module_.DefinitionOf(value).block - first_block_;
    return BlockId(Choose(block < block_count(), block, kNone));
  }

  // The result is below local_count() exactly if the function defines `value`.
  LocalId LocalOf(Id value) const {
    return LocalId((module_.DefinitionOf(value).offset - function_.begin) / kShortestDefinition);
  }
  uint32_t local_count() const { return word_count() / kShortestDefinition + 1; }

  AncestorTree<BlockId> FindDominators(Arena& arena) const;

  static constexpr BlockId kEntry{0};

 private:
  static constexpr uint32_t kShortestDefinition = 3;  // A value's definition has at least so many words.

  const spirv::Module& module_;
  const spirv::Function& function_;
  uint32_t first_block_;
  std::span<const spirv::Block> blocks_;
};

inline bool IsVariable(spv::Op op) {
  return op == spv::Op::OpVariable || op == spv::Op::OpUntypedVariableKHR;
}

// The module must define `id`.
inline spirv::Instruction DefinitionOf(const spirv::Module& module, Id id) {
  SPVS_ASSERT(module.DefinitionOf(id).offset != 0);
  return module.At(module.DefinitionOf(id).offset);
}

}  // namespace spvs::rewrite
