// The lanes of a workgroup run in lockstep. They part at a branch and wait for each other at the merge blocks
// and continue targets of the constructs that they are in, which is what maximal reconvergence asks for.
#include "probe/interpreter.h"

#include <algorithm>
#include <map>
#include <utility>

#include "probe/machine.h"
#include "probe/program/rules.h"

namespace spvs::tools::probe {
namespace {

using spirv::Id;
using spirv::Instruction;
using spv::Op;

class Interpreter {
 public:
  Interpreter(const spirv::Module& module, std::span<const uint32_t> inputs, bool count_ballots)
      : module_(module), machine_(module, inputs, count_ballots), labels_(module.id_count()) {
    // Far more than any lowering needs: each step of a graph or a program may pass every block.
    const size_t blocks = module.blocks().size();
    max_steps_ = (std::max(kFuel, program::kMaxSteps) + blocks) * blocks;
  }

  std::vector<uint32_t> Run() {
    while ((workgroup_ = machine_.StartWorkgroup()) != 0) {
      steps_ = {};
      ended_ = demoted_ = 0;
      RunFunction(machine_.entry_point(), workgroup_);
      machine_.EndWorkgroup(ended_ | demoted_);
    }
    return machine_.Results();
  }

  bool driver_has_a_choice() const { return driver_has_a_choice_; }

 private:
  struct Label {
    bool open = false;  // Lanes wait here, since its construct is running.
    Lanes arrived = 0;
    bool is_case = false;
  };

  // The lanes that go to one successor.
  struct Group {
    Lanes lanes = 0;
    bool mixed = false;  // They have different selectors.
  };
  using Groups = std::map<Id, Group>;

  const spirv::Block& BlockAt(Id label) const { return module_.blocks()[module_.DefinitionOf(label).block]; }
  void Open(Id label) { labels_.at(label).open = true; }
  Lanes Close(Id label) {
    labels_[label].open = false;
    return std::exchange(labels_[label].arrived, 0);
  }

  const spirv::Function& FunctionOf(Id id) const {
    const auto found = std::ranges::find(module_.functions(), id, &spirv::Function::id);
    if (found == module_.functions().end() || found->block_count == 0) throw Failure("%{} has no code", id);
    return *found;
  }

  void RunFunction(Id id, Lanes lanes) { RunFrom(module_.blocks(FunctionOf(id)).front().label, lanes); }

  void Call(Instruction call, Lanes lanes) {
    if (calls_.size() >= module_.functions().size()) throw Failure("the shader recurses");
    const spirv::Function& callee = FunctionOf(call[3]);
    uint32_t argument = 4;
    for (const Instruction part : module_.Between(callee.begin, module_.blocks(callee).front().begin)) {
      if (part.op() == Op::OpFunctionParameter) machine_.Copy(part[2], call[argument++], lanes);
    }
    calls_.push_back(call[2]);
    RunFunction(call[3], lanes);
    calls_.pop_back();
  }

  // Runs until each lane has returned or waits somewhere.
  void RunFrom(Id label, Lanes lanes, bool mixed = false) {
    const bool outer = std::exchange(loosely_grouped_, loosely_grouped_ || mixed);
    for (const Id first = label; lanes != 0 && !labels_[label].open;) {
      loosely_grouped_ |= label != first && labels_[label].is_case;
      const spirv::Block& block = BlockAt(label);
      if (block.merge != 0) {
        label = module_.At(block.merge)[1];
        Open(label);
        RunConstruct(block, lanes);
        lanes = Close(label);
        continue;
      }
      const Groups targets = RunBlock(block, lanes);
      if (targets.size() == 1) {
        label = targets.begin()->first;
        lanes = targets.begin()->second.lanes;
      } else {
        RunEach(targets);
        lanes = 0;
      }
    }
    labels_[label].arrived |= lanes;
    loosely_grouped_ = outer;
  }

  void RunEach(const Groups& targets) {
    for (const auto& [label, group] : targets) RunFrom(label, group.lanes, group.mixed);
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

  Groups RunBlock(const spirv::Block& block, Lanes lanes) {
    ForEachLane(lanes, [&](uint32_t lane) {
      if (++steps_[lane] > max_steps_) throw Failure("the shader does not end");
    });
    RunPhis(block, lanes);
    for (const Instruction instruction :
         module_.Between(block.phis_end, block.merge ? block.merge : block.terminator)) {
      switch (instruction.op()) {
        case Op::OpFunctionCall:
          Call(instruction, lanes);
          lanes &= ~ended_;
          if (lanes == 0) return {};
          break;
        case Op::OpControlBarrier:
          if (lanes != workgroup_)
            throw Failure("only some invocations reach the barrier in block %{}", block.label);
          break;
        case Op::OpDemoteToHelperInvocation:
          demoted_ |= lanes;
          break;
        default:
          driver_has_a_choice_ |= loosely_grouped_ && instruction.op() == Op::OpGroupNonUniformBallot;
          machine_.Execute(instruction, lanes);
      }
    }
    ForEachLane(lanes, [&](uint32_t lane) { came_from_[lane] = block.label; });
    return Branch(block, lanes);
  }

  void RunPhis(const spirv::Block& block, Lanes lanes) {
    std::vector<Machine::Move> moves;
    for (const Instruction phi : module_.Between(block.begin, block.phis_end)) {
      if (phi.op() != Op::OpPhi) continue;
      for (Lanes left = lanes; left != 0;) {
        const Id from = came_from_[std::countr_zero(left)];
        uint32_t index = 3;
        while (index + 1 < phi.size() && phi[index + 1] != from) index += 2;
        if (index + 1 >= phi.size()) throw Failure("phi %{} lacks block %{}", phi[2], from);
        Lanes alike = 0;
        ForEachLane(left, [&](uint32_t lane) { alike |= Lanes{came_from_[lane] == from} << lane; });
        moves.push_back({phi[2], phi[index], alike});
        left &= ~alike;
      }
    }
    machine_.CopyAtOnce(moves);
  }

  Groups Branch(const spirv::Block& block, Lanes lanes) {
    const Instruction branch = module_.At(block.terminator);
    switch (branch.op()) {
      case Op::OpBranch:
        return {{branch[1], {lanes}}};
      case Op::OpBranchConditional:
      case Op::OpSwitch:
        return Choose(block, branch, lanes);
      case Op::OpReturnValue:
        if (!calls_.empty()) machine_.Copy(calls_.back(), branch[1], lanes);
        return {};
      case Op::OpKill:
      case Op::OpTerminateInvocation:
        ended_ |= lanes;
        return {};
      case Op::OpReturn:
        return {};
      default:
        throw Failure("the shader reaches {}", spirv::OpcodeName(branch.op()));
    }
  }

  Groups Choose(const spirv::Block& block, Instruction branch, Lanes lanes) {
    const Column& selector = machine_.Scalar(branch[1]);
    if (lanes & ~selector.defined) throw Failure("block %{} branches on an undefined value", block.label);
    const bool is_switch = branch.op() == Op::OpSwitch;
    Groups targets;
    while (lanes != 0) {
      const uint32_t value = selector.words[std::countr_zero(lanes)];
      Lanes alike = 0;
      ForEachLane(lanes, [&](uint32_t lane) { alike |= Lanes{selector.words[lane] == value} << lane; });
      const Id target = is_switch ? CaseOf(branch, value) : branch[value ? 2 : 3];
      Group& group = targets[target];
      group = {group.lanes | alike, group.lanes != 0};
      labels_[target].is_case |= is_switch && !labels_[target].open;
      lanes &= ~alike;
    }
    return targets;
  }

  static Id CaseOf(Instruction op_switch, uint32_t selector) {
    for (uint32_t index = 3; index < op_switch.size(); index += 2) {
      if (op_switch[index] == selector) return op_switch[index + 1];
    }
    return op_switch[2];
  }

  const spirv::Module& module_;
  Machine machine_;
  std::vector<Label> labels_;  // By id.
  std::vector<Id> calls_;      // The result of each call in progress.
  uint64_t max_steps_ = 0;
  Lanes workgroup_ = 0;
  Lanes ended_ = 0;
  Lanes demoted_ = 0;
  std::array<uint64_t, kWorkgroupSize> steps_{};
  std::array<Id, kWorkgroupSize> came_from_{};
  bool loosely_grouped_ = false;  // A driver may run other sets of lanes together here.
  bool driver_has_a_choice_ = false;
};

}  // namespace

std::vector<uint32_t> Interpret(std::span<const uint32_t> module, std::span<const uint32_t> inputs) {
  spirv::Module index;
  Unwrap(index.Read(module));
  return Interpreter(index, inputs, false).Run();
}

std::optional<std::vector<uint32_t>> InterpretWithBallots(std::span<const uint32_t> module,
                                                          std::span<const uint32_t> inputs) {
  spirv::Module index;
  Unwrap(index.Read(module));
  Interpreter interpreter(index, inputs, true);
  std::vector<uint32_t> results = interpreter.Run();
  if (interpreter.driver_has_a_choice()) return std::nullopt;
  return results;
}

}  // namespace spvs::tools::probe
