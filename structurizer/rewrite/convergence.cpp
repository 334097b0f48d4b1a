#include "rewrite/convergence.h"

#include <algorithm>
#include <utility>

#include "base/buckets.h"

namespace spvs::rewrite {
namespace {

// Returns an index into module.functions(), or kNone.
uint32_t FunctionNamed(const spirv::Module& module, spirv::Id id) {
  const std::span functions = module.functions();
  const auto found =
      std::ranges::lower_bound(functions, module.DefinitionOf(id).offset, {}, &spirv::Function::begin);
  return found != functions.end() && found->id == id ? found - functions.begin() : kNone;
}

bool HasWideBarrier(const spirv::Module& module, const spirv::Block& block) {
  for (const spirv::Instruction instruction : module.Between(block.phis_end, block.terminator)) {
    if (instruction.op() != spv::Op::OpControlBarrier) continue;
    const spirv::Id scope = instruction[1];
    if (module.OpOf(scope) != spv::Op::OpConstant ||
        module.At(module.DefinitionOf(scope).offset)[3] != std::to_underlying(spv::Scope::Subgroup)) {
      return true;
    }
  }
  return false;
}

}  // namespace

void Convergence::Survey(const spirv::Module& module, Arena& arena) {
  for (Marks* marks : {&convergent_, &subgroup_, &barrier_}) {
    marks->blocks.assign(module.blocks().size(), 0);
    marks->functions.assign(module.functions().size(), 0);
  }
  for (uint32_t index = 0; index < module.functions().size(); ++index) {
    const spirv::Function& function = module.functions()[index];
    // Nobody knows what an imported function does.
    convergent_.functions[index] = function.block_count == 0;
    for (uint32_t block = function.first_block; block < function.first_block + function.block_count;
         ++block) {
      const spirv::Block& facts = module.blocks()[block];
      if (!facts.convergent && !facts.unknown) continue;
      convergent_.functions[index] = convergent_.blocks[block] = 1;
      subgroup_.functions[index] |= subgroup_.blocks[block] = facts.has_subgroup_operation;
      barrier_.functions[index] |= barrier_.blocks[block] = facts.convergent && HasWideBarrier(module, facts);
    }
  }
  if (module.calls().empty()) return;
  for (Marks* marks : {&convergent_, &subgroup_, &barrier_}) SpreadToCallers(module, *marks, arena);
}

void Convergence::SpreadToCallers(const spirv::Module& module, Marks& marks, Arena& arena) {
  const std::span functions = module.functions();
  const Arena::Scope scratch(arena);
  Vector<uint32_t> work(arena, functions.size());
  for (uint32_t function = 0; function < functions.size(); ++function) {
    if (marks.functions[function] != 0) work.push_back(function);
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
      marks.blocks[block] = 1;
      const uint32_t begin = module.blocks()[block].begin;
      const uint32_t caller =
          std::ranges::upper_bound(functions, begin, {}, &spirv::Function::begin) - functions.begin() - 1;
      if (std::exchange(marks.functions[caller], 1) == 0) work.push_back(caller);
    }
  }
}

bool Convergence::MayReadOtherLanes(const spirv::Module& module, spirv::Instruction instruction) const {
  if (instruction.op() != spv::Op::OpFunctionCall) return module.IsSubgroupOperation(instruction);
  const uint32_t callee = FunctionNamed(module, instruction[3]);
  return callee != kNone && subgroup_.functions[callee] != 0;
}

}  // namespace spvs::rewrite
