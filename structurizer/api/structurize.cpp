#include "spv_structurize/structurize.h"

#include <algorithm>
#include <cstddef>

#include "api/tuning.h"
#include "base/dump.h"
#include "check/control_flow.h"
#include "check/portability.h"
#include "rewrite/function_plan.h"
#include "rewrite/rewrite.h"

namespace spvs {

struct Structurizer::State {
  Tuning tuning;
  Dump dump;
  spirv::Module module;
  rewrite::Globals globals;
  rewrite::Convergence convergence;
  Arena arena;
  spirv::WordBuffer functions;  // The output from the first function on.
  std::vector<uint32_t> spare;  // Takes the output, so that the caller's vector can be the input.
  Statistics statistics;
  uint32_t copied_end = 0;  // The input up to here is accounted for in `functions`.

  void CopyUpTo(uint32_t end) { functions.Append(module.words().subspan(copied_end, end - copied_end)); }

  void PrepareToRewrite() {
    globals.Survey(module);
    convergence.Survey(module, arena);
    const size_t words = module.words().size() - module.globals_end();
    functions.Truncate(0);
    functions.Reserve(words + words / 4);
    copied_end = module.globals_end();
  }

  // glibc returns free memory to the system once there is twice as much as the largest block that it has
  // seen. With many small chunks each fresh context would fault its pages in again, which takes as long as
  // the work. So the first chunk is made large enough for the whole function.
  void ResetArenaFor(const spirv::Function& function) {
    constexpr size_t kBytesPerBlock = 2048, kMostBytes = size_t{4} << 20;
    arena.Reset();
    const Arena::Scope only_reserves(arena);
    arena.Allocate<std::byte>(std::min(kBytesPerBlock * function.block_count, kMostBytes));
  }

  Status Structurize(const spirv::Function& function) {
    if (statistics.changed_functions++ == 0) PrepareToRewrite();
    ResetArenaFor(function);
    const Result<Plan> planned =
        rewrite::PlanFunction(module, function, convergence, tuning.plan, dump, arena);
    if (!planned) return planned.error();
    const Plan& plan = *planned;

    CopyUpTo(function.begin);
    copied_end = function.end;
    const Result<uint32_t> added_phis =
        rewrite::RewriteFunction(module, function, plan, tuning.rewrite, dump, globals, arena, functions);
    if (!added_phis) return added_phis.error();
    statistics.added_phis += *added_phis;
    Count(plan, function);
    return {};
  }

  void Count(const Plan& plan, const spirv::Function& function) {
    const uint32_t added = std::ranges::count(plan.nodes, kNone, &PlanNode::block);
    statistics.added_blocks += added;
    statistics.removed_blocks += function.block_count - (plan.nodes.size() - added);
    statistics.loops += plan.loops;
    statistics.irreducible_loops += plan.irreducible_loops;
    statistics.selectors += plan.tests;
    statistics.reconvergence_choices += plan.reconvergence_choices;
    statistics.depth = std::max(statistics.depth, plan.depth);
  }

  Status WriteModule() {
    if (statistics.changed_functions == 0) {
      spare.assign(module.words().begin(), module.words().end());
      return {};
    }
    CopyUpTo(module.words().size());
    return rewrite::FinishModule(module, functions.words(), globals, spare);
  }
};

Structurizer::Structurizer() : state_(std::make_unique<State>()) {}
Structurizer::Structurizer(const Tuning& tuning, std::string* dump) : Structurizer() {
  state_->tuning = tuning;
  state_->dump = Dump(dump);
}
Structurizer::Structurizer(Structurizer&&) noexcept = default;
Structurizer& Structurizer::operator=(Structurizer&&) noexcept = default;
Structurizer::~Structurizer() = default;

Result<Statistics> Structurizer::Run(View<uint32_t> input, std::vector<uint32_t>& output) {
  return Run(input, output, {});
}

Result<Statistics> Structurizer::Run(View<uint32_t> input, std::vector<uint32_t>& output,
                                     const Options& options) {
  State& state = *state_;
  if (const Status status = state.module.Read(input); !status) return status.error();
  Statistics& statistics = state.statistics = {};
  check::ControlFlowChecker checker(state.module);
  for (const spirv::Function& function : state.module.functions()) {
    if (function.block_count == 0) continue;
    ++statistics.functions;
    statistics.blocks += function.block_count;
    const std::optional shape = checker.ShapeIfStructured(function);
    if (shape && (!options.normalize || check::IsPortable(check::Cfg(state.module, function)))) {
      statistics.loops += shape->loops;
      statistics.depth = std::max(statistics.depth, shape->depth);
    } else if (const Status status = state.Structurize(function); !status) {
      return status.error();
    }
  }
  if (const Status status = state.WriteModule(); !status) return status.error();
  output.swap(state.spare);
  return statistics;
}

Result<std::vector<uint32_t>> Structurize(View<uint32_t> input) { return Structurize(input, {}); }

Result<std::vector<uint32_t>> Structurize(View<uint32_t> input, const Options& options) {
  std::vector<uint32_t> output;
  if (const Result<Statistics> result = Structurizer().Run(input, output, options); !result)
    return result.error();
  return output;
}

}  // namespace spvs
