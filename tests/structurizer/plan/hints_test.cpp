// A right merge stays whatever else the function holds or lacks, and so the same lanes run together.

#include <gtest/gtest.h>

#include <algorithm>

#include "probe/families.h"
#include "support/lanes.h"
#include "support/plan_oracle.h"

namespace spvs::test {
namespace {

// Puts some unstructured control flow on an edge of `flow`, behind a branch that no lane takes.
void InsertClutter(Dice& dice, Flow& flow, uint32_t own_blocks) {
  const uint32_t source = dice.Below(own_blocks);
  if (flow[source].targets.size() != 1 || flow[source].merge || flow[source].targets[0] <= source) return;
  Flow clutter = dice.OneIn(2)
                     ? RandomJumps(dice, 2 + dice.Below(20))
                     : FlowOf(tools::probe::Generate(dice.Pick(tools::probe::FamilyNames()), 24, source));
  for (uint32_t count = dice.Below(4); count > 0; --count) CorruptMerge(dice, clutter);
  const uint32_t branch = flow.size(), join = branch + 1, first = branch + 2;
  flow.push_back({.targets = {join, first}});
  flow.push_back({.targets = {std::exchange(flow[source].targets[0], branch)}});
  for (FlowBlock& block : clutter) {
    for (uint32_t& target : block.targets) target += first;
    if (block.targets.empty()) block.targets = {join};
    if (block.merge) *block.merge += first;
    if (block.continue_target) *block.continue_target += first;
    flow.push_back(block);
  }
}

class RightHints : public testing::Test {
 protected:
  Plan CheckedPlan(const Flow& flow, Dice& dice, const PlanTuning& tuning) {
    PlannerInput input(flow);
    for (GraphBlock& block : input.blocks) {
      block.cost = dice.OneIn(3) ? 100 : 1;
      block.convergent = dice.OneIn(4);
    }
    const Plan plan = *planner_.Run(input, tuning);
    const std::string fault = FindFault(input, plan);
    if (!fault.empty()) throw std::runtime_error(fault + "\n" + Format(flow));
    return plan;
  }

  static PlanTuning AnyTuning(Dice& dice) {
    return dice.Pick(std::array{kTightTuning, kLowTuning, PlanTuning{}});
  }

  // Returns the blocks whose merge is not their construct's. Added nodes may come first if `is_strict` is not
  // set.
  static std::string LostMerges(const Flow& flow, const Plan& plan, uint32_t own_blocks, bool is_strict) {
    std::vector<const PlanNode*> node_of(flow.size()), loop_of(flow.size());
    for (const PlanNode& node : plan.nodes) {
      if (node.kind == NodeKind::kBlock) node_of[node.block] = &node;
      if (node.loop_entry != kNone) loop_of[node.loop_entry] = &node;
    }
    std::string lost;
    for (uint32_t block = 0; block < own_blocks; ++block) {
      if (!flow[block].merge || node_of[block] == nullptr) continue;
      const uint32_t declared = *flow[block].merge;
      const PlanNode* header = flow[block].continue_target ? loop_of[block] : node_of[block];
      uint32_t merge = header != nullptr ? header->merge : kNone;
      if (merge != kNone && node_of[declared] == nullptr && plan.nodes[merge].kind != NodeKind::kBlock)
        continue;
      const bool may_add = !is_strict || loop_of[declared] != nullptr;
      while (may_add && merge < plan.nodes.size() && plan.nodes[merge].block == kNone) ++merge;
      if (merge >= plan.nodes.size() || plan.nodes[merge].block != declared)
        lost += " " + std::to_string(block);
    }
    return lost;
  }

  static bool IsAllReachable(const Flow& flow, const Plan& plan) {
    return std::ranges::count(plan.nodes, NodeKind::kBlock, &PlanNode::kind) == std::ssize(flow);
  }

  TunedPlanner planner_;
};

TEST_F(RightHints, NeedNoGuardWhenAllAreThere) {
  for (uint32_t seed = 0; seed < Rounds(5'000); ++seed) {
    Dice dice(seed);
    const Flow flow = RandomStructuredFlow(dice, 2 + seed % 40);
    const Plan plan = CheckedPlan(flow, dice, AnyTuning(dice));
    const bool is_plain = !LeavesLoopFromSwitch(flow) && IsAllReachable(flow, plan);
    ASSERT_EQ(LostMerges(flow, plan, flow.size(), is_plain), "") << seed << "\n" << Format(flow);
    ASSERT_TRUE(!is_plain || plan.tests == 0) << seed << "\n" << Format(flow);
  }
}

TEST_F(RightHints, StayWhenOthersAreMissing) {
  uint32_t flows = 0;
  for (uint32_t seed = 0; seed < Rounds(10'000); ++seed) {
    Dice dice(seed);
    Flow flow = RandomStructuredFlow(dice, 2 + seed % 40);
    const uint32_t own_blocks = flow.size(), odds = 1 + dice.Below(4);
    // A loop whose latch nothing reaches leaves no trace when it loses its hint.
    if (!IsAllReachable(flow, CheckedPlan(flow, dice, {}))) continue;
    ++flows;
    for (FlowBlock& block : flow) {
      if (dice.OneIn(block.continue_target ? odds : 2 * odds))
        block.merge = block.continue_target = std::nullopt;
    }
    for (uint32_t count = dice.Below(6); count > 0; --count) InsertClutter(dice, flow, own_blocks);
    ASSERT_EQ(LostMerges(flow, CheckedPlan(flow, dice, AnyTuning(dice)), own_blocks, false), "")
        << seed << "\n"
        << Format(flow);
  }
  EXPECT_GT(flows, 1'000u);
}

TEST_F(RightHints, OfSelectionsHardlyEverGetAGuardInLoopsThatLostTheirOwn) {
  uint32_t flows = 0, with_guard_first = 0;
  for (uint32_t seed = 0; seed < Rounds(10'000); ++seed) {
    Dice dice(seed);
    Flow flow = RandomStructuredFlow(dice, 2 + seed % 30);
    if (LeavesLoopFromSwitch(flow) || !IsAllReachable(flow, CheckedPlan(flow, dice, {}))) continue;
    ++flows;
    for (FlowBlock& block : flow) {
      if (block.continue_target) block.merge = block.continue_target = std::nullopt;
    }
    const Plan plan = *planner_.Run(PlannerInput(flow), {});
    ASSERT_EQ(LostMerges(flow, plan, flow.size(), false), "") << seed << "\n" << Format(flow);
    with_guard_first += !LostMerges(flow, plan, flow.size(), true).empty();
  }
  EXPECT_GT(flows, 1'000u);
  EXPECT_LE(with_guard_first, flows / 1'000);
}

TEST_F(RightHints, OfLoopsKeepTheLanesTogetherAmidWrongMergesAndClutter) {
  for (uint32_t seed = 0; seed < Rounds(5'000); ++seed) {
    Dice dice(seed);
    const Flow original = RandomStructuredFlow(dice, 2 + seed % 40);
    Flow flow = original;
    for (FlowBlock& block : flow) {
      if (block.continue_target) {
        if (dice.OneIn(6)) block.continue_target = dice.Below(flow.size());
      } else if (dice.OneIn(4)) {
        block.merge = dice.OneIn(2) ? std::optional(dice.Below(flow.size())) : std::nullopt;
      }
    }
    for (uint32_t count = dice.Below(8); count > 0; --count) InsertClutter(dice, flow, original.size());
    const Plan plan = CheckedPlan(flow, dice, AnyTuning(dice));
    ASSERT_EQ(RunLanes(flow, plan, original.size(), seed), RunLanes(original, seed)) << seed << "\n"
                                                                                     << Format(flow);
  }
}

TEST_F(RightHints, TheLaneModelSeesABreakBlockLeaveItsLoop) {
  Flow flow = FlowOf({{1}, {2}, {3, 4}, {5}, {1}, {}});
  flow[1].merge = 5;
  flow[1].continue_target = 4;
  const LaneTraces inside = RunLanes(flow, 1);
  flow[1].merge = 3;
  EXPECT_NE(RunLanes(flow, 1), inside);
}

}  // namespace
}  // namespace spvs::test
