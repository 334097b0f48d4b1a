#include "check/cfg.h"

#include "base/assert.h"

namespace spvs::check {

namespace {

Digraph DistinctSuccessors(const spirv::Module& module, const spirv::Function& function) {
  SPVS_ASSERT(function.block_count != 0, "A declaration has no graph.");
  std::vector<Edge> edges;
  edges.reserve(2 * function.block_count);
  std::vector<uint32_t> last_source(function.block_count, kNone);
  for (uint32_t block = 0; block < function.block_count; ++block) {
    for (const uint32_t target : module.targets(module.blocks(function)[block])) {
      if (last_source[target] != block) edges.push_back({block, target});
      last_source[target] = block;
    }
  }
  return {function.block_count, edges};
}

}  // namespace

Cfg::Cfg(const spirv::Module& module, const spirv::Function& function)
    : module_(module),
      function_(function),
      successors_(DistinctSuccessors(module, function)),
      predecessors_(successors_.Reversed()),
      dominators_(successors_, predecessors_) {}

bool IsVariable(Op op) { return op == Op::OpVariable || op == Op::OpUntypedVariableKHR; }

std::vector<SwitchCase> CasesOf(const Cfg& cfg, uint32_t block) {
  const Instruction op_switch = cfg.Terminator(block);
  SPVS_ASSERT(op_switch.op() == Op::OpSwitch);
  const uint32_t width = cfg.module().SwitchLiteralWords(op_switch);
  std::vector<SwitchCase> cases;
  for (uint32_t word = 3; word < op_switch.size(); word += width + 1) {
    const uint64_t high = width == 2 ? op_switch[word + 1] : 0;
    cases.push_back({high << 32 | op_switch[word], cfg.BlockOf(op_switch[word + width])});
  }
  return cases;
}

}  // namespace spvs::check
