// Every small graph, with every choice of hints and switches, under limits that make it reach every fallback.

#include <gtest/gtest.h>

#include "support/plan_oracle.h"

namespace spvs::test {
namespace {

class Exhaustive : public testing::Test {
 protected:
  void Check(const Flow& flow, bool has_hints) {
    const PlannerInput input(flow);
    for (const PlanTuning& tuning : {kTightTuning, PlanTuning{}}) {
      const Plan plan = *planner_.Run(input, tuning);
      std::string fault = FindFault(input, plan);
      if (!has_hints && plan.depth > tuning.max_depth) fault = "too deep";
      if (!fault.empty()) throw std::runtime_error(fault + "\n" + Format(flow));
    }
    ++count_;
  }

  // Gives up to `most` of the blocks from `first` on every possible hint. The last block is unreachable.
  void CheckWithHints(Flow& flow, uint32_t first, uint32_t most) {
    Check(flow, true);
    for (uint32_t header = first; most > 0 && header + 1 < flow.size(); ++header) {
      for (uint32_t merge = 0; merge < flow.size(); ++merge) {
        for (uint32_t target = 0; target <= flow.size(); ++target) {
          flow[header].merge = merge;
          flow[header].continue_target = target < flow.size() ? std::optional(target) : std::nullopt;
          CheckWithHints(flow, header + 1, most - 1);
        }
      }
      flow[header].merge = flow[header].continue_target = std::nullopt;
    }
  }

  void CheckAll(uint32_t size, uint32_t most_hints) {
    ForEachSmallGraph(size, [&](Flow flow) {
      // The unreachable block can be a dead merge, or the dead latch of a loop at block 1.
      flow.push_back({.targets = {std::min(1u, size - 1)}});
      CheckWithHints(flow, 0, most_hints);
      for (FlowBlock& block : flow) block.is_switch = !block.targets.empty();
      CheckWithHints(flow, 0, most_hints);
    });
  }

  TunedPlanner planner_;
  size_t count_ = 0;
};

TEST_F(Exhaustive, UpToFiveBlocksWithoutHints) {
  for (uint32_t size = 1; size <= 5; ++size)
    ForEachSmallGraph(size, [&](const Flow& flow) { Check(flow, false); });
  EXPECT_EQ(count_, 362'568u);
}

// With SPVS_TEST_EFFORT above 1 the rest go one step further, which takes minutes.
uint32_t Extra() { return Rounds(1) > 1; }

TEST_F(Exhaustive, EveryChoiceOfSwitches) {
  const uint32_t size = 3 + Extra();
  ForEachSmallGraph(size, [&](Flow flow) {
    for (uint32_t switches = 1; switches < 1u << size; ++switches) {
      for (uint32_t block = 0; block < size; ++block)
        flow[block].is_switch = (switches >> block & 1) != 0 && !flow[block].targets.empty();
      Check(flow, false);
    }
  });
  EXPECT_GT(count_, 1'000u);
}

TEST_F(Exhaustive, AnyHintOnOneBlock) {
  CheckAll(3 + Extra(), 1);
  EXPECT_GT(count_, 10'000u);
}

TEST_F(Exhaustive, AnyHintsOnTwoBlocks) {
  CheckAll(2 + Extra(), 2);
  EXPECT_GT(count_, 1'000u);
}

}  // namespace
}  // namespace spvs::test
