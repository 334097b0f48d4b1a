#include "structurizer/rewrite/interpreter.h"

#include <vector>

#include "io/failure.h"
#include "spirv/module.h"

namespace spvs::test {

namespace {

using spirv::Id;
using spirv::Instruction;
using spv::Op;

constexpr size_t kTraceWords = 120;
constexpr int kMaxBlocksRun = 5000;

uint32_t Mix(uint32_t state, uint32_t word) {
  const uint64_t product = (uint64_t{state} << 32 | word) * 0x9E3779B97F4A7C15;
  return ((product ^ product >> 29) * 0xBF58476D1CE4E5B9) >> 32;
}

class Interpreter {
 public:
  Interpreter(const spirv::Module& module, uint32_t seed)
      : module_(module), seed_(seed), values_(module.id_count()) {
    for (const Instruction global : module.globals()) values_[global.result()] = Evaluate(global);
  }

  Words Run() {
    Id from = 0, label = module_.blocks()[0].label;
    for (int count = 0; label != 0 && count < kMaxBlocksRun && trace_.size() < kTraceWords; ++count) {
      const spirv::Block& block = module_.blocks()[module_.DefinitionOf(label).block];
      RunPhis(block, from);
      for (const Instruction instruction : module_.Between(block.phis_end, block.terminator))
        Execute(instruction);
      from = label;
      label = Target(module_.At(block.terminator));
    }
    return trace_;
  }

 private:
  bool IsLocal(Id pointer) const {
    return module_.OpOf(pointer) == Op::OpVariable && module_.DefinitionOf(pointer).block != spirv::kNoBlock;
  }

  void RunPhis(const spirv::Block& block, Id from) {
    std::vector<std::pair<Id, uint32_t>> results;
    for (const Instruction phi : module_.Between(block.begin, block.phis_end)) {
      for (uint32_t word = 3; phi.op() == Op::OpPhi && word < phi.size(); word += 2) {
        if (phi[word + 1] == from) results.emplace_back(phi[2], values_[phi[word]]);
      }
    }
    for (const auto& [id, value] : results) values_[id] = value;
  }

  void Execute(Instruction instruction) {
    if (instruction.op() != Op::OpStore) {
      values_[instruction.result()] = Evaluate(instruction);
    } else if (IsLocal(instruction[1])) {
      values_[instruction[1]] = values_[instruction[2]];
    } else {
      trace_.insert(trace_.end(), {values_[instruction[1]], values_[instruction[2]]});
    }
  }

  uint32_t Evaluate(Instruction instruction) const {
    const auto operand = [&](uint32_t index) { return values_[instruction[3 + index]]; };
    switch (instruction.op()) {
      case Op::OpConstant:
        return instruction[3];
      case Op::OpConstantTrue:
        return 1;
      case Op::OpConstantFalse:
      case Op::OpConstantNull:
        return 0;
      case Op::OpUndef:
        return Mix(seed_, instruction[2]) % 2;
      case Op::OpISub:
        return operand(0) - operand(1);
      case Op::OpIEqual:
        return operand(0) == operand(1);
      case Op::OpINotEqual:
        return operand(0) != operand(1);
      case Op::OpULessThan:
        return operand(0) < operand(1);
      case Op::OpULessThanEqual:
        return operand(0) <= operand(1);
      case Op::OpUGreaterThan:
        return operand(0) > operand(1);
      case Op::OpUGreaterThanEqual:
        return operand(0) >= operand(1);
      case Op::OpLogicalNot:
        return operand(0) == 0;
      case Op::OpSelect:
        return operand(operand(0) != 0 ? 1 : 2);
      case Op::OpBitwiseAnd:
        return operand(0) & operand(1);
      case Op::OpUConvert:
        return operand(0) & 0xFFFF;
      case Op::OpVariable:
        return instruction[2];
      default:
        return instruction.op() == Op::OpLoad && IsLocal(instruction[3]) ? operand(0)
                                                                         : Arbitrary(instruction);
    }
  }

  uint32_t Arbitrary(Instruction instruction) const {
    if (instruction.result() == 0) return 0;
    uint32_t value = Mix(seed_, instruction[0]);
    module_.ForEachIdOperand(instruction,
                             [&](uint32_t word) { value = Mix(value, values_[instruction[word]]); });
    return value;
  }

  Id Target(Instruction branch) const {
    if (branch.op() == Op::OpBranch) return branch[1];
    if (branch.op() == Op::OpBranchConditional) return branch[values_[branch[1]] != 0 ? 2 : 3];
    if (branch.op() != Op::OpSwitch) return 0;
    for (uint32_t word = 3; word < branch.size(); word += 2) {
      if (branch[word] == values_[branch[1]]) return branch[word + 1];
    }
    return branch[2];
  }

  const spirv::Module& module_;
  const uint32_t seed_;
  std::vector<uint32_t> values_;  // By id. A local variable holds its contents.
  Words trace_;
};

}  // namespace

Words TraceOfStores(const Words& module, uint32_t seed) {
  spirv::Module index;
  tools::Unwrap(index.Read(module));
  return Interpreter(index, seed).Run();
}

}  // namespace spvs::test
