#include "check/verify/repeats.h"

#include <unordered_set>
#include <vector>

namespace spvs::check {

namespace {

// Nothing that a phi can hold has a reason to be loaded from writable memory again.
bool MayBeLoadedAgain(const spirv::Module& module, Id type) {
  const Op op = module.OpOf(type);
  if (op != Op::OpTypeInt && op != Op::OpTypeFloat) return op != Op::OpTypeBool;
  return Defining(module, type)[2] < 32;
}

}  // namespace

bool RepeatJudge::IsHarmless(Instruction added) {
  if (added.op() == Op::OpFunctionCall) return effects_before_.IsPureCall(added);
  if (added.op() != Op::OpLoad) return spirv::DerivesReference(added.op());
  return effects_after_.ReadsConstantMemory(added) ||
         (!effects_after_.IsVolatile(added) && MayBeLoadedAgain(rewrite_.after.module(), added[1]));
}

bool RepeatJudge::GivesSameResult(Instruction original, uint32_t block, uint32_t offset) {
  const Op op = original.op();
  if (op == Op::OpFunctionCall) return effects_before_.IsPureCall(original);
  if (op != Op::OpLoad) return op == Op::OpFConvert || spirv::DerivesReference(op);
  if (effects_before_.ReadsConstantMemory(original)) return true;
  const uint32_t home = rewrite_.before.BlockDefining(original.result());
  return !effects_before_.IsVolatile(original) && home != kNone && !rewrite_.IsAddedBlock(block) &&
         LastWriteBefore(home) < rewrite_.before.module().OffsetOf(original) &&
         offset < FirstWriteAfter(block) && IsPathFreeOfWrites(home, rewrite_.BlockBefore(block));
}

// Walks back through the input from the top of `block`, as far as the end of `home`.
bool RepeatJudge::IsPathFreeOfWrites(uint32_t home, uint32_t block) {
  const auto [answer, is_new] = free_paths_.try_emplace({home, block}, false);
  if (!is_new) return answer->second;
  std::unordered_set<uint32_t> seen{home};
  for (std::vector<uint32_t> work{block}; !work.empty();) {
    const uint32_t later = work.back();
    work.pop_back();
    if (later == 0) return false;
    for (const uint32_t earlier : rewrite_.before.predecessors()[later]) {
      if (!rewrite_.before.dominators().Reachable(earlier) || !seen.insert(earlier).second) continue;
      if (LastWriteBefore(earlier) != 0) return false;
      work.push_back(earlier);
    }
  }
  return answer->second = true;
}

// Returns the offset of the last instruction in a block of the input that may write, or 0.
uint32_t RepeatJudge::LastWriteBefore(uint32_t block) {
  const auto [answer, is_new] = last_writes_.try_emplace(block, 0);
  if (!is_new) return answer->second;
  const spirv::Module& module = rewrite_.before.module();
  for (const Instruction instruction : rewrite_.before.Body(block)) {
    if (!spirv::LeavesMemoryAlone(module, instruction)) answer->second = module.OffsetOf(instruction);
  }
  return answer->second;
}

// Returns the offset of the first original instruction in a block of the output that may write, or kNone. The
// verifier sees to it that the added ones write only added variables.
uint32_t RepeatJudge::FirstWriteAfter(uint32_t block) {
  const auto [answer, is_new] = first_writes_.try_emplace(block, kNone);
  if (!is_new) return answer->second;
  const spirv::Module& module = rewrite_.after.module();
  for (const Instruction instruction : rewrite_.after.Body(block)) {
    const bool is_added = instruction.op() == Op::OpStore
                              ? rewrite_.IsAddedVariable(instruction[1])
                              : instruction.result() != 0 && rewrite_.IsAdded(instruction.result());
    if (!is_added && !spirv::LeavesMemoryAlone(module, instruction))
      return answer->second = module.OffsetOf(instruction);
  }
  return kNone;
}

}  // namespace spvs::check
