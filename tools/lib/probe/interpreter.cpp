// The lanes of a workgroup run in lockstep. They part at a branch and wait for each other at the merge blocks
// and continue targets of the constructs that they are in, which is what maximal reconvergence asks for.
//
// Every value is one word. A probe's few vectors stand for the word that they carry: a built-in is the
// invocation's index, a ballot is its count, and a colour is its four bytes.
#include "probe/interpreter.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "io/failure.h"
#include "probe/probe.h"
#include "spirv/module.h"

namespace spvs::tools::probe {
namespace {

using spirv::Id;
using spirv::Instruction;
using spv::Op;

using Lanes = uint64_t;
using Value = std::optional<uint32_t>;  // Nothing is undefined.

template <typename Visit>
void ForEachLane(Lanes lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<uint32_t>(std::countr_zero(lanes)));
}

uint32_t Arithmetic(Op op, uint32_t a, uint32_t b) {
  switch (op) {
    case Op::OpIAdd:
      return a + b;
    case Op::OpISub:
      return a - b;
    case Op::OpIMul:
      return a * b;
    case Op::OpUMod:
      return b ? a % b : 0;
    case Op::OpShiftRightLogical:
      return a >> b % 32;
    case Op::OpBitwiseXor:
      return a ^ b;
    case Op::OpLogicalAnd:
      return a & b;
    case Op::OpLogicalOr:
      return a | b;
    case Op::OpIEqual:
      return a == b;
    case Op::OpINotEqual:
      return a != b;
    case Op::OpULessThan:
      return a < b;
    case Op::OpULessThanEqual:
      return a <= b;
    case Op::OpUGreaterThan:
      return a > b;
    case Op::OpUGreaterThanEqual:
      return a >= b;
    default:
      throw Failure("a probe has no {}", spirv::OpcodeName(op));
  }
}

class Interpreter {
 public:
  Interpreter(std::span<const uint32_t> words, std::span<const uint32_t> inputs, bool count_ballots)
      : inputs_(inputs), count_ballots_(count_ballots), results_(inputs.size()) {
    Unwrap(module_.Read(words));
    if (module_.functions().size() != 1) throw Failure("a probe has one function");
    values_.resize(size_t{module_.id_count()} * kWorkgroupSize);
    meetings_.resize(module_.id_count());
    for (const Instruction instruction : module_.globals()) Declare(instruction);
  }

  std::vector<uint32_t> Run() {
    for (first_ = 0; first_ < inputs_.size(); first_ += width_) {
      const size_t count = std::min<size_t>(width_, inputs_.size() - first_);
      // Far more than any lowering needs: each step of each lane may pass every block.
      blocks_left_ = count * (kFuel + module_.blocks().size()) * module_.blocks().size();
      RunFrom(module_.blocks().front().label, ~Lanes{0} >> (kWorkgroupSize - count));
    }
    std::vector<uint32_t> results;
    for (const Value& result : results_) {
      if (!result) throw Failure("the result of invocation {} is undefined", results.size());
      results.push_back(*result);
    }
    return results;
  }

  bool driver_has_a_choice() const { return driver_has_a_choice_; }

 private:
  // A block where lanes wait while its construct is running.
  struct Meeting {
    bool open = false;
    Lanes arrived = 0;
  };

  Value& At(Id id, uint32_t lane) { return values_.at(size_t{id} * kWorkgroupSize + lane); }
  const spirv::Block& BlockAt(Id label) const { return module_.blocks()[module_.DefinitionOf(label).block]; }
  void Open(Id label) { meetings_.at(label).open = true; }
  Lanes Close(Id label) { return std::exchange(meetings_[label], {}).arrived; }

  void Declare(Instruction instruction) {
    const auto fill = [&](uint32_t value) { std::fill_n(&At(instruction[2], 0), kWorkgroupSize, value); };
    const Op op = instruction.op();
    if (op == Op::OpConstant) fill(instruction[3]);
    if (op == Op::OpConstantTrue) fill(1);
    if (op == Op::OpConstantFalse || op == Op::OpConstantNull) fill(0);
    if (op == Op::OpExecutionMode && spv::ExecutionMode{instruction[2]} == spv::ExecutionMode::LocalSize) {
      width_ = std::clamp(instruction[3], 1u, kWorkgroupSize);
    }
  }

  // Runs until each lane has returned or waits somewhere.
  void RunFrom(Id label, Lanes lanes) {
    while (lanes != 0 && !meetings_[label].open) {
      const spirv::Block& block = BlockAt(label);
      if (block.merge != 0) {
        label = module_.At(block.merge)[1];
        Open(label);
        RunConstruct(block, lanes);
        lanes = Close(label);
        continue;
      }
      const std::map<Id, Lanes> targets = RunBlock(block, lanes);
      if (targets.size() != 1) return RunEach(targets);
      label = targets.begin()->first;
    }
    meetings_[label].arrived |= lanes;
  }

  void RunEach(const std::map<Id, Lanes>& targets) {
    for (const auto& [label, lanes] : targets) RunFrom(label, lanes);
  }

  void RunConstruct(const spirv::Block& header, Lanes lanes) {
    const Instruction merge = module_.At(header.merge);
    if (merge.op() == Op::OpSelectionMerge) return RunEach(RunBlock(header, lanes));
    const Id continue_target = merge[2];
    while (lanes != 0) {
      Open(header.label);
      Open(continue_target);
      RunEach(RunBlock(header, lanes));
      if (continue_target != header.label) RunFrom(continue_target, Close(continue_target));
      lanes = Close(header.label);
    }
  }

  // Returns the lanes that go to each successor.
  std::map<Id, Lanes> RunBlock(const spirv::Block& block, Lanes lanes) {
    if (blocks_left_-- == 0) throw Failure("the shader does not end");
    ForEachLane(lanes, [&](uint32_t lane) { RunPhis(block, lane); });
    const uint32_t end = block.merge ? block.merge : block.terminator;
    for (const Instruction instruction : module_.Between(block.phis_end, end)) {
      if (instruction.op() == Op::OpStore) {
        ForEachLane(lanes, [&](uint32_t lane) { Store(instruction[1], lane, At(instruction[2], lane)); });
      } else {
        ForEachLane(lanes,
                    [&](uint32_t lane) { At(instruction[2], lane) = Evaluate(instruction, lanes, lane); });
      }
    }
    return Branch(block, lanes);
  }

  void RunPhis(const spirv::Block& block, uint32_t lane) {
    copies_.clear();
    for (const Instruction phi : module_.Between(block.begin, block.phis_end)) {
      if (phi.op() != Op::OpPhi) continue;
      uint32_t index = 3;
      while (index + 1 < phi.size() && phi[index + 1] != came_from_[lane]) index += 2;
      if (index + 1 >= phi.size()) throw Failure("phi %{} lacks block %{}", phi[2], came_from_[lane]);
      copies_.emplace_back(phi[2], At(phi[index], lane));
    }
    for (const auto& [id, value] : copies_) At(id, lane) = value;
    came_from_[lane] = block.label;
  }

  spv::StorageClass StorageOf(Id pointer) const {
    return spv::StorageClass{module_.At(module_.DefinitionOf(module_.TypeOf(pointer)).offset)[2]};
  }

  Value Load(Id pointer, uint32_t lane) {
    const spv::StorageClass storage = StorageOf(pointer);
    if (storage == spv::StorageClass::Function) return At(pointer, lane);
    if (storage == spv::StorageClass::Input) return first_ + lane;
    return At(pointer, lane) == first_ + lane ? Value{inputs_[first_ + lane]} : std::nullopt;
  }

  void Store(Id pointer, uint32_t lane, Value value) {
    (StorageOf(pointer) == spv::StorageClass::Function ? At(pointer, lane) : results_[first_ + lane]) = value;
  }

  Value Evaluate(Instruction instruction, Lanes lanes, uint32_t lane) {
    const auto operand = [&](uint32_t index) {
      return 3 + index < instruction.size() ? At(instruction[3 + index], lane) : std::nullopt;
    };
    switch (instruction.op()) {
      case Op::OpUndef:
        return std::nullopt;
      case Op::OpVariable:
        return operand(1);
      case Op::OpLoad:
        return Load(instruction[3], lane);
      case Op::OpCopyObject:
      case Op::OpConvertFToU:
        return operand(0);
      case Op::OpAccessChain:
      case Op::OpExtInst:
      case Op::OpGroupNonUniformBallotBitCount:
        return operand(2);
      case Op::OpGroupNonUniformBallot:
        return count_ballots_ ? std::popcount(lanes) : 0;
      case Op::OpCompositeExtract:
        if (!operand(0) || module_.OpOf(instruction[1]) != Op::OpTypeFloat) return operand(0);
        return instruction[4] == 0 ? *operand(0) % kImageWidth : *operand(0) / kImageWidth;
      case Op::OpSelect:
        return operand(0) ? operand(*operand(0) ? 1 : 2) : std::nullopt;
      case Op::OpLogicalNot:
        return operand(0) ? Value{*operand(0) ^ 1} : std::nullopt;
      default:
        const Value a = operand(0);
        const Value b = operand(1);
        const uint32_t result = Arithmetic(instruction.op(), a.value_or(0), b.value_or(0));
        return a && b ? Value{result} : std::nullopt;
    }
  }

  std::map<Id, Lanes> Branch(const spirv::Block& block, Lanes lanes) {
    const Instruction branch = module_.At(block.terminator);
    if (branch.op() == Op::OpReturn) return {};
    if (branch.op() == Op::OpBranch) return {{branch[1], lanes}};
    if (block.target_count == 0) throw Failure("the shader reaches {}", spirv::OpcodeName(branch.op()));

    std::map<uint32_t, Lanes> by_selector;
    ForEachLane(lanes, [&](uint32_t lane) {
      const Value selector = At(branch[1], lane);
      if (!selector) throw Failure("block %{} branches on an undefined value", block.label);
      by_selector[*selector] |= Lanes{1} << lane;
    });
    std::map<Id, Lanes> targets;
    for (const auto& [selector, group] : by_selector) {
      const Id target = branch.op() == Op::OpSwitch ? CaseOf(branch, selector) : branch[selector ? 2 : 3];
      if (targets[target] != 0 && !meetings_[target].open) driver_has_a_choice_ = true;
      targets[target] |= group;
    }
    return targets;
  }

  static Id CaseOf(Instruction op_switch, uint32_t selector) {
    for (uint32_t index = 3; index < op_switch.size(); index += 2) {
      if (op_switch[index] == selector) return op_switch[index + 1];
    }
    return op_switch[2];
  }

  spirv::Module module_;
  std::span<const uint32_t> inputs_;
  bool count_ballots_;
  std::vector<Value> results_;
  uint32_t width_ = kWorkgroupSize;
  uint32_t first_ = 0;  // The invocation in lane 0.
  uint64_t blocks_left_ = 0;
  std::vector<Value> values_;
  std::vector<Meeting> meetings_;  // By label.
  std::vector<std::pair<Id, Value>> copies_;
  Id came_from_[kWorkgroupSize] = {};
  bool driver_has_a_choice_ = false;
};

}  // namespace

std::vector<uint32_t> Interpret(std::span<const uint32_t> module, std::span<const uint32_t> inputs) {
  return Interpreter(module, inputs, false).Run();
}

std::optional<std::vector<uint32_t>> InterpretWithBallots(std::span<const uint32_t> module,
                                                          std::span<const uint32_t> inputs) {
  Interpreter interpreter(module, inputs, true);
  std::vector<uint32_t> results = interpreter.Run();
  if (interpreter.driver_has_a_choice()) return std::nullopt;
  return results;
}

}  // namespace spvs::tools::probe
