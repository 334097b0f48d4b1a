// Repairs the uses that their definitions no longer dominate.
//
// A value that is used under a cut, and defined above it, gets a phi at the cut, as if the input had had one.
// Its inputs are uses in the cut's predecessors, repaired in turn. So a value travels only along edges where
// it is live, and a function with no test has nothing to repair.

#include "base/message.h"
#include "rewrite/cuts.h"
#include "rewrite/rewrite.h"
#include "rewrite/versions.h"

namespace spvs::rewrite {
namespace {

using spirv::Instruction;
using spv::Op;

// Older headers lack these.
constexpr Op kOpUntypedAccessChainKHR{4419}, kOpUntypedInBoundsAccessChainKHR{4420};
constexpr Op kOpUntypedPtrAccessChainKHR{4423}, kOpUntypedInBoundsPtrAccessChainKHR{4424};

// A value and where it is defined: a definition of the input, or the widened form of one.
struct Value {
  Id id;
  Id type;
  uint32_t block;
  bool is_version = false;
};

class Repairer {
 public:
  explicit Repairer(Rewrite& rewrite)
      : rewrite_(rewrite),
        module_(rewrite.module),
        globals_(rewrite.globals),
        cuts_(rewrite),
        versions_(rewrite),
        stand_ins_(rewrite.arena),
        unfilled_(rewrite.arena),
        rebuilding_(rewrite.arena) {}

  Status Run() {
    for (uint32_t phi = 0; phi < rewrite_.input_phi_count && status_; ++phi) RepairInputs(phi);
    for (uint32_t block = 0; block < rewrite_.blocks.size() && status_; ++block) {
      if (cuts_.Affect(block)) RepairBlock(block);
    }
    return status_;
  }

 private:
  // Besides its stand-in in a block, a value may have these.
  static constexpr uint32_t kVariableKey = kNone, kWidenedKey = kNone - 1;

  bool NeedsRepair(Id id, uint32_t use_block) { return CrossesCut(id, use_block, /*follow_versions=*/false); }
  bool WantsRepair(Id id, uint32_t use_block) { return CrossesCut(id, use_block, !IsOverBudget()); }
  bool IsOverBudget() const { return spent_ > budget_; }

  bool CrossesCut(Id id, uint32_t use_block, bool follow_versions) {
    const uint32_t block = rewrite_.BlockDefining(id);
    if (block == use_block || block == kNone) return false;
    const uint32_t cut = cuts_.Between(block, use_block, follow_versions && versions_.Contains(id));
    // Labels have no type, and the first block's variables stay at the top of the function.
    return cut != kNone && module_.TypeOf(id) != 0 && (block != 0 || module_.OpOf(id) != Op::OpVariable) &&
           cuts_.Dominated(block, cut);
  }

  Instruction DefinitionOf(Id id) const { return module_.At(module_.DefinitionOf(id).offset); }
  Id& StandIn(Id value, uint32_t block) { return stand_ins_[uint64_t{value} << 32 | block]; }

  void RepairInputs(uint32_t index) {
    const Phi phi = rewrite_.phis[index];
    uint32_t input = phi.first_arrival;
    for (const uint32_t edge : rewrite_.arrivals[rewrite_.plan.nodes[phi.node].block]) {
      const Id value = rewrite_.phi_inputs[input];
      if (WantsRepair(value, rewrite_.SourceBlock(edge))) {
        const Id repaired = Repair(value, rewrite_.SourceBlock(edge));
        rewrite_.phi_inputs[input] = repaired;
      }
      ++input;
    }
  }

  void RepairBlock(uint32_t index) {
    const spirv::Block& block = rewrite_.blocks[index];
    const uint32_t end = block.terminator + module_.At(block.terminator).size();
    for (const Instruction instruction : module_.Between(block.phis_end, end)) {
      const uint32_t explained = instruction.ForEachIdOperand([&](uint32_t word) {
        if (!WantsRepair(instruction[word], index)) return;
        const Id repaired = Repair(instruction[word], index);
        rewrite_.patches.push_back({module_.OffsetOf(instruction) + word, repaired});
      });
      if (explained != instruction.size()) RefuseIfLost(instruction, explained, index);
    }
  }

  // Whether a word that the grammar does not explain is an id, nobody can tell.
  void RefuseIfLost(Instruction instruction, uint32_t first_word, uint32_t block) {
    if (instruction.op() == Op::OpSwitch || instruction.op() == Op::OpLoopMerge) return;
    for (uint32_t word = first_word; word < instruction.size(); ++word) {
      if (!NeedsRepair(instruction[word], block)) continue;
      const bool is_known = spirv::InfoOf(instruction.op()).known();
      return Refuse(instruction[word], block, is_known ? "an unknown operand of " : "the unknown ",
                    spirv::OpcodeName(instruction.op()), " at word ", module_.OffsetOf(instruction),
                    " may use it");
    }
  }

  template <typename... Parts>
  void Refuse(Id value, uint32_t block, const Parts&... reason) {
    if (!status_) return;
    status_ = MakeError(ErrorCode::kUnsupported, "block ", module_.Describe(rewrite_.blocks[block].label),
                        ": ", module_.Describe(value),
                        " no longer dominates this block and cannot be repaired: ", reason...);
  }

  // The id that holds the value of `id` throughout `block`.
  Id Repair(Id id, uint32_t block) {
    if (globals_.IsOutOfIds()) return id;  // Reported once the function is done.
    return CanRebuild(id) ? Rebuild(id, block) : Carry(id, block);
  }

  // ---- Values that travel

  Id Carry(Id id, uint32_t block) {
    const Value value{id, module_.TypeOf(id), rewrite_.BlockDefining(id), versions_.Contains(id)};
    const Op op = module_.OpOf(id);
    const Carriage carriage = globals_.CarriageOf(value.type);
    const bool is_kept_from_phis = carriage == Carriage::kHandle || (carriage == Carriage::kPointer &&
                                                                     !globals_.IsVariablePointer(value.type));
    if (!spirv::InfoOf(op).known()) {
      Refuse(id, block, "the unknown ", spirv::OpcodeName(op), " defines it");
    } else if (carriage == Carriage::kImpossible || (is_kept_from_phis && op != Op::OpPhi)) {
      Refuse(id, block, "no phi may hold its type, and its ", spirv::OpcodeName(op), " cannot be repeated");
    } else {
      return carriage == Carriage::kNarrow ? CarryWidened(value, block) : CarryInPhis(value, block);
    }
    return id;
  }

  Id CarryWidened(const Value& narrow, uint32_t block) {
    Id& narrowed = StandIn(narrow.id, block);
    if (narrowed != 0) return narrowed;
    const auto [wide_type, convert] = globals_.Widened(narrow.type);
    Id& wide = StandIn(narrow.id, kWidenedKey);
    if (wide == 0) {
      const uint32_t node = rewrite_.node_of[narrow.block];
      wide = rewrite_.NewValueIn(node);
      rewrite_.epilogues.Add(node, rewrite_.AddInstruction(convert, {wide_type, wide, narrow.id}));
    }
    const Id carried = CarryInPhis({wide, wide_type, narrow.block}, block);
    narrowed = rewrite_.NewValueIn(rewrite_.node_of[block]);
    rewrite_.prologues.Add(rewrite_.node_of[block],
                           rewrite_.AddInstruction(convert, {narrow.type, narrowed, carried}));
    return narrowed;
  }

  Id CarryInPhis(const Value& value, uint32_t block) {
    const bool in_variable = IsOverBudget() && globals_.CarriageOf(value.type) == Carriage::kPlain;
    const Id result = ValueAtCut(value, cuts_.Between(value.block, block, value.is_version), in_variable);
    while (!unfilled_.empty()) {
      const Phi phi = rewrite_.phis[unfilled_.back()];
      unfilled_.pop_back();
      uint32_t input = phi.first_arrival;
      for (const uint32_t edge : rewrite_.arrivals[rewrite_.plan.nodes[phi.node].block]) {
        const uint32_t cut = cuts_.Between(value.block, rewrite_.SourceBlock(edge), value.is_version);
        const Id there = cut != kNone ? ValueAtCut(value, cut, false) : value.id;
        rewrite_.phi_inputs[input++] = there;
      }
    }
    return result;
  }

  Id ValueAtCut(const Value& value, uint32_t cut, bool in_variable) {
    Id& stand_in = StandIn(value.id, cut);
    if (stand_in != 0) return stand_in;
    const Id variable = in_variable ? VariableFor(value) : 0;
    const uint32_t input_count = in_variable ? 0 : rewrite_.arrivals[cut].size();
    const uint32_t index =
        rewrite_.AddPhi(Phi::Origin::kRepair, value.type, 0, rewrite_.node_of[cut], input_count);
    Phi& phi = rewrite_.phis[index];
    phi.variable = variable;
    phi.pinned = globals_.CopyValueDecorations(value.id, phi.result);
    if (!in_variable) unfilled_.push_back(index);
    spent_ += kPhiCost + input_count;
    return stand_in = phi.result;
  }

  Id VariableFor(const Value& value) {
    Id& variable = StandIn(value.id, kVariableKey);
    if (variable == 0) {
      variable = rewrite_.AddVariable(value.type);
      rewrite_.epilogues.Add(rewrite_.node_of[value.block],
                             rewrite_.AddInstruction(Op::OpStore, {variable, value.id}));
    }
    return variable;
  }

  // ---- Values that are computed again

  // Their operands are SSA values, so they give the same result anywhere. A pointer from elsewhere, such as a
  // load or a phi, may travel if it is a variable pointer.
  bool CanRebuild(Id id) const {
    const Carriage carriage = globals_.CarriageOf(module_.TypeOf(id));
    if (carriage != Carriage::kPointer && carriage != Carriage::kHandle) return false;
    const Instruction definition = DefinitionOf(id);
    const Op op = definition.op();
    if (!spirv::InfoOf(op).known()) return false;
    switch (op) {
      case Op::OpAccessChain:
      case Op::OpInBoundsAccessChain:
      case Op::OpPtrAccessChain:
      case Op::OpInBoundsPtrAccessChain:
      case Op::OpImageTexelPointer:
      case Op::OpCopyObject:
      case Op::OpCompositeExtract:
      case Op::OpSampledImage:
      case Op::OpImage:
      case Op::OpSelect:
      case Op::OpUndef:
      case Op::OpConvertUToAccelerationStructureKHR:
        return true;
      case Op::OpLoad:
        return carriage == Carriage::kHandle && IsReadOnly(definition[3]);
      default:
        return op == kOpUntypedAccessChainKHR || op == kOpUntypedInBoundsAccessChainKHR ||
               op == kOpUntypedPtrAccessChainKHR || op == kOpUntypedInBoundsPtrAccessChainKHR;
    }
  }

  bool IsReadOnly(Id pointer) const {
    const Id type = module_.TypeOf(pointer);
    if (globals_.CarriageOf(type) != Carriage::kPointer || DefinitionOf(type).size() < 3) return false;
    return static_cast<spv::StorageClass>(DefinitionOf(type)[2]) == spv::StorageClass::UniformConstant;
  }

  // A handle belongs in the block that uses it, so a copy takes along even those that still dominate it.
  bool MustRebuild(Id operand, uint32_t block) {
    const uint32_t home = rewrite_.BlockDefining(operand);
    if (home == kNone || home == block || !CanRebuild(operand)) return false;
    return NeedsRepair(operand, block) || globals_.CarriageOf(module_.TypeOf(operand)) == Carriage::kHandle;
  }

  // Copies the operands that need it first. An entry of the stack is a value, and whether its operands are
  // done.
  Id Rebuild(Id id, uint32_t block) {
    rebuilding_.push_back({id, false});
    while (!rebuilding_.empty()) {
      const auto [value, has_operands] = rebuilding_.back();
      rebuilding_.pop_back();
      if (has_operands) {
        AddCopy(value, block);
      } else if (Id& copy = StandIn(value, block); copy == 0) {
        copy = rewrite_.NewValueIn(rewrite_.node_of[block]);
        rebuilding_.push_back({value, true});
        const Instruction definition = DefinitionOf(value);
        definition.ForEachIdOperand([&](uint32_t word) {
          if (MustRebuild(definition[word], block)) rebuilding_.push_back({definition[word], false});
        });
      }
    }
    return StandIn(id, block);
  }

  void AddCopy(Id value, uint32_t block) {
    const Instruction definition = DefinitionOf(value);
    Vector<uint32_t>& words = rewrite_.added_words;
    const AddedInstruction copy = words.size();
    words.Append({definition.begin(), definition.end()});
    words[copy + 2] = StandIn(value, block);
    const uint32_t explained = definition.ForEachIdOperand([&](uint32_t word) {
      Id operand = definition[word];
      if (MustRebuild(operand, block)) {
        operand = StandIn(operand, block);
      } else if (NeedsRepair(operand, block)) {
        operand = Carry(operand, block);
      }
      words[copy + word] = operand;
    });
    RefuseIfLost(definition, explained, block);
    globals_.CopyDecorations(value, words[copy + 2]);
    rewrite_.prologues.Add(rewrite_.node_of[block], copy);
  }

  static constexpr uint32_t kPhiCost = 4;  // In inputs.

  Rewrite& rewrite_;
  const spirv::Module& module_;
  Globals& globals_;
  Cuts cuts_;
  Versions versions_;
  HashMap<uint64_t, Id> stand_ins_;  // By value and block.
  Vector<uint32_t> unfilled_;        // Phis.
  Vector<std::pair<Id, bool>> rebuilding_;
  size_t spent_ = 0;
  const size_t budget_ = rewrite_.InputBudget();
  Status status_;
};

}  // namespace

Status RepairDominance(Rewrite& rewrite) {
  if (rewrite.plan.tests == 0) return {};
  rewrite.follows_versions = Versions::AreWorthFollowing(rewrite);
  return Repairer(rewrite).Run();
}

}  // namespace spvs::rewrite
