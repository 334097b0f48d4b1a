#include "rewrite/data_flow.h"

#include <algorithm>
#include <tuple>

namespace spvs::rewrite {

using spirv::Id;
using spirv::Instruction;
using spv::Op;

DataFlow::DataFlow(const spirv::Module& module, const spirv::Function& function,
                   const Table<BlockId, uint32_t>& ranks, Arena& arena)
    : module_(module),
      function_(function),
      ranks_(ranks),
      values_(arena),
      roots_(arena),
      by_source_(arena),
      by_target_(arena) {
  for (const BlockId block : Indices<BlockId>(function.block_count)) {
    if (ranks[block] == kNone) continue;
    const spirv::Block& words = module.blocks(function)[block.value];
    for (const Instruction instruction : module.Between(words.begin, words.end)) AddFlows(instruction, block);
  }
  by_target_.Append(by_source_);
  // Ties are broken by the place in the module, so that every standard library gives the same order.
  for (const auto& [flows, end] : {std::pair(&by_source_, &Flow::from), std::pair(&by_target_, &Flow::to)}) {
    std::ranges::sort(*flows, {}, [key = KeyBy(end)](const Flow& flow) {
      return std::tuple(key(flow), flow.instruction.begin(), flow.block, flow.kind, flow.from, flow.to);
    });
  }
}

std::span<const DataFlow::Flow> DataFlow::Select(std::span<const Flow> sorted, ValueId Flow::* end,
                                                 ValueId value, Ranks where) const {
  const auto find = [&](uint32_t rank) {
    return std::ranges::lower_bound(sorted, std::pair(value, rank), {}, KeyBy(end));
  };
  return {find(where.begin), find(where.end)};
}

ValueId DataFlow::Find(Id id) const {
  const auto found = values_.find(id);
  return found != values_.end() ? found->second : ValueId();
}

ValueId DataFlow::Add(Id id) { return values_.try_emplace(id, values_.size()).first->second; }

ValueId DataFlow::VariableBehind(Id pointer) {
  if (const auto root = roots_.find(pointer); root != roots_.end()) pointer = root->second;
  if (module_.OpOf(pointer) != Op::OpVariable) return {};
  const auto storage = static_cast<spv::StorageClass>(module_.At(module_.DefinitionOf(pointer).offset)[3]);
  return storage == spv::StorageClass::Function || storage == spv::StorageClass::Private ? Add(pointer)
                                                                                         : ValueId();
}

void DataFlow::Link(const Flow& flow) {
  if (flow.from.valid()) by_source_.push_back(flow);
}

void DataFlow::AddFlows(Instruction instruction, BlockId block) {
  const Op op = instruction.op();
  if (op == Op::OpLabel || module_.IsDebugExtInst(instruction)) return;
  const auto local = [&](Id id) {
    const bool is_local = module_.DefinitionOf(id).block != spirv::kNoBlock && module_.TypeOf(id) != 0;
    return is_local ? Add(id) : ValueId();
  };
  const ValueId result = instruction.result() != 0 ? Add(instruction.result()) : ValueId();
  module_.ForEachIdOperand(instruction, [&](uint32_t word) {
    const bool names_source = op == Op::OpPhi && word + 1 < instruction.size();
    const BlockId user = names_source ? BlockId(module_.BlockOf(function_, instruction[word + 1])) : block;
    if (user.valid()) Link({local(instruction[word]), result, instruction, user, Flow::Kind::kOperand});
    // A callee may store through its arguments.
    const ValueId variable = op == Op::OpFunctionCall ? VariableBehind(instruction[word]) : ValueId();
    if (variable.valid()) Link({result, variable, instruction, block, Flow::Kind::kStore});
  });

  if (op == Op::OpAccessChain || op == Op::OpInBoundsAccessChain) {
    const auto base = roots_.find(instruction[3]);
    const Id root = base != roots_.end() ? base->second : instruction[3];
    roots_[instruction[2]] = root;
  } else if (op == Op::OpLoad) {
    Link({VariableBehind(instruction[3]), result, instruction, block, Flow::Kind::kLoad});
  } else if (const ValueId variable = op == Op::OpStore ? VariableBehind(instruction[1]) : ValueId();
             variable.valid()) {
    Link({Add(instruction[2]), variable, instruction, block, Flow::Kind::kStore});
  }
}

}  // namespace spvs::rewrite
