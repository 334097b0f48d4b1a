#include "rewrite/rewrite.h"

#include "base/message.h"
#include "rewrite/dead_ids.h"
#include "rewrite/phi_cleanup.h"
#include "rewrite/repair.h"
#include "rewrite/switch_variables.h"
#include "rewrite/to_string.h"
#include "rewrite/validate.h"
#include "rewrite/writer.h"

namespace spvs::rewrite {
namespace {

Error OutOfIds(const std::string& subject) {
  return MakeError(ErrorCode::kLimitExceeded, subject, " needs ids past SPIR-V's limit of ",
                   spirv::kMaxIdBound);
}

// The passes stop short once the module has run out of ids, so their results are of no use then.
Error OutOfIds(const Context& context) {
  return OutOfIds("function " + context.module.Describe(context.source.function().id));
}

size_t InputBudget(const Context& context, const SplitRanges& splits) {
  const RewriteTuning& tuning = context.tuning;
  return size_t{tuning.inputs_per_word} * context.source.word_count() +
         (splits.enabled() ? tuning.input_allowance_when_splitting : tuning.input_allowance);
}

// Only a guard can break dominance.
Result<Edits> RepairIfGuarded(const Context& context, const SplitRanges& splits, const Dump& dump,
                              PhiTable& phis) {
  if (!context.plan.has_guards()) return Edits(context);
  const Cuts cuts(context, splits.enabled());
  dump("cuts", context, cuts);
  return RepairDominance(context, cuts, splits, InputBudget(context, splits), phis);
}

Result<uint32_t> RunPasses(const Context& context, const Dump& dump, spirv::WordBuffer& output) {
  if constexpr (kDebugChecks) ValidatePlan(context);
  Result<PhiTable> phis = ReadPhis(context);
  if (!phis) return phis.error();

  const SplitRanges splits(context, *phis);
  Result<Edits> edits = RepairIfGuarded(context, splits, dump, *phis);
  if (!edits) return edits.error();
  if (context.globals.IsOutOfIds()) return OutOfIds(context);
  dump("repaired phis", context, *phis);
  if constexpr (kDebugChecks) ValidateValues(context, *phis, *edits, Stage::kRepaired);

  const SlotAssignment slots = AssignSlots(context, InputBudget(context, splits), *phis, *edits);
  dump("slots", context, *phis, slots);

  const BooleanGuards boolean_guards = FindBooleanGuards(context.plan, context.arena);
  const GuardOperands guard_operands = ForwardValues(context, slots, boolean_guards, *phis);
  if (context.globals.IsOutOfIds()) return OutOfIds(context);
  dump("forwarded phis", context, *phis);
  dump("guards", context, boolean_guards, guard_operands);
  if constexpr (kDebugChecks) ValidateValues(context, *phis, *edits, Stage::kForwarded);

  RemoveTrivialPhis(context, splits.enabled(), *phis);
  UseVariablesInSwitches(context, *phis, *edits);
  if (const Status status = SpillLongPhis(context, *phis, *edits); !status) return status.error();
  ForgetLaterLabels(context, *edits);
  dump("final phis", context, *phis);
  dump("edits", context, *edits);
  if constexpr (kDebugChecks) ValidateValues(context, *phis, *edits, Stage::kFinished);

  RemoveDeadIds(context);
  const uint32_t added_phis = WriteFunction(context, *phis, *edits, boolean_guards, guard_operands, output);
  if (context.globals.IsOutOfIds()) return OutOfIds(context);
  return added_phis;
}

}  // namespace

Result<uint32_t> RewriteFunction(const spirv::Module& module, const spirv::Function& function,
                                 const Plan& plan, const RewriteTuning& tuning, const Dump& dump,
                                 Globals& globals, Arena& arena, spirv::WordBuffer& output) {
  const SourceFunction source(module, function);
  const PlanIndex index(plan, source.block_count(), arena);
  NewValues values(globals, index.node_count(), arena);
  return RunPasses({module, source, index, tuning, globals, values, arena}, dump, output);
}

Status FinishModule(const spirv::Module& module, spirv::Words functions, Globals& globals,
                    std::vector<uint32_t>& output) {
  DefineDanglingIds(module, functions, globals);
  if (globals.IsOutOfIds()) return OutOfIds("the module");
  output.clear();
  output.reserve(globals.size_hint() + functions.size());
  globals.Write(output);
  output.insert(output.end(), functions.begin(), functions.end());
  return {};
}

}  // namespace spvs::rewrite
