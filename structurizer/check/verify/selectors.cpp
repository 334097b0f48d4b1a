#include "check/verify/selectors.h"

#include <algorithm>

#include "base/assert.h"

namespace spvs::check {

namespace {

std::optional<uint32_t> Apply(Op op, uint32_t a, uint32_t b) {
  switch (op) {
    case Op::OpISub:
      return a - b;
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
      return std::nullopt;
  }
}

}  // namespace

bool IsSelectorOp(Op op) {
  return op == Op::OpSelect || op == Op::OpLogicalNot || Apply(op, 0, 0).has_value();
}

bool IsComparison(Op op) { return op != Op::OpISub && Apply(op, 0, 0).has_value(); }

std::optional<uint32_t> ConstantBits(const spirv::Module& module, Id id) {
  const Op op = module.OpOf(id);
  if (op == Op::OpConstantTrue) return 1;
  if (op == Op::OpConstantFalse || op == Op::OpConstantNull) return 0;
  if (op != Op::OpConstant) return std::nullopt;
  const Instruction constant = Defining(module, id);
  const bool is_word = module.OpOf(constant[1]) == Op::OpTypeInt && Defining(module, constant[1])[2] == 32;
  return is_word ? std::optional(constant[3]) : std::nullopt;
}

SelectorMachine::SelectorMachine(const Rewrite& rewrite)
    : rewrite_(rewrite), cfg_(rewrite.after), record_of_(cfg_.function().end - cfg_.function().begin) {}

void SelectorMachine::Start(uint32_t block, std::optional<bool> condition) {
  block_ = block;
  time_ = 0;
  condition_ = condition;
  leapt_ = {};
  records_.clear();
  bound_ = 0;
  RunBody();
}

void SelectorMachine::Enter(uint32_t block) {
  SPVS_ASSERT(rewrite_.IsAddedBlock(block), "A path ends at the first original block.");
  ++time_;
  for (const Instruction phi : cfg_.module().Between(cfg_[block].begin, cfg_[block].phis_end)) {
    if (phi.op() != Op::OpPhi) continue;
    const Value input = Read(rewrite_.phis_after.Across(phi[2], block_, block));
    records_.push_back({phi[2], input, time_, false});
  }
  BindNewRecords();  // Only now, since phis read their inputs all at once.
  block_ = block;
  RunBody();
}

void SelectorMachine::LeapTo(uint32_t block, Id selector, Value value) {
  SPVS_ASSERT(block > block_ && rewrite_.IsAddedBlock(block));
  leapt_ = {std::min(leapt_.first_block, block_ + 1), std::max(leapt_.last_block, block), ++time_};
  records_.push_back({selector, value, time_, false});
  BindNewRecords();
  block_ = block;
  RunBody();
}

void SelectorMachine::RunBody() {
  for (const Instruction instruction :
       cfg_.module().Between(cfg_[block_].phis_end, cfg_[block_].terminator)) {
    const bool is_store = instruction.op() == Op::OpStore;
    const Id id = is_store ? instruction[1] : instruction.result();
    if (is_store ? !rewrite_.IsAddedVariable(id) : id == 0 || !rewrite_.IsRewritable(id)) continue;
    const Value value = Compute(instruction);
    // What the first block computes from other things than selectors may be the condition.
    if (time_ == 0 && !is_store && !value.bits) continue;
    records_.push_back({id, value, time_, false});
    BindNewRecords();
  }
}

SelectorMachine::Value SelectorMachine::Compute(Instruction instruction) {
  const Op op = instruction.op();
  if (op == Op::OpStore) return Read(instruction[2]);
  if (op == Op::OpLoad) return Bound(instruction[3]).value_or(Value{});
  if (!IsSelectorOp(op)) return {};
  const Value selector = Read(instruction[3]);
  if (!selector.bits) return {};
  if (op == Op::OpLogicalNot) return {*selector.bits == 0, selector.record};
  const bool is_select = op == Op::OpSelect;
  const std::optional<uint32_t> constant =
      ConstantBits(cfg_.module(), instruction[is_select && *selector.bits == 0 ? 5 : 4]);
  if (!constant) return {};
  return {is_select ? constant : Apply(op, *selector.bits, *constant), selector.record};
}

void SelectorMachine::BindNewRecords() {
  for (; bound_ < records_.size(); ++bound_) {
    if (records_[bound_].is_assumed) continue;
    const uint32_t place = cfg_.module().DefinitionOf(records_[bound_].id).offset - cfg_.function().begin;
    SPVS_ASSERT(place < record_of_.size(), "Only what the function defines gets a record.");
    record_of_[place] = bound_;
  }
}

std::optional<SelectorMachine::Value> SelectorMachine::Bound(Id id) const {
  const uint32_t place = cfg_.module().DefinitionOf(id).offset - cfg_.function().begin;
  const uint32_t record = place < record_of_.size() ? record_of_[place] : kNone;
  if (record >= bound_ || records_[record].id != id || records_[record].is_assumed) return std::nullopt;
  return Value{records_[record].value.bits, record};
}

bool SelectorMachine::MayHaveBeenLeaptOver(Id id) const {
  const uint32_t block = cfg_.BlockDefining(id);
  return leapt_.first_block <= block && block <= leapt_.last_block && rewrite_.IsAddedBlock(block);
}

SelectorMachine::Value SelectorMachine::Read(Id id) {
  const std::optional<Value> value = Bound(id);
  if (value && records_[value->record].time >= leapt_.time) return *value;
  if (MayHaveBeenLeaptOver(id)) return {};
  if (value) return *value;
  if (const std::optional<uint32_t> bits = ConstantBits(cfg_.module(), id)) return {bits};
  if (!condition_) return {};
  records_.push_back({id, {condition_}, 0, true});
  return {condition_, static_cast<uint32_t>(records_.size() - 1)};
}

}  // namespace spvs::check
