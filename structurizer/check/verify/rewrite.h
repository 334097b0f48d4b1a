// A function before and after rewriting. Ids tie the two together: whatever the input defines is original,
// and everything else in the output is added.
#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>

#include "check/cfg.h"
#include "spirv/effects.h"

namespace spvs::check {

// Finds the inputs of a function's phis in constant time, however many they have.
class PhiInputs {
 public:
  explicit PhiInputs(const Cfg& cfg);

  // What `value` was called before control came from `from` to `to`: the input of a phi of `to`, or else
  // `value` itself. 0 if the phi lacks that input.
  Id Across(Id value, uint32_t from, uint32_t to) const;

 private:
  const Cfg& cfg_;
  std::unordered_map<uint64_t, Id> of_long_phis_;
};

struct Rewrite {
  Rewrite(const Cfg& input, const Cfg& output)
      : before(input), after(output), phis_before(input), phis_after(output) {}

  bool IsAdded(Id id) const { return !Defines(before.module(), id); }
  bool IsAddedBlock(uint32_t after_block) const { return IsAdded(after[after_block].label); }
  bool IsAddedVariable(Id id) const {
    return IsAdded(id) && after.module().OpOf(id) == Op::OpVariable && after.BlockDefining(id) == 0;
  }
  // The rewriter may compute an original phi in another place or another way, so such an id proves nothing.
  bool IsRewritable(Id id) const { return IsAdded(id) || before.module().OpOf(id) == Op::OpPhi; }

  // Each gives the block with the same label on the other side, or kNone.
  uint32_t BlockAfter(uint32_t before_block) const { return after.BlockOf(before[before_block].label); }
  uint32_t BlockBefore(uint32_t after_block) const { return before.BlockOf(after[after_block].label); }

  const Cfg& before;
  const Cfg& after;
  const PhiInputs phis_before;
  const PhiInputs phis_after;
};

inline bool IsDeadEnd(const Cfg& cfg, uint32_t block) { return spirv::IsDeadEnd(cfg.module(), cfg[block]); }

inline bool IsWidthConversion(Op op) {
  return op == Op::OpUConvert || op == Op::OpSConvert || op == Op::OpFConvert;
}

// If `a` and `b` differ at most in their results and id operands, calls visit(a's id, b's id) for each
// operand and returns true. `module` is that of `a`.
template <typename Visit>
bool MatchOperands(const spirv::Module& module, Instruction a, Instruction b, Visit&& visit) {
  const spirv::OpcodeInfo info = spirv::InfoOf(a.op());
  if (a[0] != b[0] || (info.has_type() && a[1] != b[1])) return false;
  bool same = true;
  uint32_t next = info.first_operand();
  module.ForEachIdOperand(a, [&](uint32_t word) {
    same = same && std::equal(a.begin() + next, a.begin() + word, b.begin() + next);
    if (same) visit(a[word], b[word]);
    next = word + 1;
  });
  return same && std::equal(a.begin() + next, a.end(), b.begin() + next);
}

}  // namespace spvs::check
