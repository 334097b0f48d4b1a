// What holds of all statements and edge roles, on seeded graphs.

#include <gtest/gtest.h>

#include "probe/families.h"
#include "statements/nesting.h"
#include "statements/statement_list.h"
#include "structurizer/statements/oracle.h"
#include "support/plan_oracle.h"

namespace spvs::test {
namespace {

class StatementsProperty : public testing::Test {
 protected:
  void Check(const Flow& flow, uint32_t seed) {
    Dice dice(seed);
    PlannerInput input(flow);
    for (GraphBlock& block : input.blocks) {
      block.cost = dice.OneIn(3) ? 100 : 1;
      block.convergent = dice.OneIn(8);
    }
    try {
      for (const PlanTuning& tuning : {kTightTuning, kLowTuning, PlanTuning{}}) {
        arena_.Reset();
        Plan plan = *planner_.Run(input, tuning);
        plan.roles = FindNesting(input, plan, arena_).roles.values();
        CheckRoles(flow, plan);

        const Graph prepared = PrepareForStatements(input, arena_);
        plan = *planner_.Run(prepared, tuning);
        const StatementList list = ListStatements(prepared, plan, arena_);
        CheckForm(flow, list);
        if (RunLanes(flow, list, seed) != RunLanes(flow, plan, flow.size(), seed))
          throw std::runtime_error("other lanes run together than in the plan");
      }
    } catch (const std::runtime_error& fault) {
      throw std::runtime_error(std::string(fault.what()) + ", seed " + std::to_string(seed) + "\n" +
                               Format(flow));
    }
  }

 private:
  TunedPlanner planner_;
  Arena arena_;
};

TEST_F(StatementsProperty, EverySmallGraph) {
  uint32_t seed = 0;
  for (uint32_t size = 1; size <= 3; ++size)
    ForEachSmallGraph(size, [&](const Flow& flow) { Check(flow, seed++); });
}

TEST_F(StatementsProperty, RandomJumps) {
  for (uint32_t seed = 0; seed < Rounds(1000); ++seed) {
    Dice dice(seed);
    Check(RandomJumps(dice, 2 + seed % 40), seed);
  }
}

TEST_F(StatementsProperty, RightAndWrongHints) {
  for (uint32_t seed = 0; seed < Rounds(2000); ++seed) {
    Dice dice(seed);
    Flow flow = seed % 4 ? RandomStructuredFlow(dice, 2 + seed % 47) : RandomJumps(dice, 2 + seed % 13);
    for (uint32_t count = dice.Below(5); count > 0; --count) CorruptMerge(dice, flow);
    Check(flow, seed);
  }
}

TEST_F(StatementsProperty, EveryFamily) {
  for (const std::string_view family : tools::probe::FamilyNames()) {
    for (uint32_t seed = 0; seed < Rounds(20); ++seed)
      Check(FlowOf(tools::probe::Generate(family, 12 + seed % 20 * 20, seed)), seed);
  }
}

TEST_F(StatementsProperty, StructuredInputKeepsItsLanes) {
  StatementPlanner planner;
  for (uint32_t seed = 0; seed < Rounds(2000); ++seed) {
    Dice dice(seed);
    const Flow flow = RandomStructuredFlow(dice, 2 + seed % 47);
    ASSERT_TRUE(RunLanes(flow, *planner.Run(PlannerInput(flow)), seed) == RunLanes(flow, seed))
        << "seed " << seed << '\n'
        << Format(flow);
  }
}

}  // namespace
}  // namespace spvs::test
