#include "check/verify/selectors.h"

namespace spvs::check {

namespace {

std::optional<bool> Compare(Op op, uint32_t a, uint32_t b) {
  const auto signed_a = static_cast<int32_t>(a), signed_b = static_cast<int32_t>(b);
  switch (op) {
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
    case Op::OpSLessThan:
      return signed_a < signed_b;
    case Op::OpSLessThanEqual:
      return signed_a <= signed_b;
    case Op::OpSGreaterThan:
      return signed_a > signed_b;
    case Op::OpSGreaterThanEqual:
      return signed_a >= signed_b;
    default:
      return std::nullopt;
  }
}

}  // namespace

bool IsSelectorOp(Op op) {
  return op == Op::OpSelect || op == Op::OpLogicalNot || Compare(op, 0, 0).has_value();
}

SelectorMachine::SelectorMachine(const Rewrite& rewrite)
    : rewrite_(rewrite), cfg_(rewrite.after), record_of_(cfg_.function().end - cfg_.function().begin) {}

void SelectorMachine::Start(uint32_t block, std::optional<bool> condition) {
  block_ = block;
  time_ = 0;
  condition_ = condition;
  records_.clear();
  bound_ = 0;
  RunSelectorOps();
}

void SelectorMachine::Enter(uint32_t block) {
  ++time_;
  for (const Instruction phi : cfg_.module().Between(cfg_[block].begin, cfg_[block].phis_end)) {
    if (phi.op() != Op::OpPhi) continue;
    const Value input = Read(rewrite_.phis_after.Across(phi[2], block_, block));
    records_.push_back({phi[2], input, time_, false});
  }
  BindNewRecords();  // Only now, since phis read their inputs all at once.
  block_ = block;
  RunSelectorOps();
}

void SelectorMachine::RunSelectorOps() {
  for (const Instruction instruction :
       cfg_.module().Between(cfg_[block_].phis_end, cfg_[block_].terminator)) {
    if (!IsSelectorOp(instruction.op()) || !rewrite_.IsAdded(instruction[2])) continue;
    const Value value = Compute(instruction);
    records_.push_back({instruction[2], value, time_, false});
    BindNewRecords();
  }
}

SelectorMachine::Value SelectorMachine::Compute(Instruction instruction) {
  const Value first = Read(instruction[3]);
  if (!first.bits) return {};
  if (instruction.op() == Op::OpLogicalNot) return {*first.bits == 0, first.record};
  const bool is_select = instruction.op() == Op::OpSelect;
  const Value second = Read(instruction[is_select && *first.bits == 0 ? 5 : 4]);
  if (!second.bits || second.record != kNone) return {};
  return {is_select ? *second.bits : *Compare(instruction.op(), *first.bits, *second.bits), first.record};
}

void SelectorMachine::BindNewRecords() {
  for (; bound_ < records_.size(); ++bound_) {
    if (records_[bound_].is_assumed) continue;
    record_of_[cfg_.module().DefinitionOf(records_[bound_].id).offset - cfg_.function().begin] = bound_;
  }
}

SelectorMachine::Value SelectorMachine::Read(Id id) {
  const uint32_t offset = cfg_.module().DefinitionOf(id).offset;
  if (const uint32_t place = offset - cfg_.function().begin; place < record_of_.size()) {
    const uint32_t record = record_of_[place];
    if (record < bound_ && records_[record].id == id && !records_[record].is_assumed) {
      return {records_[record].value.bits, record};
    }
  } else if (offset != 0) {
    const Instruction constant = cfg_.module().At(offset);
    if (constant.op() == Op::OpConstant && constant.size() == 4) return {constant[3]};
    if (constant.op() == Op::OpConstantTrue) return {1};
    if (constant.op() == Op::OpConstantFalse || constant.op() == Op::OpConstantNull) return {0};
  }
  if (!condition_) return {};
  records_.push_back({id, {condition_}, 0, true});
  return {condition_, static_cast<uint32_t>(records_.size() - 1)};
}

}  // namespace spvs::check
