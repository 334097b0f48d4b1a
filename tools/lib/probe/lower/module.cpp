#include "probe/lower/module.h"

#include <algorithm>

#include "io/failure.h"
#include "spirv/module.h"

namespace spvs::tools::probe::lower {
namespace {

constexpr Op kPreambleOrder[] = {Op::OpCapability,  Op::OpExtension,  Op::OpExtInstImport,
                                 Op::OpMemoryModel, Op::OpEntryPoint, Op::OpExecutionMode};

auto RankInPreamble(Op op) { return std::ranges::find(kPreambleOrder, op) - kPreambleOrder; }

bool Annotates(Op op) {
  return op == Op::OpName || op == Op::OpDecorate || op == Op::OpDecorateId || op == Op::OpDecorateString;
}

uint32_t ResultIndex(const Instruction& instruction) { return instruction.type() ? 2 : 1; }

std::vector<uint32_t> WordsBarResult(const Instruction& instruction) {
  std::vector<uint32_t> words(instruction.view().begin(), instruction.view().end());
  words[ResultIndex(instruction)] = 0;
  return words;
}

Block ReadBlock(const spirv::Module& module, const spirv::Block& source, Function& function) {
  Block block{.label = source.label, .terminator = Instruction(module, module.At(source.terminator))};
  for (const spirv::Instruction instruction : module.Between(source.begin, source.terminator)) {
    const Op op = instruction.op();
    if (op == Op::OpSelectionMerge || op == Op::OpLoopMerge) {
      block.merge.emplace(module, instruction);
    } else if (op != Op::OpLabel) {
      (op == Op::OpPhi        ? block.phis
       : op == Op::OpVariable ? function.variables
                              : block.body)
          .emplace_back(module, instruction);
    }
  }
  if (block.terminator.op() == Op::OpSwitch) {
    block.literal_words = module.SwitchLiteralWords(block.terminator.view());
  }
  return block;
}

Function ReadFunction(const spirv::Module& module, const spirv::Function& source) {
  Function function;
  for (const spirv::Instruction instruction : module.Between(source.begin, source.end)) {
    if (instruction.op() == Op::OpLabel || instruction.op() == Op::OpFunctionEnd) break;
    function.signature.emplace_back(module, instruction);
  }
  for (const spirv::Block& block : module.blocks(source)) {
    function.blocks.push_back(ReadBlock(module, block, function));
  }
  return function;
}

template <typename Visit>
void ForEachInOrder(const Function& function, Visit visit) {
  std::ranges::for_each(function.signature, visit);
  for (const Block& block : function.blocks) {
    visit({Op::OpLabel, {block.label}});
    if (&block == &function.blocks.front()) std::ranges::for_each(function.variables, visit);
    std::ranges::for_each(block.phis, visit);
    std::ranges::for_each(block.body, visit);
    if (block.merge) visit(*block.merge);
    visit(block.terminator);
  }
  visit({Op::OpFunctionEnd, {}});
}

}  // namespace

Instruction::Instruction(Op op, std::initializer_list<uint32_t> operands) : words_{spirv::FirstWord(op, 1)} {
  Append(operands);
}

Instruction::Instruction(const spirv::Module& module, spirv::Instruction source) : Instruction(source) {
  if (!spirv::IsExtInst(op())) return;
  const uint32_t first = spirv::InfoOf(op()).first_operand();
  extended_pattern_.assign(size() - first, 'l');
  module.ForEachIdOperand(source, [&](uint32_t word) { extended_pattern_[word - first] = 'i'; });
}

void Instruction::Append(std::initializer_list<uint32_t> operands) {
  words_.insert(words_.end(), operands);
  if (size() > spv::OpCodeMask) throw Failure("an {} has too many operands", spirv::OpcodeName(op()));
  words_[0] = spirv::FirstWord(op(), size());
}

void Instruction::Erase(uint32_t index, uint32_t count) {
  words_.erase(words_.begin() + index, words_.begin() + index + count);
  words_[0] = spirv::FirstWord(op(), size());
}

std::vector<uint32_t> Block::TargetIndices() const {
  if (terminator.op() == Op::OpBranch) return {1};
  if (terminator.op() == Op::OpBranchConditional) return {2, 3};
  std::vector<uint32_t> indices;
  if (terminator.op() == Op::OpSwitch) {
    for (uint32_t index = 2; index < terminator.size(); index += literal_words + 1) indices.push_back(index);
  }
  return indices;
}

std::vector<Id> Block::Targets() const {
  std::vector<Id> targets = TargetIndices();
  for (Id& target : targets) target = terminator[target];
  return targets;
}

void Block::RenamePredecessor(Id from, Id to) {
  for (Instruction& phi : phis) {
    for (uint32_t index = 4; index < phi.size(); index += 2) {
      if (phi[index] == from) phi[index] = to;
    }
  }
}

std::unordered_map<Id, uint32_t> Function::IndexByLabel() const {
  std::unordered_map<Id, uint32_t> indices;
  for (uint32_t i = 0; i < blocks.size(); ++i) indices[blocks[i].label] = i;
  return indices;
}

Graph Function::Successors() const {
  const auto indices = IndexByLabel();
  Graph graph;
  for (const Block& block : blocks) {
    for (uint32_t& target : graph.emplace_back(block.Targets())) target = indices.at(target);
  }
  return graph;
}

Module::Module(std::span<const uint32_t> words) {
  spirv::Module source;
  Unwrap(source.Read(words));
  version_ = source.version();
  generator_ = words[2];
  bound_ = source.bound();
  for (const spirv::Instruction instruction : source.globals()) {
    const bool is_type = globals_.empty() && spirv::OpcodeName(instruction.op()).starts_with("OpType");
    if (globals_.empty() && !is_type) {
      preamble_.emplace_back(source, instruction);
    } else {
      AddGlobal(Instruction(source, instruction));
    }
  }
  for (const spirv::Function& function : source.functions()) {
    functions.push_back(ReadFunction(source, function));
  }
}

std::vector<uint32_t> Module::Words() const {
  std::vector<uint32_t> rest;
  std::vector<bool> defined(bound_);
  const auto append = [&](const Instruction& instruction) {
    rest.insert(rest.end(), instruction.view().begin(), instruction.view().end());
    defined[instruction.result()] = true;
    // The result of an opcode that is newer than the grammar is most likely here.
    const bool unknown = !spirv::InfoOf(instruction.op()).known();
    for (uint32_t i = 1; unknown && i < std::min(instruction.size(), 3u); ++i) {
      if (instruction[i] < bound_) defined[instruction[i]] = true;
    }
  };
  std::ranges::for_each(globals_, append);
  for (const Function& function : functions) ForEachInOrder(function, append);
  for (const Instruction& instruction : preamble_) defined[instruction.result()] = true;

  std::vector<uint32_t> words{spv::MagicNumber, version_, generator_, bound_, 0};
  for (const Instruction& instruction : preamble_) {
    if (Annotates(instruction.op()) && instruction[1] < bound_ && !defined[instruction[1]]) continue;
    words.insert(words.end(), instruction.view().begin(), instruction.view().end());
  }
  words.insert(words.end(), rest.begin(), rest.end());
  return words;
}

void Module::AddGlobal(Instruction instruction) {
  if (const Id id = instruction.result()) {
    global_by_id_[id] = globals_.size();
    global_by_words_.emplace(WordsBarResult(instruction), id);
  }
  globals_.push_back(std::move(instruction));
}

Id Module::Declare(Instruction instruction) {
  const auto found = global_by_words_.find(WordsBarResult(instruction));
  if (found != global_by_words_.end()) return found->second;
  const Id id = instruction[ResultIndex(instruction)] = NewId();
  AddGlobal(std::move(instruction));
  return id;
}

const Instruction* Module::FindGlobal(Id id) const {
  const auto found = global_by_id_.find(id);
  return found == global_by_id_.end() ? nullptr : &globals_[found->second];
}

void Module::AddToPreamble(Instruction instruction) {
  const auto later = std::ranges::find_if(preamble_, [&](const Instruction& other) {
    return RankInPreamble(other.op()) > RankInPreamble(instruction.op());
  });
  preamble_.insert(later, std::move(instruction));
}

void Module::RemoveUnusedFunctions() {
  std::vector<bool> used(bound_);
  const auto mark = [&](const Instruction& instruction) {
    if (instruction.op() == Op::OpName) return;
    instruction.view().ForEachIdIn(instruction.pattern(), [&](uint32_t index) {
      if (instruction[index] < bound_) used[instruction[index]] = true;
    });
  };
  std::ranges::for_each(preamble_, mark);
  std::ranges::for_each(globals_, mark);
  for (const Function& function : functions) ForEachInOrder(function, mark);
  std::erase_if(functions,
                [&](const Function& function) { return !used[function.signature.front().result()]; });
}

Id Module::AddVariable(Function& function, Id type) {
  constexpr auto kStorage = static_cast<uint32_t>(spv::StorageClass::Function);
  function.variables.push_back(
      {Op::OpVariable, {Declare({Op::OpTypePointer, {0, kStorage, type}}), NewId(), kStorage}});
  return function.variables.back().result();
}

Id Module::AddPrivateVariable(Id type, Id initializer) {
  constexpr auto kStorage = static_cast<uint32_t>(spv::StorageClass::Private);
  constexpr uint32_t kFirstVersionWithWholeInterfaces = 0x10400;
  const Id pointer = Declare({Op::OpTypePointer, {0, kStorage, type}});
  const Id variable = NewId();
  AddGlobal({Op::OpVariable, {pointer, variable, kStorage, initializer}});
  for (Instruction& instruction : preamble_) {
    if (instruction.op() == Op::OpEntryPoint && version_ >= kFirstVersionWithWholeInterfaces)
      instruction.Append({variable});
  }
  return variable;
}

Id Module::Compute(Block& block, Op op, Id type, std::initializer_list<uint32_t> operands) {
  block.body.push_back({op, {type, NewId()}});
  block.body.back().Append(operands);
  return block.body.back().result();
}

Id Module::TakesTarget(Block& block, uint32_t index) {
  const Instruction& branch = block.terminator;
  if (branch.op() == Op::OpBranchConditional) {
    return index == 0 ? branch[1] : Compute(block, Op::OpLogicalNot, Bool(), {branch[1]});
  }
  if (block.literal_words != 1) throw Failure("block %{} switches on 64 bits", block.label);
  const auto compare = [&](Op op, uint32_t target) {
    return Compute(block, op, Bool(), {branch[1], UintConstant(branch[1 + 2 * target])});
  };
  if (index != 0) return compare(Op::OpIEqual, index);
  Id no_case = BoolConstant(true);
  for (uint32_t target = 1; 1 + 2 * target < branch.size(); ++target) {
    const Id differs = compare(Op::OpINotEqual, target);
    no_case = target == 1 ? differs : Compute(block, Op::OpLogicalAnd, Bool(), {no_case, differs});
  }
  return no_case;
}

}  // namespace spvs::tools::probe::lower
