#include "check/portability.h"

#include <algorithm>
#include <ranges>
#include <vector>

#include "base/assert.h"
#include "check/constructs.h"

namespace spvs::check {
namespace {

using Kind = Construct::Kind;

bool IsLoopHeader(const Cfg& cfg, uint32_t block) { return cfg.MergeOp(block) == Op::OpLoopMerge; }

bool ListsConstructsInOrder(const Cfg& cfg, const Nest& nest) {
  std::vector<uint32_t> last_block(nest.constructs.size());
  for (uint32_t block = 0; block < cfg.size(); ++block) {
    if (nest.construct_of[block] != kNone) last_block[nest.construct_of[block]] = block;
  }
  for (size_t index = nest.constructs.size() - 1; index > 0; --index) {
    const Construct& construct = nest.constructs[index];
    if (last_block[index] > cfg.MergeBlock(construct.header)) return false;
    // The constructs of a loop's body have higher indices than its continue construct, so they are counted.
    if (construct.kind == Kind::kContinue && last_block[construct.parent] > construct.entry) return false;
    last_block[construct.parent] = std::max(last_block[construct.parent], last_block[index]);
  }
  return true;
}

bool SharesLoopHeader(const Cfg& cfg, const Construct& construct) {
  if (construct.kind == Kind::kCase) return IsLoopHeader(cfg, construct.entry);
  return IsLoopHeader(cfg, cfg.MergeBlock(construct.header));
}

bool LeavesLoopFromSwitch(const Cfg& cfg, const Nest& nest) {
  // For each construct, whether two switches, or one with only a default, lie between it and its loop.
  std::vector<bool> stops_continue(nest.constructs.size());
  for (size_t index = 1; index < nest.constructs.size(); ++index) {
    const Construct& construct = nest.constructs[index];
    if (construct.breakable_switch == kNone) continue;
    const bool is_inside_switch = nest.constructs[construct.parent].breakable_switch != kNone;
    stops_continue[index] = construct.kind == Kind::kSwitch
                                ? is_inside_switch || cfg[construct.header].target_count == 1
                                : stops_continue[construct.parent];
  }
  for (uint32_t block = 0; block < cfg.size(); ++block) {
    const uint32_t index = nest.construct_of[block];
    if (index == kNone) continue;
    const Construct& construct = nest.constructs[index];
    if (construct.breakable_switch == kNone || construct.innermost_loop == kNone) continue;
    const uint32_t loop = nest.constructs[construct.innermost_loop].header;
    for (const uint32_t target : cfg.successors()[block]) {
      if (target == cfg.MergeBlock(loop) || (stops_continue[index] && target == cfg.ContinueTarget(loop)))
        return true;
    }
  }
  return false;
}

}  // namespace

bool IsPortable(const Cfg& cfg) {
  const Result<Nest> nest = FindConstructs(cfg);
  SPVS_ASSERT(static_cast<bool>(nest), "the function is structured");
  const auto shares_loop_header = [&](const Construct& construct) {
    return SharesLoopHeader(cfg, construct);
  };
  return ListsConstructsInOrder(cfg, *nest) &&
         std::ranges::none_of(nest->constructs | std::views::drop(1), shares_loop_header) &&
         !LeavesLoopFromSwitch(cfg, *nest);
}

}  // namespace spvs::check
