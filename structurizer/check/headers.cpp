#include "check/headers.h"

#include <algorithm>
#include <vector>

namespace spvs::check {

namespace {

constexpr uint32_t kMaxSwitchPairs = 16'383;

Status CheckMergeInstruction(const Cfg& cfg, uint32_t header) {
  const bool is_loop = cfg.MergeOp(header) == Op::OpLoopMerge;
  const Op branch = cfg.Terminator(header).op();
  if (cfg[header].misplaced_merge) {
    return cfg.Violation(header, "a merge instruction is not directly before the branch");
  }
  if (branch != Op::OpBranchConditional && branch != (is_loop ? Op::OpBranch : Op::OpSwitch)) {
    return cfg.Violation(header, spirv::OpcodeName(cfg.MergeOp(header)), " may not precede ",
                         spirv::OpcodeName(branch));
  }
  if (cfg.MergeBlock(header) == kNone || (is_loop && cfg.ContinueTarget(header) == kNone)) {
    return cfg.Violation(header, "its merge instruction names something that is no block of this function");
  }
  if (is_loop && cfg.MergeBlock(header) == cfg.ContinueTarget(header)) {
    return cfg.Violation(header, "its merge block is also its continue target");
  }
  if (is_loop && cfg.MergeBlock(header) == header) return cfg.Violation(header, "it is its own merge block");
  return {};
}

template <typename T>
bool HasRepeats(std::vector<T> values) {
  std::ranges::sort(values);
  return std::ranges::adjacent_find(values) != values.end();
}

}  // namespace

Status CheckMergeInstructions(const Cfg& cfg) {
  std::vector<uint32_t> merged_by(cfg.size(), kNone);
  for (uint32_t header = 0; header < cfg.size(); ++header) {
    if (cfg.MergeOp(header) == Op::OpNop) continue;
    if (Status status = CheckMergeInstruction(cfg, header); !status) return status;
    const uint32_t merge = cfg.MergeBlock(header);
    if (merged_by[merge] != kNone) {
      return cfg.Violation(merge, "it is the merge block of both ", cfg.Name(merged_by[merge]), " and ",
                           cfg.Name(header));
    }
    merged_by[merge] = header;
  }
  return {};
}

Status CheckCaseOrder(const Cfg& cfg, uint32_t header, std::span<const uint32_t> falls_into) {
  std::vector<uint64_t> literals;
  std::vector<uint32_t> order;  // One for each run of equal targets.
  for (const SwitchCase entry : CasesOf(cfg, header)) {
    literals.push_back(entry.literal);
    if (order.empty() || order.back() != entry.target) order.push_back(entry.target);
  }
  if (literals.size() > kMaxSwitchPairs) {
    return cfg.Violation(header, "its OpSwitch has more than ", kMaxSwitchPairs, " cases");
  }
  if (HasRepeats(std::move(literals))) return cfg.Violation(header, "its OpSwitch repeats a literal");
  if (HasRepeats(order)) return cfg.Violation(header, "its OpSwitch entries for one label are not adjacent");

  const uint32_t fallback = DefaultOf(cfg, header);
  const bool default_is_listed = std::ranges::count(order, fallback) != 0;
  for (size_t index = 0; index < order.size(); ++index) {
    uint32_t next = falls_into[order[index]];
    if (next == fallback && !default_is_listed) next = falls_into[fallback];
    if (next != kNone && (index + 1 == order.size() || order[index + 1] != next)) {
      return cfg.Violation(header, "case ", cfg.Name(order[index]), " falls into ", cfg.Name(next),
                           " but does not directly precede it in the OpSwitch");
    }
  }
  return {};
}

Status CheckTargetsDiffer(const Cfg& cfg) {
  for (uint32_t block = 0; block < cfg.size(); ++block) {
    if (cfg.Terminator(block).op() == Op::OpBranchConditional && cfg.successors()[block].size() == 1) {
      return cfg.Violation(block, "the two targets of its conditional branch are the same");
    }
  }
  return {};
}

Status CheckDeadJoinsAreDeclared(const Cfg& cfg) {
  std::vector<bool> declared(cfg.size());
  for (uint32_t block = 0; block < cfg.size(); ++block) {
    if (cfg.MergeOp(block) != Op::OpNop) declared[cfg.MergeBlock(block)] = true;
    if (cfg.MergeOp(block) == Op::OpLoopMerge) declared[block] = declared[cfg.ContinueTarget(block)] = true;
    if (cfg.Terminator(block).op() != Op::OpSwitch) continue;
    for (const uint32_t target : cfg.successors()[block]) declared[target] = true;
  }
  for (uint32_t block = 0; block < cfg.size(); ++block) {
    if (cfg.predecessors()[block].size() > 1 && !declared[block]) {
      return cfg.Violation(block,
                           "under maximal reconvergence, only a declared join may have several "
                           "predecessors, even dead ones");
    }
  }
  return {};
}

}  // namespace spvs::check
