// Questions that tests ask of a structured module.
#pragma once

#include <map>
#include <vector>

#include "check/constructs.h"
#include "gpu/device.h"
#include "support/module_edits.h"

namespace spvs::test {

using spirv::Id;
using spv::Op;

class Outline {
 public:
  explicit Outline(Words words);
  Outline(const Outline&) = delete;

  const Words& words() const { return words_; }
  const spirv::Module& module() const { return module_; }
  bool Has(Id id) const { return check::Defines(module_, id); }
  Words Defining(Id id) const;
  std::vector<Words> All(Op op) const;
  size_t Count(Op op) const { return All(op).size(); }

  // The label of the block that defines `id`, or that holds the module's only `op`.
  Id BlockOf(Id id) const { return module_.blocks()[module_.DefinitionOf(id).block].label; }
  Id BlockOf(Op op) const;
  // The operands of a block's merge instruction; empty if it has none.
  Words MergeOperands(Id label) const;
  Words FunctionWords(Id function) const;

  // The headers of the constructs that decide whether a block runs, innermost first. These need the function
  // to be structured.
  std::vector<Id> HeadersAround(Id label) const;
  // The operands of the merge instruction of the innermost loop that holds a block.
  Words LoopAround(Id label) const;

  // The OpLine in force at each instruction with a result inside a block; empty where there is none.
  std::map<Id, Words> Lines() const;

 private:
  Words words_;
  spirv::Module module_;
};

inline constexpr uint32_t kInvocations = 64;

// Runs one workgroup of a compute shader on a buffer of 0, 1, 2..., and returns the buffer.
Words RunOnCountingWords(const tools::gpu::Device& device, const Words& module);

uint32_t SubgroupSize(const tools::gpu::Device& device);

}  // namespace spvs::test
