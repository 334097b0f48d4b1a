#include "rewrite/data_flow.h"

namespace spvs::rewrite {

using spirv::Id;
using spirv::Instruction;
using spv::Op;

// Each value that is numbered takes at least one word of the function.
DataFlow::DataFlow(const spirv::Module& module, const spirv::Function& function,
                   const Table<BlockId, bool>& is_reachable, Arena& arena)
    : module_(module),
      function_(function),
      values_(arena),
      roots_(arena),
      ids_(arena),
      from_(arena, function.end - function.begin, 0),
      to_(arena, function.end - function.begin, 0) {
  for (const BlockId block : is_reachable.ids()) {
    if (!is_reachable[block]) continue;
    const spirv::Block& words = module.blocks(function)[block.value];
    for (const Instruction instruction : module.Between(words.begin, words.end)) AddFlows(instruction, block);
  }
}

ValueId DataFlow::Find(Id id) const {
  const auto found = values_.find(id);
  return found != values_.end() ? found->second : ValueId();
}

ValueId DataFlow::Add(Id id) {
  ValueId& value = values_[id];
  if (!value.valid()) value = ids_.Add(id);
  return value;
}

ValueId DataFlow::VariableBehind(Id pointer) {
  if (const auto root = roots_.find(pointer); root != roots_.end()) pointer = root->second;
  if (module_.OpOf(pointer) != Op::OpVariable) return {};
  const auto storage = static_cast<spv::StorageClass>(module_.At(module_.DefinitionOf(pointer).offset)[3]);
  return storage == spv::StorageClass::Function || storage == spv::StorageClass::Private ? Add(pointer)
                                                                                         : ValueId();
}

void DataFlow::Link(const Flow& flow) {
  if (!flow.from.valid()) return;
  from_.Add(flow.from, flow);
  if (flow.to.valid()) to_.Add(flow.to, flow);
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
