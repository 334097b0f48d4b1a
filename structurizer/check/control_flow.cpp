#include "check/control_flow.h"

#include <algorithm>
#include <set>

#include "base/assert.h"
#include "check/constructs.h"
#include "check/headers.h"
#include "check/ssa.h"

namespace spvs::check {

namespace {

using spirv::Module;

constexpr uint32_t kVersion16 = 0x00010600;

// The entry points that ask for maximal reconvergence, and all that they call.
std::vector<Id> ReconvergingFunctions(const Module& module) {
  std::set<Id> reached;
  std::vector<Id> pending;
  const auto reach = [&](Id function) {
    if (module.OpOf(function) == Op::OpFunction && reached.insert(function).second)
      pending.push_back(function);
  };
  for (const Instruction mode : module.globals()) {
    if (mode.op() == Op::OpExecutionMode &&
        spv::ExecutionMode{mode[2]} == spv::ExecutionMode::MaximallyReconvergesKHR)
      reach(mode[1]);
    if (mode.op() == Op::OpName || mode.op() == Op::OpDecorate || mode.op() == Op::OpTypeVoid)
      break;  // Past the modes.
  }
  while (!pending.empty()) {
    const uint32_t begin = module.DefinitionOf(pending.back()).offset;
    pending.pop_back();
    for (const Instruction call : module.Between(begin, module.words().size())) {
      if (call.op() == Op::OpFunctionCall) reach(call[3]);
      if (call.op() == Op::OpFunctionEnd) break;
    }
  }
  return {reached.begin(), reached.end()};
}

Status CheckBlockOrder(const Cfg& cfg) {
  for (uint32_t block = 0; block < cfg.size(); ++block) {
    const uint32_t dominator = cfg.dominators().Immediate(block);
    if (dominator != kNone && dominator > block) {
      return cfg.Violation(block, "it is listed before its dominator ", cfg.Name(dominator));
    }
  }
  return {};
}

bool IsOnePlainBlock(const Module& module, const spirv::Function& function) {
  const spirv::Block& first = module.blocks(function).front();
  return function.block_count == 1 && first.target_count == 0 && first.merge == 0 &&
         first.phis_end == first.begin + module.At(first.begin).size();
}

// Whether control parts before any construct has begun, as it does in a function of bare jumps.
bool BranchesOutsideAnyConstruct(const Module& module, const spirv::Function& function) {
  uint32_t index = 0;
  for (uint32_t steps = 0; steps < function.block_count; ++steps) {
    const spirv::Block& block = module.blocks(function)[index];
    const std::span<const uint32_t> targets = module.targets(block);
    if (block.merge != 0 || targets.empty()) return false;
    if (targets.front() != targets.back()) return true;
    index = targets.front();
  }
  return false;
}

}  // namespace

ControlFlowChecker::ControlFlowChecker(const Module& module)
    : module_(module), reconverging_(ReconvergingFunctions(module)) {}

Result<FunctionShape> ControlFlowChecker::Check(const Cfg& cfg) const {
  SPVS_ASSERT(&cfg.module() == &module_);
  const Result<Nest> nest = FindConstructs(cfg);
  if (!nest) return nest.error();
  const bool is_reconverging = std::ranges::binary_search(reconverging_, cfg.function().id);
  Status status = CheckEdges(cfg);
  if (status) status = CheckBlockOrder(cfg);
  if (status && (is_reconverging || module_.version() >= kVersion16)) status = CheckTargetsDiffer(cfg);
  if (status && is_reconverging) status = CheckDeadJoinsAreDeclared(cfg);
  if (!status) return status.error();

  FunctionShape shape;
  for (const Construct& construct : nest->constructs) {
    shape.depth = std::max(shape.depth, construct.depth);
    if (construct.kind == Construct::Kind::kLoop) ++shape.loops;
  }
  return shape;
}

std::optional<FunctionShape> ControlFlowChecker::ShapeIfStructured(const spirv::Function& function) const {
  if (function.block_count == 0 || IsOnePlainBlock(module_, function)) return FunctionShape{};
  if (BranchesOutsideAnyConstruct(module_, function)) return std::nullopt;
  const Result<FunctionShape> shape = Check(Cfg(module_, function));
  return shape ? std::optional(*shape) : std::nullopt;
}

}  // namespace spvs::check
