// A value that is used under a cut, and defined above it, gets a phi at the cut, as if the input had had one.
// The phi's inputs are uses in the cut's predecessors, which are repaired in turn. So a value travels only
// along edges where it is live.
//
//     head: if (p) goto x;               head: if (p) { s = x; break; }
//     body: v = ...; if (q) goto t;      body: v = ...; if (q) { s = t; break; }
//     t:    use(v)                       t:    v' = phi(v from body); use(v')
//
// What no phi may hold is widened for the way, or computed again: see repeats.h. docs/algorithm.md has a
// table.

#include "rewrite/repair.h"

#include "base/choose.h"
#include "base/message.h"
#include "rewrite/repeats.h"
#include "rewrite/spills.h"
#include "spirv/effects.h"

namespace spvs::rewrite {
namespace {

using spirv::Instruction;
using spv::Op;

// A definition of the input, or the widened form of one.
struct Value {
  Id id;
  Id type;
  BlockId block;
  bool is_split = false;
};

class Repairer {
 public:
  Repairer(const Context& context, const Cuts& cuts, const SplitRanges& splits, size_t budget, PhiTable& phis,
           Edits& edits)
      : context_(context),
        module_(context.module),
        source_(context.source),
        plan_(context.plan),
        globals_(context.globals),
        cuts_(cuts),
        splits_(splits),
        budget_(budget),
        phis_(phis),
        edits_(edits),
        repeat_rules_(context),
        reaching_(context.arena),
        widened_(context.arena),
        variables_(context.arena),
        unfilled_(context.arena),
        repeating_(context.arena) {}

  Status Run() {
    RepairPhis();
    for (const BlockId block : source_.blocks()) {
      if (cuts_.Affect(block) && status_) RepairBlock(block);
    }
    return status_;
  }

 private:
  static constexpr uint32_t kPhiCost = 4;  // A phi costs as much as so many of its inputs.

  // ---- Finding the uses

  bool IsOverBudget() const { return spent_ > budget_; }
  bool NeedsRepair(Id id, BlockId use) { return CrossesCut(id, use, /*with_splits=*/false); }
  bool WantsRepair(Id id, BlockId use) {
    // This is asked of every operand, and most are constants or come from the same block.
    const uint32_t home = source_.BlockDefining(id).value;
    return Choose(home == use.value, kNone, home) != kNone &&
           CrossesCut(id, use, /*with_splits=*/!IsOverBudget());
  }

  bool CrossesCut(Id id, BlockId use, bool with_splits) {
    const BlockId home = source_.BlockDefining(id);
    if (home == use || !home.valid()) return false;
    const BlockId cut = cuts_.Between(home, use, with_splits && splits_.Contains(id));
    // Labels have no type, and the first block's variables stay at the top of the function.
    if (!cut.valid() || module_.TypeOf(id) == 0 ||
        (home == SourceFunction::kEntry && IsVariable(module_.OpOf(id))))
      return false;
    // A use that the input does not dominate either has no right value, and is left as it is.
    if (last_crossing_ != std::pair(home, cut) && !cuts_.DominatedInInput(home, cut)) return false;
    last_crossing_ = {home, cut};
    return true;
  }

  // The phis of one block are listed together, and most blocks have no predecessor under a cut.
  void RepairPhis() {
    NodeId node;
    bool is_affected = false;
    for (const PhiId phi : phis_.original_ids()) {
      if (phis_[phi].node != node) {
        node = phis_[phi].node;
        is_affected = false;
        for (const EdgeId edge : plan_.Arrivals(plan_.BlockOf(node)))
          is_affected |= cuts_.Affect(plan_.SourceBlock(edge));
      }
      if (is_affected) RepairInputs(phi);
    }
  }

  void RepairInputs(PhiId phi) {
    InputId input = phis_[phi].first_arrival;
    for (const EdgeId edge : plan_.Arrivals(plan_.BlockOf(phis_[phi].node))) {
      if (cuts_.Affect(plan_.SourceBlock(edge)) && WantsRepair(phis_[input], plan_.SourceBlock(edge))) {
        const Id repaired = Repair(phis_[input], plan_.SourceBlock(edge));
        phis_[input] = repaired;
      }
      ++input;
    }
  }

  void RepairBlock(BlockId block) {
    for (const Instruction user : module_.Between(source_[block].phis_end, source_.EndOf(block))) {
      const uint32_t explained = module_.ForEachIdOperand(user, [&](uint32_t word) {
        if (WantsRepair(user[word], block)) RepairOperand(user, word, block);
      });
      if (explained != user.size()) RefuseIfLost(user, explained, block);
    }
  }

  void RepairOperand(Instruction user, uint32_t word, BlockId block) {
    if (globals_.IsOutOfIds()) return;  // That is reported once the function is done.
    const uint32_t offset = module_.OffsetOf(user);
    const Id id = user[word];
    if (user.op() != Op::OpFConvert || ClassOf(id) != ValueClass::kNarrowFloat) {
      edits_.patches.push_back({offset + word, Repair(id, block)});
      return;
    }
    // This use only widens a half, so it is enough that the wide form travels.
    const Value wide = Widen(id);
    if (wide.type == user[1])
      edits_.patches.push_back({offset, spirv::FirstWord(Op::OpCopyObject, user.size()), /*is_id=*/false});
    edits_.patches.push_back({offset + word, ThroughPhis(wide, block)});
  }

  // Nobody can tell whether a word that the grammar does not explain is an id.
  void RefuseIfLost(Instruction user, uint32_t first_word, BlockId block) {
    if (user.op() == Op::OpSwitch || user.op() == Op::OpLoopMerge) return;
    for (uint32_t word = first_word; word < user.size(); ++word) {
      if (!NeedsRepair(user[word], block)) continue;
      return Refuse(user[word], block,
                    spirv::InfoOf(user.op()).known() ? "an unknown operand of " : "the unknown ",
                    spirv::OpcodeName(user.op()), " at word ", module_.OffsetOf(user), " may use it");
    }
  }

  template <typename... Parts>
  void Refuse(Id value, BlockId block, const Parts&... reason) {
    if (!status_) return;
    status_ = MakeError(ErrorCode::kUnsupported, "block ", module_.Describe(source_[block].label), ": ",
                        module_.Describe(value),
                        " no longer dominates this block and cannot be repaired: ", reason...);
  }

  // ---- Choosing the way

  ValueClass ClassOf(Id id) const { return globals_.classes()[module_.TypeOf(id)]; }

  // The id that holds `value` from the top of `block` on, or 0 so far.
  Id& ReachingDefinition(Id value, BlockId block) { return reaching_[uint64_t{value} << 32 | block.value]; }

  // Returns the id that holds the value of `id` throughout `block`.
  Id Repair(Id id, BlockId block) {
    if (globals_.IsOutOfIds()) return id;
    // A narrow value is repeated as early as it can be, before anything writes what it was loaded from.
    const bool is_early = IsNarrow(ClassOf(id)) && !globals_.decorations().HasRoundingMode(id);
    const BlockId place = is_early ? cuts_.Above(block, /*is_split=*/false) : block;
    repeats_sparingly_ = IsOverBudget();
    return repeat_rules_.ShouldRepeat(id, place, repeats_sparingly_) ? Repeat(id, place)
                                                                     : Transport(id, block);
  }

  // Takes the value itself to `block`.
  Id Transport(Id id, BlockId block) {
    const Value value{id, module_.TypeOf(id), source_.BlockDefining(id), splits_.Contains(id)};
    const Op op = module_.OpOf(id);
    if (!spirv::InfoOf(op).known()) {
      Refuse(id, block, "the unknown ", spirv::OpcodeName(op), " defines it");
      return id;
    }
    ValueClasses& classes = globals_.classes();
    const ValueClass value_class = classes[value.type];
    // Only a non-semantic instruction can name a void result, which holds nothing to keep.
    if (value_class == ValueClass::kVoid) return globals_.Undefined(globals_.Uint());
    if (value_class == ValueClass::kNarrowInteger) return ThroughWideForm(id, block);
    if (IsNarrow(value_class)) classes.AllowInPhi(value.type);
    // Where the input itself breaks the rules on phis or variables, the output may do the same.
    if (classes.MayBeInPhi(value.type) || op == Op::OpPhi) return ThroughPhis(value, block);
    if (value_class == ValueClass::kHandle && IsLoadOfVariable(id) && HasRoomToSpill(context_, edits_))
      return PhiAt(value, block, /*spilled=*/true);
    Refuse(id, block, "no phi may hold its type, and its ", spirv::OpcodeName(op), " cannot be repeated");
    return id;
  }

  bool IsLoadOfVariable(Id id) const {
    if (module_.OpOf(id) != Op::OpLoad) return false;
    const Id pointer_type = module_.TypeOf(DefinitionOf(module_, id)[3]);
    if (module_.OpOf(pointer_type) != Op::OpTypePointer) return false;
    const spv::StorageClass storage{DefinitionOf(module_, pointer_type)[2]};
    return storage == spv::StorageClass::Function || storage == spv::StorageClass::Private;
  }

  // ---- Values that travel

  // Converts a narrow scalar or vector to 32 bits at the end of its block.
  Value Widen(Id narrow) {
    const BlockId home = source_.BlockDefining(narrow);
    const auto [wide_type, convert] = globals_.Widened(module_.TypeOf(narrow));
    Id& wide = widened_[narrow];
    if (wide == 0) {
      wide = context_.values.Add(plan_.NodeOf(home));
      edits_.epilogues.Add(plan_.NodeOf(home), edits_.Add(convert, {wide_type, wide, narrow}));
    }
    return {wide, wide_type, home};
  }

  Id ThroughWideForm(Id narrow, BlockId block) {
    Id& narrowed = ReachingDefinition(narrow, block);
    if (narrowed != 0) return narrowed;
    const Id wide = ThroughPhis(Widen(narrow), block);
    const Id type = module_.TypeOf(narrow);
    narrowed = context_.values.Add(plan_.NodeOf(block));
    edits_.prologues.Add(plan_.NodeOf(block),
                         edits_.Add(globals_.Widened(type).second, {type, narrowed, wide}));
    globals_.decorations().CopyThoseOfValue(narrow, narrowed);
    return narrowed;
  }

  Id ThroughPhis(const Value& value, BlockId block) {
    // A new type is one of the 32-bit ones.
    const bool spilled =
        IsOverBudget() && (context_.values.IsNew(value.id) ? HasRoomToSpill(context_, edits_)
                                                           : CanSpill(context_, edits_, value.type));
    const Id result = PhiAt(value, cuts_.Between(value.block, block, value.is_split), spilled);
    while (!unfilled_.empty()) {
      const Phi phi = phis_[unfilled_.back()];
      unfilled_.pop_back();
      InputId input = phi.first_arrival;
      for (const EdgeId edge : plan_.Arrivals(plan_.BlockOf(phi.node))) {
        const BlockId cut = cuts_.Between(value.block, plan_.SourceBlock(edge), value.is_split);
        const Id there = cut.valid() ? PhiAt(value, cut, /*spilled=*/false) : value.id;
        phis_[input] = there;
        ++input;
      }
    }
    return result;
  }

  // A spilled phi loads the value from a variable, so it needs no inputs.
  Id PhiAt(const Value& value, BlockId block, bool spilled) {
    SPVS_ASSERT(block.valid() && block != value.block);
    Id& reaching = ReachingDefinition(value.id, block);
    if (reaching != 0) return reaching;
    const Id variable = spilled ? VariableFor(value) : 0;
    const uint32_t input_count = spilled ? 0 : plan_.Arrivals(block).size();
    const PhiId id = phis_.AddNew(Phi::Origin::kRepair, value.type, plan_.NodeOf(block), input_count);
    Phi& phi = phis_[id];
    phi.variable = variable;
    phi.pinned = globals_.decorations().CopyThoseOfValue(value.id, phi.result);
    if (!spilled) unfilled_.push_back(id);
    spent_ += kPhiCost + input_count;
    return reaching = phi.result;
  }

  Id VariableFor(const Value& value) {
    Id& variable = variables_[value.id];
    if (variable == 0) {
      variable = AddSpillVariable(context_, value.type, edits_);
      AddSpillStore(context_, variable, value.type, value.id, plan_.NodeOf(value.block), edits_);
    }
    return variable;
  }

  // ---- Values that are computed again

  // A handle belongs in the block that uses it, so a repeat takes along even those that still dominate it.
  bool MustRepeatOperand(Id operand, BlockId block) {
    const BlockId home = source_.BlockDefining(operand);
    return home.valid() && home != block &&
           (ClassOf(operand) == ValueClass::kHandle || NeedsRepair(operand, block)) &&
           repeat_rules_.ShouldRepeat(operand, block, repeats_sparingly_);
  }

  // Calls visit(word, id) for each operand that a repeat of `definition` has.
  template <typename Visit>
  uint32_t ForEachOperandOfRepeat(Instruction definition, Visit&& visit) {
    const bool is_copy = spirv::IsCopy(module_, definition);
    return module_.ForEachIdOperand(definition, [&](uint32_t word) {
      visit(word, is_copy ? repeat_rules_.SkipCopies(definition[word]) : definition[word]);
    });
  }

  // Repeats first the operands that need it, in a depth-first walk.
  Id Repeat(Id id, BlockId block) {
    repeating_.push_back({id});
    while (!repeating_.empty()) {
      const auto [value, has_operands] = repeating_.back();
      repeating_.pop_back();
      if (has_operands) {
        AddRepeat(value, block);
      } else if (Id& repeat = ReachingDefinition(value, block); repeat == 0) {
        repeat = context_.values.Add(plan_.NodeOf(block));
        repeating_.push_back({value, /*has_operands=*/true});
        ForEachOperandOfRepeat(DefinitionOf(module_, value), [&](uint32_t /*word*/, Id operand) {
          if (MustRepeatOperand(operand, block)) repeating_.push_back({operand});
        });
      }
    }
    return ReachingDefinition(id, block);
  }

  void AddRepeat(Id value, BlockId block) {
    const Instruction definition = DefinitionOf(module_, value);
    const Id result = ReachingDefinition(value, block);
    const InstructionId repeat = edits_.AddCopyOf(definition);
    edits_.Word(repeat, 2) = result;
    const uint32_t explained = ForEachOperandOfRepeat(definition, [&](uint32_t word, Id operand) {
      if (MustRepeatOperand(operand, block)) {
        operand = ReachingDefinition(operand, block);
      } else if (NeedsRepair(operand, block)) {
        operand = Transport(operand, block);
      }
      edits_.Word(repeat, word) = operand;
    });
    RefuseIfLost(definition, explained, block);
    globals_.decorations().CopyAll(value, result);
    edits_.prologues.Add(plan_.NodeOf(block), repeat);
    spent_ += definition.size();
  }

  struct Pending {
    Id value;
    bool has_operands = false;  // They have been repeated already.
  };

  const Context& context_;
  const spirv::Module& module_;
  const SourceFunction source_;
  const PlanIndex plan_;
  Globals& globals_;
  const Cuts& cuts_;
  const SplitRanges& splits_;
  const size_t budget_;
  PhiTable& phis_;
  Edits& edits_;

  RepeatRules repeat_rules_;
  HashMap<uint64_t, Id> reaching_;
  HashMap<Id, Id> widened_;
  HashMap<Id, Id> variables_;
  Vector<PhiId> unfilled_;
  Vector<Pending> repeating_;
  bool repeats_sparingly_ = false;  // This stays the same throughout one Repeat.
  std::pair<BlockId, BlockId>
      last_crossing_;  // Many values in a row cross from the same block to the same cut.
  size_t spent_ = 0;
  Status status_;
};

}  // namespace

Result<Edits> RepairDominance(const Context& context, const Cuts& cuts, const SplitRanges& splits,
                              size_t input_budget, PhiTable& phis) {
  Edits edits(context);
  if (const Status status = Repairer(context, cuts, splits, input_budget, phis, edits).Run(); !status)
    return status.error();
  return edits;
}

}  // namespace spvs::rewrite
