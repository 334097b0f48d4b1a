#include "spv_structurize/check.h"

#include <algorithm>

#include "check/added_values.h"
#include "check/control_flow.h"
#include "check/ssa.h"

namespace spvs {

namespace {

Result<ModuleShape> CheckModule(const spirv::Module& module) {
  const check::ControlFlowChecker control_flow(module);
  ModuleShape total;
  for (const spirv::Function& function : module.functions()) {
    if (function.block_count == 0) continue;
    const check::Cfg cfg(module, function);
    const Result<check::FunctionShape> shape = control_flow.Check(cfg);
    if (!shape) return shape.error();
    if (Status status = check::CheckDominance(cfg); !status) return status.error();
    total.blocks += function.block_count;
    total.largest_function = std::max(total.largest_function, function.block_count);
    total.depth = std::max(total.depth, shape->depth);
  }
  return total;
}

// A use that its definition does not dominate has no meaning, so no rewrite of it can be right. Nor has one
// of an id out of scope, which a rewrite may define or remove, or one of a result that is no value.
Status CheckInputHasMeaning(const spirv::Module& input) {
  for (const spirv::Function& function : input.functions()) {
    if (function.block_count == 0) continue;
    const check::Cfg cfg(input, function);
    Status status = check::CheckScope(cfg);
    if (status) status = check::CheckDominance(cfg);
    if (!status) return MakeError(ErrorCode::kMalformed, "in the input, ", status.error().message);
  }
  return {};
}

}  // namespace

Result<ModuleShape> Check(View<uint32_t> module) {
  spirv::Module index;
  if (Status status = index.Read(module); !status) return status.error();
  return CheckModule(index);
}

Result<ModuleShape> CheckRewrite(View<uint32_t> input, View<uint32_t> output) {
  spirv::Module before, after;
  if (Status status = before.Read(input); !status) return status.error();
  if (Status status = CheckInputHasMeaning(before); !status) return status.error();
  if (Status status = after.Read(output); !status) {
    return MakeError(ErrorCode::kCheckFailed, "the output cannot be read: ", status.error().message);
  }
  if (Status status = check::CheckAddedValues(before, after); !status) return status.error();
  return CheckModule(after);
}

}  // namespace spvs
