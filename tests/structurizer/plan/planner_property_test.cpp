// What holds of every plan, on seeded graphs.

#include <gtest/gtest.h>

#include <algorithm>

#include "probe/families.h"
#include "support/plan_oracle.h"

namespace spvs::test {
namespace {

class PlannerProperty : public testing::Test {
 protected:
  Plan CheckedPlan(const Flow& flow, const PlannerInput& input) {
    Plan plan;
    for (const PlanTuning& tuning : {kTightTuning, kLowTuning, PlanTuning{}}) {
      plan = *planner_.Run(input, tuning);
      const std::string fault = FindFault(input, plan);
      if (!fault.empty()) throw std::runtime_error(fault + "\n" + Format(flow));
      if (std::ranges::none_of(flow, [](const FlowBlock& block) { return block.merge.has_value(); })) {
        EXPECT_LE(plan.depth, tuning.max_depth) << Format(flow);
      }
    }
    return plan;
  }
  Plan CheckedPlan(const Flow& flow) { return CheckedPlan(flow, PlannerInput(flow)); }

  // Costs and convergent operations steer the choice of continue targets and loop exits.
  Plan CheckedPlanWithContents(const Flow& flow, Dice& dice) {
    PlannerInput input(flow);
    for (GraphBlock& block : input.blocks) {
      block.cost = dice.OneIn(3) ? 100 : 1;
      block.convergent = dice.OneIn(8);
    }
    return CheckedPlan(flow, input);
  }

  TunedPlanner planner_;
};

TEST_F(PlannerProperty, RandomJumps) {
  for (uint32_t seed = 0; seed < Rounds(10'000); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    CheckedPlanWithContents(RandomJumps(dice, 2 + seed % 40), dice);
  }
}

TEST_F(PlannerProperty, RandomJumpsWithRandomDeclarations) {
  for (uint32_t seed = 0; seed < Rounds(10'000); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Flow flow = seed % 2 ? RandomJumps(dice, 2 + seed % 13) : RandomStructuredFlow(dice, 2 + seed % 31);
    for (uint32_t count = 1 + dice.Below(6); count > 0; --count) CorruptMerge(dice, flow);
    CheckedPlanWithContents(flow, dice);
  }
}

// Only a declared switch may fall through, so without its merge such a flow needs a guard.
bool FallsThrough(const Flow& flow) {
  std::vector<uint32_t> switch_of(flow.size(), kNone);
  for (uint32_t block = 0; block < flow.size(); ++block) {
    for (const uint32_t target : flow[block].targets) {
      if (switch_of[target] != kNone && switch_of[target] != block) return true;
      if (flow[block].is_switch && target != flow[block].merge) switch_of[target] = block;
    }
  }
  return false;
}

TEST_F(PlannerProperty, StructuredFlowsWithoutTheirMergesHardlyEverGetASelector) {
  uint32_t flows = 0, with_tests = 0;
  for (uint32_t seed = 0; seed < Rounds(10'000); ++seed) {
    Dice dice(seed);
    const Flow flow = RandomStructuredFlow(dice, 2 + seed % 40);
    if (FallsThrough(flow) || LeavesLoopFromSwitch(flow)) continue;
    PlannerInput input(flow);
    for (GraphBlock& block : input.blocks) {
      block.merge = block.continue_target = kNone;
      block.cost = 1;
    }
    Planner planner;
    const Plan plan = *planner.Run(input);
    // With a dead latch, a loop's breaks are far jumps.
    if (std::ranges::count(plan.nodes, NodeKind::kBlock, &PlanNode::kind) != std::ssize(flow)) continue;
    ++flows;
    with_tests += plan.tests != 0;
  }
  EXPECT_LT(with_tests, flows / 400) << "of " << flows;
}

TEST_F(PlannerProperty, EveryFamilyAtEverySize) {
  for (const std::string_view family : tools::probe::FamilyNames()) {
    for (uint32_t seed = 0; seed < Rounds(60); ++seed) {
      SCOPED_TRACE(std::string(family) + " " + std::to_string(seed));
      Dice dice(seed);
      const Flow flow = FlowOf(tools::probe::Generate(family, 12 + seed % 60 * (seed % 60) / 2, seed));
      CheckedPlanWithContents(flow, dice);
      const Plan plan = CheckedPlan(flow);
      if (family == "structured" && std::ranges::none_of(flow, &FlowBlock::is_switch)) {
        ASSERT_EQ(plan.tests, 0u) << Format(flow);
      }
    }
  }
}

}  // namespace
}  // namespace spvs::test
