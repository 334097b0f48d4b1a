// The changes to a function's instructions, other than to its phis and branches. They may name new values
// that are replaced later, so the writer resolves their ids.
#pragma once

#include <span>

#include "base/buckets.h"
#include "rewrite/context.h"

namespace spvs::rewrite {

// Names an added instruction by the offset of its first word.
using InstructionId = Index<struct InstructionTag>;

// Replaces one word of the input.
struct Patch {
  uint32_t offset;
  uint32_t word;
  bool is_id = true;
};

struct Edits {
  explicit Edits(const Context& context)
      : patches(context.arena),
        words(context.arena),
        variables(context.arena),
        prologues(context.arena, context.plan.node_count(), 0),
        epilogues(context.arena, context.plan.node_count(), 0) {}

  InstructionId Add(spv::Op op, spirv::WordList operands) {
    const InstructionId added(words.size());
    words.push_back(spirv::FirstWord(op, 1 + operands.size()));
    words.Append(operands);
    return added;
  }
  InstructionId AddCopyOf(spirv::Instruction instruction) {
    const InstructionId added(words.size());
    words.Append({instruction.begin(), instruction.end()});
    return added;
  }
  uint32_t& Word(InstructionId instruction, uint32_t index) { return words[instruction.value + index]; }
  spirv::Instruction operator[](InstructionId instruction) const {
    return spirv::Instruction(&words[instruction.value]);
  }

  Vector<Patch> patches;  // These are sorted by offset.
  Vector<uint32_t> words;
  Vector<InstructionId> variables;
  Buckets<NodeId, InstructionId> prologues;  // These follow a node's phis,
  Buckets<NodeId, InstructionId> epilogues;  // and these precede its branch.
};

}  // namespace spvs::rewrite
