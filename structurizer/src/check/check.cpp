#include "spv_structurize/check.h"

#include <algorithm>
#include <vector>

#include "check/added_values.h"
#include "check/constructs.h"
#include "check/headers.h"
#include "check/ssa.h"

namespace spvs {

namespace check {
namespace {

using spirv::Module;

constexpr uint32_t kVersion16 = 0x00010600;
constexpr uint32_t kMaximallyReconvergesKHR = 6023;  // Older headers lack it.

// For each function, whether an entry point that asks for maximal reconvergence can reach it.
std::vector<bool> ReconvergingFunctions(const Module& module) {
  const std::span<const spirv::Function> functions = module.functions();
  std::vector<bool> reached(functions.size());
  std::vector<const spirv::Function*> pending;
  const auto reach = [&](Id id) {
    const auto found =
        std::ranges::lower_bound(functions, module.DefinitionOf(id).offset, {}, &spirv::Function::begin);
    if (found == functions.end() || found->id != id || reached[found - functions.begin()]) return;
    reached[found - functions.begin()] = true;
    pending.push_back(&*found);
  };
  for (const Instruction mode : module.globals()) {
    if (mode.op() == Op::OpExecutionMode && mode[2] == kMaximallyReconvergesKHR) reach(mode[1]);
  }
  while (!pending.empty()) {
    const spirv::Function& caller = *pending.back();
    pending.pop_back();
    for (const Instruction call : module.Between(caller.begin, caller.end)) {
      if (call.op() == Op::OpFunctionCall) reach(call[3]);
    }
  }
  return reached;
}

// Returns the depth of the function.
Result<uint32_t> CheckFunction(const Cfg& cfg, bool maximal_reconvergence) {
  const Result<Nest> nest = FindConstructs(cfg);
  if (!nest) return nest.error();
  Status status = CheckSsa(cfg);
  if (status) status = CheckLayout(cfg);
  if (status && (maximal_reconvergence || cfg.module().version() >= kVersion16))
    status = CheckTargetsDiffer(cfg);
  if (status && maximal_reconvergence) status = CheckDeadJoinsAreDeclared(cfg);
  if (!status) return status.error();
  return std::ranges::max(nest->constructs, {}, &Construct::depth).depth;
}

Result<ModuleShape> CheckModule(const Module& module) {
  const std::vector<bool> reconverging = ReconvergingFunctions(module);
  ModuleShape shape;
  for (size_t index = 0; index < reconverging.size(); ++index) {
    const spirv::Function& function = module.functions()[index];
    if (function.block_count == 0) continue;
    const Result<uint32_t> depth = CheckFunction(Cfg(module, function), reconverging[index]);
    if (!depth) return depth.error();
    shape.blocks += function.block_count;
    shape.largest_function = std::max(shape.largest_function, function.block_count);
    shape.depth = std::max(shape.depth, *depth);
  }
  return shape;
}

}  // namespace
}  // namespace check

Result<ModuleShape> Check(View<uint32_t> module) {
  spirv::Module index;
  if (Status status = index.Read(module); !status) return status.error();
  return check::CheckModule(index);
}

Result<ModuleShape> CheckRewrite(View<uint32_t> input, View<uint32_t> output) {
  spirv::Module before, after;
  Status status = before.Read(input);
  if (status) status = after.Read(output);
  if (status) status = check::CheckAddedValues(before, after);
  if (!status) return status.error();
  return check::CheckModule(after);
}

}  // namespace spvs
