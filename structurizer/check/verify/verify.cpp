// Translation validation. The output is right if
//   1. each reachable block holds its original instructions in order, and beside them only harmless ones
//   (here);
//   2. each original edge still leads to its target (routes.cpp);
//   3. each operand has the value of the operand that it replaced (operands.cpp).

#include <algorithm>
#include <vector>

#include "base/assert.h"
#include "check/ssa.h"
#include "check/verify/declarations.h"
#include "check/verify/merges.h"
#include "check/verify/operands.h"
#include "check/verify/rewrite.h"
#include "check/verify/routes.h"
#include "check/verify/selectors.h"
#include "spv_structurize/check.h"

namespace spvs {

namespace check {
namespace {

using spirv::Module;

class FunctionVerifier {
 public:
  FunctionVerifier(const Rewrite& rewrite, const Decorations& decorations)
      : rewrite_(rewrite),
        before_(rewrite.before),
        after_(rewrite.after),
        routes_(rewrite),
        repeats_(rewrite),
        prover_(rewrite, decorations, routes_, repeats_) {}

  Status Run() {
    for (uint32_t block = 0; block < after_.size(); ++block) {
      if (!rewrite_.IsAddedBlock(block)) continue;
      ListEffects(after_, block, actual_);
      if (!actual_.empty()) return Unexpected(block, actual_.front());
    }
    for (uint32_t block = 0; block < before_.size(); ++block) {
      if (!before_.dominators().Reachable(block)) continue;
      // A dead end may be gone, once each edge into it has one of its own.
      Status status = rewrite_.BlockAfter(block) != kNone ? MatchBlock(block) : Status();
      if (status) status = MatchRoutes(block);
      if (!status) return status;
    }
    return prover_.Finish();
  }

 private:
  Status MatchBlock(uint32_t old_block) {
    Status status = MatchDefinitions(old_block);
    if (status) status = MatchEffects(old_block);
    return status ? MatchTerminator(old_block) : status;
  }

  Error Unexpected(uint32_t block, Instruction instruction) const {
    return after_.Violation(block, "it runs an ", spirv::OpcodeName(instruction.op()),
                            " that the input does not run at that point");
  }

  // Source-level debug information may be dropped or restated.
  bool IsMovedDebugInfo(const Module& module, Instruction instruction) const {
    if (!spirv::IsExtInst(instruction.op()) || !module.IsSourceDebugInfo(instruction)) return false;
    const uint32_t old_block = before_.BlockDefining(instruction[2]),
                   new_block = after_.BlockDefining(instruction[2]);
    return old_block == kNone || new_block == kNone || rewrite_.BlockAfter(old_block) != new_block;
  }

  bool IsHarmlessAddition(Instruction instruction) {
    const Op op = instruction.op();
    if (op == Op::OpStore) return rewrite_.IsAddedVariable(instruction[1]);
    if (instruction.result() == 0 || !rewrite_.IsRewritable(instruction.result())) return false;
    return IsSelectorOp(op) || IsWidthConversion(op) || repeats_.IsHarmless(instruction) ||
           (op == Op::OpLoad && rewrite_.IsAddedVariable(instruction[3]));
  }

  // The instructions of a block that must be the same on both sides.
  void ListEffects(const Cfg& cfg, uint32_t block, std::vector<Instruction>& effects) {
    effects.clear();
    for (const Instruction instruction : cfg.Body(block)) {
      const Op op = instruction.op();
      const bool is_ignored = op == Op::OpPhi || IsVariable(op) || op == Op::OpSelectionMerge ||
                              op == Op::OpLoopMerge || op == Op::OpLine || op == Op::OpNoLine ||
                              op == Op::OpNop || IsMovedDebugInfo(cfg.module(), instruction);
      if (!is_ignored && !(&cfg == &after_ && IsHarmlessAddition(instruction)))
        effects.push_back(instruction);
    }
  }

  // Variables and phis, which may have moved to another block.
  Status MatchDefinitions(uint32_t block) {
    for (const Instruction instruction : before_.Body(block)) {
      const Id id = instruction.result();
      if (instruction.op() == Op::OpPhi) prover_.RequirePhi(id);
      if (IsVariable(instruction.op()) && (after_.BlockDefining(id) == kNone ||
                                           !std::ranges::equal(instruction, Defining(after_.module(), id)))) {
        return before_.Violation(block, "variable ", before_.module().Describe(id),
                                 " is missing or has changed");
      }
    }
    return {};
  }

  Status MatchEffects(uint32_t old_block) {
    const uint32_t block = rewrite_.BlockAfter(old_block);
    ListEffects(before_, old_block, expected_);
    ListEffects(after_, block, actual_);
    for (size_t index = 0; index < actual_.size(); ++index) {
      if (index == expected_.size() || !Match(actual_[index], expected_[index], block)) {
        return Unexpected(block, actual_[index]);
      }
    }
    if (actual_.size() == expected_.size()) return {};
    return after_.Violation(block, "it has lost an ", spirv::OpcodeName(expected_[actual_.size()].op()));
  }

  bool Match(Instruction actual, Instruction expected, uint32_t block) {
    const uint32_t offset = after_.module().OffsetOf(actual);
    const auto require = [&](Id operand, Id original) { prover_.Require(operand, original, block, offset); };
    if (actual.result() != expected.result()) return false;
    if (prover_.RequireWidenedEarly(actual, expected, block)) return true;
    if (!MatchOperands(after_.module(), actual, expected, require)) return false;
    // A word that the grammar does not explain may be a use of any phi that is in scope.
    for (uint32_t word = before_.module().ForEachIdOperand(expected, [](uint32_t) {}); word < expected.size();
         ++word) {
      const uint32_t home = before_.BlockDefining(expected[word]);
      if (home != kNone && before_.dominators().Dominates(home, rewrite_.BlockBefore(block))) {
        require(expected[word], expected[word]);
      }
    }
    return true;
  }

  Status MatchTerminator(uint32_t old_block) {
    const uint32_t block = rewrite_.BlockAfter(old_block);
    const Instruction expected = before_.Terminator(old_block), actual = after_.Terminator(block);
    if (before_.successors()[old_block].empty()) {
      return Match(actual, expected, block) ? Status() : Unexpected(block, actual);
    }
    if (expected.op() == Op::OpSwitch && actual.op() == Op::OpSwitch) {
      prover_.Require(actual[1], expected[1], block, after_[block].terminator);
    }
    return {};
  }

  Status MatchRoutes(uint32_t old_block) {
    if (Status status = routes_.TraceInto(old_block); !status) return status;
    for (const auto [block, id] : routes_.assumptions()) {
      const Id condition = before_.Terminator(rewrite_.BlockBefore(block))[1];
      prover_.Require(id, condition, block, after_[block].terminator);
    }
    return {};
  }

  const Rewrite& rewrite_;
  const Cfg& before_;
  const Cfg& after_;
  Routes routes_;
  RepeatJudge repeats_;
  OperandProver prover_;
  std::vector<Instruction> expected_, actual_;  // The effects of the block at hand.
};

Status VerifyFunction(const Cfg& before, const Cfg& after, const Decorations& decorations) {
  if (Status status = CheckEdges(after); !status) return status;
  if (Status status = CheckDominance(after); !status) return status;
  const Rewrite rewrite(before, after);
  for (uint32_t block = 0; block < before.size(); ++block) {
    const bool must_stay = before.dominators().Reachable(block) && (block == 0 || !IsDeadEnd(before, block));
    if (must_stay && rewrite.BlockAfter(block) == kNone) {
      return before.Violation(block, "it is reachable but missing from the output");
    }
  }
  if (rewrite.BlockAfter(0) != 0 && !rewrite.IsAddedBlock(0))
    return after.Violation(0, "it has become the first");
  if (Status status = FunctionVerifier(rewrite, decorations).Run(); !status) return status;
  return VerifyRightMergesStayed(before, after);
}

std::span<const uint32_t> WordsOf(const Module& module, const spirv::Function& function) {
  return module.words().subspan(function.begin, function.end - function.begin);
}

Status VerifyModule(const Module& input, const Module& output) {
  if (Status status = VerifyDeclarations(input, output); !status) return status;
  const Decorations decorations(output);
  // Equal declarations mean the same functions in the same order, with a body on both sides or on neither.
  SPVS_ASSERT(input.functions().size() == output.functions().size());
  for (size_t index = 0; index < input.functions().size(); ++index) {
    const spirv::Function &before = input.functions()[index], &after = output.functions()[index];
    if (before.block_count == 0 || std::ranges::equal(WordsOf(input, before), WordsOf(output, after)))
      continue;
    if (Status status = VerifyFunction(Cfg(input, before), Cfg(output, after), decorations); !status)
      return status;
  }
  return {};
}

}  // namespace
}  // namespace check

Status Verify(View<uint32_t> input, View<uint32_t> output) {
  spirv::Module before, after;
  Status status = before.Read(input);
  if (status) status = after.Read(output);
  return status ? check::VerifyModule(before, after) : status;
}

}  // namespace spvs
