#include "rewrite/function_graph.h"

#include <algorithm>

#include "support/buckets.h"
#include "support/message.h"

namespace spvs::rewrite {
namespace {

using spirv::Block;
using spirv::Module;
using spv::Op;

// An opcode that the grammar lacks may be convergent.
bool IsConvergentItself(const Block& block) { return block.convergent || block.unknown; }

// Calls visit(index into module.functions()) for each function that `block` calls.
template <typename Visit>
void ForEachCallee(const Module& module, const Block& block, Visit&& visit) {
  if (!block.calls) return;
  const std::span functions = module.functions();
  for (const spirv::Instruction call : module.Between(block.phis_end, block.terminator)) {
    if (call.op() != Op::OpFunctionCall) continue;
    const auto found =
        std::ranges::lower_bound(functions, module.DefinitionOf(call[3]).offset, {}, &spirv::Function::begin);
    if (found != functions.end() && found->id == call[3]) visit(found - functions.begin());
  }
}

Status CheckCasesDiffer(const Module& module, const Block& block, Arena& arena) {
  const spirv::Instruction op_switch = module.At(block.terminator);
  const uint32_t literal_words = module.SwitchLiteralWords(op_switch);
  const Arena::Scope scratch(arena);
  auto literals = MakeVector<uint64_t>(arena, block.target_count);
  for (uint32_t word = 3; word < op_switch.size(); word += literal_words + 1) {
    literals.push_back(op_switch[word] | (literal_words == 2 ? uint64_t{op_switch[word + 1]} << 32 : 0));
  }
  std::ranges::sort(literals);
  const auto repeated = std::ranges::adjacent_find(literals);
  if (repeated == literals.end()) return {};
  return MakeError(ErrorCode::kMalformed, "word ", block.terminator, ": the switch in block ",
                   module.Describe(block.label), " has two cases for the value ", *repeated);
}

}  // namespace

void FindConvergentFunctions(const Module& module, Arena& arena, std::vector<bool>& convergent) {
  const std::span functions = module.functions();
  convergent.assign(functions.size(), false);
  if (functions.size() == 1) return;
  const Arena::Scope scratch(arena);
  Buckets<uint32_t> callers(arena, functions.size(), functions.size());
  auto work = MakeVector<uint32_t>(arena, functions.size());
  const auto mark = [&](uint32_t function) {
    if (!convergent[function]) work.push_back(function);
    convergent[function] = true;
  };
  for (uint32_t caller = 0; caller < functions.size(); ++caller) {
    if (functions[caller].block_count == 0) mark(caller);  // Imported.
    for (const Block& block : module.blocks(functions[caller])) {
      if (IsConvergentItself(block)) mark(caller);
      ForEachCallee(module, block, [&](uint32_t callee) { callers.Add(callee, caller); });
    }
  }
  while (!work.empty()) {
    const uint32_t callee = work.back();
    work.pop_back();
    for (const uint32_t caller : callers[callee]) mark(caller);
  }
}

Result<Graph> DescribeFunction(const Module& module, const spirv::Function& function,
                               const std::vector<bool>& convergent_functions, Arena& arena) {
  const std::span blocks = module.blocks(function);
  const std::span successors = module.targets(function);
  GraphBlock* const described = arena.Allocate<GraphBlock>(blocks.size());
  for (uint32_t index = 0; index < blocks.size(); ++index) {
    const Block& block = blocks[index];
    GraphBlock& out = described[index] = {.first_successor = block.first_target - blocks.front().first_target,
                                          .successor_count = block.target_count,
                                          .cost = block.work,
                                          .is_switch = module.At(block.terminator).op() == Op::OpSwitch,
                                          .convergent = IsConvergentItself(block)};
    ForEachCallee(module, block, [&](uint32_t callee) { out.convergent |= convergent_functions[callee]; });
    if (out.is_switch) {
      if (const Status status = CheckCasesDiffer(module, block, arena); !status) return status.error();
    }
    if (block.merge == 0) continue;
    const spirv::Instruction merge = module.At(block.merge);
    out.merge = module.BlockOf(function, merge[1]);
    if (merge.op() != Op::OpLoopMerge) continue;
    // The header stands in for a continue target that is no block: the merge may still be right.
    out.continue_target = module.BlockOf(function, merge[2]);
    if (out.continue_target == spirv::kNoBlock) out.continue_target = index;
  }
  return Graph{{described, blocks.size()}, successors};
}

}  // namespace spvs::rewrite
