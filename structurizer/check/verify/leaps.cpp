#include "check/verify/leaps.h"

#include <algorithm>

#include "base/assert.h"
#include "check/verify/selectors.h"

namespace spvs::check {

Leaps::Leaps(const Rewrite& rewrite)
    : rewrite_(rewrite), cfg_(rewrite.after), leaps_(cfg_.size()), onward_(cfg_.size(), kNone) {
  for (uint32_t block = cfg_.size(); block-- > 0;) {
    const std::optional<Leap> edge = ReadOnwardEdge(block);
    if (!edge || cfg_.BlockDefining(edge->selector) == kNone) continue;
    Leap& leap = leaps_[block] = {.selector = edge->selector};
    const uint32_t next = edge->landing;
    if (next <= block || AcrossEdge(SelectorOf(next), block, next) != edge->selector) continue;
    onward_[block] = next;
    leap = *edge;
    const Leap& second = leaps_[next];
    if (second.edges == 0 || second.edges != leaps_[second.landing].edges) continue;
    const Leap& third = leaps_[second.landing];
    leap.landing = third.landing;
    leap.edges = 1 + second.edges + third.edges;
    leap.threshold = std::max({edge->threshold, second.threshold, third.threshold});
  }
}

std::optional<Leaps::Leap> Leaps::ReadOnwardEdge(uint32_t block) const {
  if (!rewrite_.IsAddedBlock(block) || !OnlySteers(block)) return std::nullopt;
  const Op branch = cfg_.Terminator(block).op();
  if (branch == Op::OpBranchConditional) return ReadGuard(block);
  if (branch != Op::OpBranch) return std::nullopt;
  const uint32_t next = cfg_.successors()[block].front();
  return Leap{.selector = AcrossEdge(SelectorOf(next), block, next), .landing = next, .edges = 1};
}

// The block must compare `selector`, or `selector - constant`, with a constant.
std::optional<Leaps::Leap> Leaps::ReadGuard(uint32_t block) const {
  const spirv::Module& module = cfg_.module();
  const Instruction branch = cfg_.Terminator(block);
  if (cfg_.BlockDefining(branch[1]) != block || !IsComparison(module.OpOf(branch[1]))) return std::nullopt;
  const Instruction test = Defining(module, branch[1]);
  Id selector = test[3];
  const std::optional<uint32_t> limit = ConstantBits(module, test[4]);
  std::optional<uint32_t> base = 0;
  if (cfg_.BlockDefining(selector) == block && module.OpOf(selector) == Op::OpISub) {
    const Instruction difference = Defining(module, selector);
    selector = difference[3];
    base = ConstantBits(module, difference[4]);
  }
  if (!limit || !base) return std::nullopt;
  const bool holds_above =
      test.op() == Op::OpINotEqual || test.op() == Op::OpUGreaterThan || test.op() == Op::OpUGreaterThanEqual;
  return Leap{.selector = selector,
              .landing = cfg_.BlockOf(branch[holds_above ? 2 : 3]),
              .edges = 1,
              .threshold = uint64_t{*base} + *limit + 1};
}

// Whether no value of the input can be stored, loaded or made anew in the block.
bool Leaps::OnlySteers(uint32_t block) const {
  for (const Instruction instruction : cfg_.Body(block)) {
    const Op op = instruction.op();
    const bool steers = (IsComparison(op) || op == Op::OpISub) && rewrite_.IsAdded(instruction.result());
    const bool is_inert = op == Op::OpSelectionMerge || op == Op::OpLoopMerge || op == Op::OpLine ||
                          op == Op::OpNoLine || cfg_.module().IsSourceDebugInfo(instruction);
    if (op != Op::OpPhi && !steers && !is_inert) return false;
  }
  return true;
}

Id Leaps::AcrossEdge(Id value, uint32_t from, uint32_t to) const {
  const bool is_computed = cfg_.BlockDefining(value) == to && cfg_.module().OpOf(value) != Op::OpPhi;
  return is_computed ? 0 : rewrite_.phis_after.Across(value, from, to);
}

// A longer leap is an edge and two shorter leaps, which are crossed last first.
Id Leaps::Across(Id value, uint32_t block) {
  struct Task {
    uint32_t block;
    std::optional<uint64_t> key;  // Given once the two shorter leaps are on the stack above.
  };
  std::vector<Task> tasks = {{block}};
  while (!tasks.empty()) {
    const auto [from, finished_key] = tasks.back();
    tasks.pop_back();
    const Leap& leap = leaps_[from];
    SPVS_ASSERT(leap.edges != 0 && from < onward_[from] && onward_[from] <= leap.landing);
    if (finished_key || leap.edges == 1) {
      value = AcrossEdge(value, from, onward_[from]);
      if (finished_key) known_across_.emplace(*finished_key, value);
      continue;
    }
    const uint32_t home = cfg_.BlockDefining(value);
    if (home <= from || home > leap.landing) continue;
    const uint64_t key = uint64_t{from} << 32 | value;
    if (const auto known = known_across_.find(key); known != known_across_.end()) {
      value = known->second;
    } else {
      tasks.insert(tasks.end(), {{from, key}, {onward_[from]}, {leaps_[onward_[from]].landing}});
    }
  }
  return value;
}

}  // namespace spvs::check
