#include "rewrite/function_graph.h"

#include <algorithm>
#include <utility>

#include "base/buckets.h"
#include "base/message.h"

namespace spvs::rewrite {
namespace {

using spirv::Block;
using spirv::Module;
using spv::Op;

// An index into module.functions(), or kNone.
uint32_t FunctionNamed(const Module& module, spirv::Id id) {
  const std::span functions = module.functions();
  const auto found =
      std::ranges::lower_bound(functions, module.DefinitionOf(id).offset, {}, &spirv::Function::begin);
  return found != functions.end() && found->id == id ? found - functions.begin() : kNone;
}

Status CheckCasesDiffer(const Module& module, const Block& block, Arena& arena) {
  const spirv::Instruction op_switch = module.At(block.terminator);
  const uint32_t literal_words = module.SwitchLiteralWords(op_switch);
  const Arena::Scope scratch(arena);
  Vector<uint64_t> literals(arena, block.target_count);
  for (uint32_t word = 3; word < op_switch.size(); word += literal_words + 1) {
    literals.push_back(op_switch[word] | (literal_words == 2 ? uint64_t{op_switch[word + 1]} << 32 : 0));
  }
  std::ranges::sort(literals);
  const auto repeated = std::ranges::adjacent_find(literals);
  if (repeated == literals.end()) return {};
  return MakeError(ErrorCode::kMalformed, "word ", block.terminator, ": the switch in block ",
                   module.Describe(block.label), " has two cases for the value ", *repeated);
}

// An unknown opcode at the end of a block is taken to leave the function. One that names a block may not.
Status CheckLeavesFunction(const Module& module, const spirv::Function& function, const Block& block) {
  const spirv::Instruction last = module.At(block.terminator);
  if (spirv::InfoOf(last.op()).known()) return {};
  for (uint32_t word = 1; word < last.size(); ++word) {
    if (module.BlockOf(function, last[word]) == spirv::kNoBlock) continue;
    return MakeError(ErrorCode::kUnsupported, "word ", block.terminator, ": block ",
                     module.Describe(block.label), " ends in the unknown ", spirv::OpcodeName(last.op()),
                     ", which may branch to ", module.Describe(last[word]));
  }
  return {};
}

}  // namespace

void FindConvergentBlocks(const Module& module, Arena& arena, std::vector<uint8_t>& convergent) {
  const std::span functions = module.functions();
  const Arena::Scope scratch(arena);
  const std::span function_of = arena.Array<uint32_t>(module.blocks().size());
  const std::span reached = arena.Array<bool>(functions.size());
  Vector<uint32_t> work(arena, functions.size());
  const auto reach = [&](uint32_t function) {
    if (!std::exchange(reached[function], true)) work.push_back(function);
  };
  convergent.resize(module.blocks().size());
  for (uint32_t index = 0; index < functions.size(); ++index) {
    const spirv::Function& function = functions[index];
    if (function.block_count == 0) reach(index);  // Imported.
    for (uint32_t block = function.first_block; block < function.first_block + function.block_count;
         ++block) {
      function_of[block] = index;
      // An opcode that the grammar lacks may be convergent.
      convergent[block] = module.blocks()[block].convergent || module.blocks()[block].unknown;
      if (convergent[block]) reach(index);
    }
  }
  if (work.empty()) return;

  Buckets<uint32_t, uint32_t> calling_blocks(arena, functions.size(), module.calls().size());
  for (const auto [block, callee] : module.calls()) {
    if (const uint32_t function = FunctionNamed(module, callee); function != kNone)
      calling_blocks.Add(function, block);
  }
  while (!work.empty()) {
    const uint32_t callee = work.back();
    work.pop_back();
    for (const uint32_t block : calling_blocks[callee]) {
      convergent[block] = true;
      reach(function_of[block]);
    }
  }
}

Result<Graph> DescribeFunction(const Module& module, const spirv::Function& function,
                               std::span<const uint8_t> convergent_blocks, Arena& arena) {
  const std::span blocks = module.blocks(function);
  const std::span successors = module.targets(function);
  GraphBlock* const described = arena.Allocate<GraphBlock>(blocks.size());
  for (uint32_t index = 0; index < blocks.size(); ++index) {
    const Block& block = blocks[index];
    GraphBlock& out = described[index] = {.first_successor = block.first_target - blocks.front().first_target,
                                          .successor_count = block.target_count,
                                          .cost = block.work,
                                          .is_switch = module.At(block.terminator).op() == Op::OpSwitch,
                                          .convergent = convergent_blocks[function.first_block + index] != 0};
    if (out.is_switch) {
      if (const Status status = CheckCasesDiffer(module, block, arena); !status) return status.error();
    }
    if (block.unknown) {
      if (const Status status = CheckLeavesFunction(module, function, block); !status) return status.error();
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
