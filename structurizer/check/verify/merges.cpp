// The planner judges all hints at once, from the dominator tree. This takes the opposite way, and shares
// nothing with it. It sees which hints stayed, and for each other one walks the construct that the hint
// describes, in search of a flaw. A hint with no flaw was right, and should have stayed.

#include "check/verify/merges.h"

#include <algorithm>
#include <vector>

#include "check/constructs.h"

namespace spvs::check {
namespace {

// A merge may be reached through guards for break, continue and passing over, and through added loop headers.
constexpr uint32_t kMaxAddedBlocksBeforeMerge = 8;
// Deeper than this, a nest that would pass SPIR-V's limit loses its selections.
constexpr uint32_t kSafeDepth = 1023 / 5;
// Walks end at their first flaw, but many wrong hints could still share one long way to it. They get this
// many steps for each block of the function.
constexpr size_t kStepsPerBlock = 256;

class MergeVerifier {
 public:
  MergeVerifier(const Cfg& before, const Cfg& after, const Nest& nest)
      : before_(before),
        after_(after),
        nest_(nest),
        stayed_(before.size()),
        named_by_(before.size(), kNone),
        walked_for_(before.size(), kNone),
        steps_left_(kStepsPerBlock * before.size()) {}

  Status Run() {
    for (uint32_t header = 0; header < before_.size(); ++header) {
      if (!IsHint(header) || !Stayed(header)) continue;
      stayed_[header] = true;
      named_by_[before_.MergeBlock(header)] = header;
      // Of two hints that name one unreachable block, either may have it.
      const uint32_t target = IsLoop(header) ? before_.ContinueTarget(header) : kNone;
      if (target != kNone && !IsLive(target)) named_by_[target] = header;
    }
    for (uint32_t header = 0; header < before_.size(); ++header) {
      if (IsHint(header) && !stayed_[header] && IsRight(header)) {
        return before_.Violation(header, "its merge block ", before_.Name(before_.MergeBlock(header)),
                                 " is right, but the output does not keep it");
      }
    }
    return {};
  }

 private:
  bool IsLive(uint32_t block) const { return before_.dominators().Reachable(block); }
  bool Dominates(uint32_t above, uint32_t below) const {
    return IsLive(above) && IsLive(below) && before_.dominators().Dominates(above, below);
  }
  bool IsLoop(uint32_t header) const { return before_.MergeOp(header) == Op::OpLoopMerge; }
  bool IsHint(uint32_t block) const {
    return IsLive(block) && before_.MergeOp(block) != Op::OpNop && before_.MergeBlock(block) != kNone &&
           After(block) != kNone;
  }
  uint32_t After(uint32_t block) const { return after_.BlockOf(before_[block].label); }
  uint32_t Before(uint32_t block) const { return before_.BlockOf(after_[block].label); }
  const Construct& ConstructOf(uint32_t block) const { return nest_.constructs[nest_.construct_of[block]]; }

  // ---- What stayed

  bool Stayed(uint32_t hint) const {
    uint32_t header = After(hint);
    if (IsLoop(hint) && after_.MergeOp(header) != Op::OpLoopMerge) {
      // A block that needs a selection of its own gets an empty block in front, as the loop's header.
      header = after_.dominators().Immediate(header);
      if (header == kNone || Before(header) != kNone) return false;
    }
    if (after_.MergeOp(header) != before_.MergeOp(hint)) return false;
    const uint32_t merge = before_.MergeBlock(hint), new_merge = after_.MergeBlock(header);
    if (Before(new_merge) != kNone) return Before(new_merge) == merge;
    if (!IsLive(merge)) return !IsLoop(hint) || !after_.dominators().Reachable(new_merge);
    return After(merge) != kNone && LeadsStraightTo(new_merge, After(merge), /*may_branch=*/!IsLoop(hint));
  }

  // Whether only added blocks lie between the two, and no loop ends on the way. After a loop they may not
  // branch either, except inside a loop that starts there: a part of the old body could be behind such a
  // guard.
  bool LeadsStraightTo(uint32_t from, uint32_t to, bool may_branch) const {
    bool has_branched = false;
    for (uint32_t steps = 0; steps < kMaxAddedBlocksBeforeMerge; ++steps) {
      const uint32_t above = after_.dominators().Immediate(to);
      if (above == kNone || Before(above) != kNone) return false;
      if (nest_.construct_of[to] == kNone || nest_.construct_of[above] == kNone) return false;
      if (LoopDepthOf(to) < LoopDepthOf(above)) return false;
      has_branched |= after_.successors()[above].size() > 1;
      if (after_.MergeOp(above) == Op::OpLoopMerge) has_branched = false;
      if (above == from) return may_branch || !has_branched;
      to = above;
    }
    return false;
  }

  uint32_t LoopDepthOf(uint32_t block) const {
    const uint32_t loop = ConstructOf(block).innermost_loop;
    return loop == kNone ? 0 : nest_.constructs[loop].depth;
  }

  // ---- What was right

  bool IsRight(uint32_t header) {
    const uint32_t merge = before_.MergeBlock(header);
    if (merge == header || named_by_[merge] != kNone || (IsLive(merge) && !Dominates(header, merge)))
      return false;
    if (nest_.construct_of[After(header)] == kNone || ConstructOf(After(header)).depth >= kSafeDepth)
      return false;
    if (!(IsLoop(header) ? !before_.successors()[header].empty() : CanHeadSelection(header))) return false;
    return Walk(header) && IsEnteredOnlyAtHeader(header) && NestsWithWhatStayed(header);
  }

  bool CanHeadSelection(uint32_t header) const {
    const bool is_switch = before_.Terminator(header).op() == Op::OpSwitch;
    if (before_.successors()[header].size() < (is_switch ? 1 : 2)) return false;
    const auto dominates_header = [&](uint32_t block) { return Dominates(block, header); };
    const auto is_dominated = [&](uint32_t block) { return Dominates(header, block); };
    if (std::ranges::any_of(before_.successors()[header], dominates_header) ||
        std::ranges::any_of(before_.predecessors()[header], is_dominated)) {
      return false;
    }
    // In a loop with several entries, dominance does not tell which edges go round.
    const uint32_t loop = LoopHeaderAround(header);
    return loop == kNone || Before(loop) != kNone || Before(after_.successors()[loop][0]) != kNone;
  }

  // The header, in the output, of the innermost loop that holds a block of the input.
  uint32_t LoopHeaderAround(uint32_t block) const {
    const uint32_t loop = ConstructOf(After(block)).innermost_loop;
    return loop == kNone ? kNone : nest_.constructs[loop].header;
  }

  // Whether an edge from the selection at `header` to `target` is a break or a continue.
  bool IsExit(uint32_t header, uint32_t target) const {
    if (Dominates(target, header)) return true;
    const uint32_t scope = named_by_[target];
    if (scope != kNone && ConstructOf(After(header)).breakable_switch == After(scope)) return true;
    const uint32_t loop = LoopHeaderAround(header);
    if (loop == kNone || After(target) == kNone) return false;
    const uint32_t first = Before(Before(loop) != kNone ? loop : after_.successors()[loop][0]);
    if (stayed_[first] && IsLoop(first)) {
      return target == before_.MergeBlock(first) ||
             (target == before_.ContinueTarget(first) && After(target) == after_.ContinueTarget(loop));
    }
    // The loop has lost its hint, so any join outside it may have been its merge.
    const bool is_outside = nest_.construct_of[After(target)] != kNone &&
                            (!after_.dominators().Dominates(loop, After(target)) ||
                             after_.dominators().Dominates(after_.MergeBlock(loop), After(target)));
    return After(target) == after_.ContinueTarget(loop) ||
           (is_outside && before_.predecessors()[target].size() > 1);
  }

  // Lists the construct's blocks in `inside_`. Fails if an edge leaves it illegally.
  bool Walk(uint32_t header) {
    const uint32_t merge = before_.MergeBlock(header);
    inside_.assign(1, header);
    walked_for_[header] = header;
    for (size_t next = 0; next < inside_.size(); ++next) {
      for (const uint32_t target : before_.successors()[inside_[next]]) {
        if (steps_left_ == 0) return false;
        --steps_left_;
        if (target == merge || walked_for_[target] == header) continue;
        if (!IsLoop(header) && IsExit(header, target)) continue;
        if (!Dominates(header, target) || Dominates(merge, target)) return false;
        walked_for_[target] = header;
        inside_.push_back(target);
      }
    }
    return true;
  }

  bool IsEnteredOnlyAtHeader(uint32_t header) const {
    const uint32_t merge = before_.MergeBlock(header);
    const auto is_inside = [&](uint32_t block) { return !IsLive(block) || walked_for_[block] == header; };
    for (const uint32_t block : std::span(inside_).subspan(1)) {
      const std::span<const uint32_t> sources = before_.predecessors()[block];
      if (!std::ranges::all_of(sources, is_inside)) return false;
      // The arms of a selection may not meet before its merge.
      const auto is_entry = [&](uint32_t source) { return IsLive(source) && !Dominates(block, source); };
      const bool is_join = std::ranges::count_if(sources, is_entry) > 1;
      if (!IsLoop(header) && is_join && before_.dominators().Immediate(block) == header) return false;
    }
    const auto may_reach_merge = [&](uint32_t source) {
      return is_inside(source) || Dominates(merge, source);
    };
    return std::ranges::all_of(before_.predecessors()[merge], may_reach_merge) &&
           (!IsLoop(header) || std::ranges::any_of(before_.predecessors()[header], is_inside));
  }

  bool NestsWithWhatStayed(uint32_t header) const {
    const uint32_t merge = before_.MergeBlock(header);
    for (const uint32_t block : inside_) {
      if (named_by_[block] != kNone && block != header && walked_for_[named_by_[block]] != header)
        return false;
      if (!stayed_[block]) continue;
      const uint32_t its_merge = before_.MergeBlock(block);
      if (IsLive(its_merge) && walked_for_[its_merge] != header) return false;
      if (IsLoop(block) && Dominates(block, merge) && !Dominates(its_merge, merge)) return false;
    }
    return true;
  }

  const Cfg& before_;
  const Cfg& after_;
  const Nest& nest_;
  std::vector<bool> stayed_;
  std::vector<uint32_t> named_by_;    // For each block, the header whose merge it stayed.
  std::vector<uint32_t> walked_for_;  // The last header whose construct was found to hold it.
  std::vector<uint32_t> inside_;
  size_t steps_left_;
};

}  // namespace

Status VerifyRightMergesStayed(const Cfg& before, const Cfg& after) {
  const auto has_merge = [](const spirv::Block& block) { return block.merge != 0; };
  if (std::ranges::none_of(before.module().blocks(before.function()), has_merge)) return {};
  const Result<Nest> nest = FindConstructs(after);
  return nest ? MergeVerifier(before, after, *nest).Run() : Status();
}

}  // namespace spvs::check
