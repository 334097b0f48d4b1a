// One function as the checker sees it. Blocks are numbered in the order of the module, from 0.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "base/message.h"
#include "check/digraph.h"
#include "spirv/module.h"

namespace spvs::check {

using spirv::Id;
using spirv::Instruction;
using spv::Op;

static_assert(kNone == spirv::kNoBlock);

// The function must have a body.
class Cfg {
 public:
  Cfg(const spirv::Module& module, const spirv::Function& function);

  const spirv::Module& module() const { return module_; }
  const spirv::Function& function() const { return function_; }
  uint32_t size() const { return function_.block_count; }
  const spirv::Block& operator[](uint32_t block) const { return module_.blocks(function_)[block]; }

  // Both list each neighbour once.
  const Digraph& successors() const { return successors_; }
  const Digraph& predecessors() const { return predecessors_; }
  const Dominators& dominators() const { return dominators_; }

  // Everything between the label and the terminator.
  spirv::InstructionRange Body(uint32_t block) const {
    const uint32_t begin = (*this)[block].begin;
    return module_.Between(begin + module_.At(begin).size(), (*this)[block].terminator);
  }
  Instruction Terminator(uint32_t block) const { return module_.At((*this)[block].terminator); }
  // OpSelectionMerge, OpLoopMerge, or OpNop if the block is no header.
  Op MergeOp(uint32_t block) const {
    return (*this)[block].merge != 0 ? module_.At((*this)[block].merge).op() : Op::OpNop;
  }
  // What a header declares; kNone if that is no block of this function.
  uint32_t MergeBlock(uint32_t header) const { return BlockOf(module_.At((*this)[header].merge)[1]); }
  uint32_t ContinueTarget(uint32_t header) const { return BlockOf(module_.At((*this)[header].merge)[2]); }

  uint32_t BlockOf(Id label) const { return module_.BlockOf(function_, label); }
  // kNone for an id that no block of this function defines.
  uint32_t BlockDefining(Id id) const {
    const uint32_t block = module_.DefinitionOf(id).block - function_.first_block;
    return block < size() ? block : kNone;
  }

  std::string Describe(Id id) const { return module_.Describe(id); }
  std::string Name(uint32_t block) const { return Describe((*this)[block].label); }
  template <typename... Parts>
  Error Violation(uint32_t block, const Parts&... rule) const {
    return MakeError(ErrorCode::kCheckFailed, "function ", Describe(function_.id), ", block ", Name(block),
                     ": ", rule...);
  }

 private:
  const spirv::Module& module_;
  const spirv::Function& function_;
  Digraph successors_;
  Digraph predecessors_;
  Dominators dominators_;
};

// The instruction that defines `id`, which must be defined.
inline Instruction Defining(const spirv::Module& module, Id id) {
  return module.At(module.DefinitionOf(id).offset);
}

inline bool Defines(const spirv::Module& module, Id id) { return module.DefinitionOf(id).offset != 0; }

inline bool IsDecoration(Op op) {
  return op == Op::OpDecorate || op == Op::OpDecorateId || op == Op::OpDecorateString;
}

// Typed or untyped.
bool IsVariable(Op op);

struct SwitchCase {
  uint64_t literal;
  uint32_t target;
};

// The cases of the OpSwitch that ends `block`, in its order and without the default.
std::vector<SwitchCase> CasesOf(const Cfg& cfg, uint32_t block);

inline uint32_t DefaultOf(const Cfg& cfg, uint32_t block) { return cfg.module().targets(cfg[block]).front(); }

}  // namespace spvs::check
