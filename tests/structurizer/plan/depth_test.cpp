// Nests at the limit of depth and far past it.

#include <gtest/gtest.h>

#include <optional>
#include <utility>
#include <vector>

#include "probe/families.h"
#include "support/lanes.h"
#include "support/plan_oracle.h"

namespace spvs::test {
namespace {

enum class Level : uint8_t { kIf, kSwitch, kLoop, kLoopWithTail, kTwoEntryLoop };

// Each level is a head block, what is inside it, and a foot block. With `far_exits`, feet may also jump to
// the end.
Flow Nest(const std::vector<Level>& levels, bool far_exits = false) {
  const uint32_t depth = levels.size(), end = 2 * depth + 2;
  Flow flow(end + 1);
  flow[0].targets = {1};
  flow[depth + 1].targets = {depth + 2};
  for (uint32_t level = 0; level < depth; ++level) {
    const uint32_t head = 1 + level, foot = end - 1 - level;
    flow[head].targets = {head + 1, foot};
    flow[foot].targets = {foot + 1};
    flow[head].is_switch = levels[level] == Level::kSwitch;
    if (levels[level] == Level::kLoop) flow[head].targets = {head + 1};
    if (levels[level] == Level::kLoop || levels[level] == Level::kTwoEntryLoop)
      flow[foot].targets.push_back(head);
    if (levels[level] == Level::kTwoEntryLoop) flow[head - 1].targets.push_back(foot);
    if (levels[level] == Level::kLoopWithTail) {
      flow[head].targets.back() = flow.size();
      flow.push_back({.targets = {head, foot}});
    }
    if (far_exits && level % 3 == 0) flow[foot].targets.push_back(end);
  }
  for (FlowBlock& block : flow) block.is_switch |= block.targets.size() > 2;
  return flow;
}

class Depth : public testing::Test {
 protected:
  Plan CheckedPlan(const Flow& flow, std::optional<uint32_t> convergent_block = {}) {
    PlannerInput input(flow);
    if (convergent_block) input.blocks[*convergent_block].convergent = true;
    const Plan plan = *planner_.Run(input);
    EXPECT_EQ(FindFault(input, plan), "");
    return plan;
  }

  Planner planner_;
};

TEST_F(Depth, TheLimitItselfNeedsNoSelector) {
  for (const Level level : {Level::kIf, Level::kSwitch, Level::kLoop}) {
    const Plan at_limit = CheckedPlan(Nest(std::vector(kMaxNestingDepth, level)), kMaxNestingDepth);
    EXPECT_EQ(at_limit.depth, kMaxNestingDepth);
    EXPECT_EQ(at_limit.tests, 0u);
    EXPECT_GT(CheckedPlan(Nest(std::vector(kMaxNestingDepth + 1, level)), kMaxNestingDepth + 1).tests, 0u);
  }
}

TEST_F(Depth, AnyNestIsFlattenedToLinearSize) {
  for (const Level level :
       {Level::kIf, Level::kSwitch, Level::kLoop, Level::kLoopWithTail, Level::kTwoEntryLoop}) {
    for (const bool far_exits : {false, true}) {
      const Flow flow = Nest(std::vector(1'000, level), far_exits);
      EXPECT_LT(CheckedPlan(flow).nodes.size(), 5 * flow.size());
      EXPECT_LT(CheckedPlan(flow, /*convergent_block=*/1'000).nodes.size(), 5 * flow.size());
    }
  }
}

TEST_F(Depth, MixedNestsWithDeclarations) {
  for (uint32_t seed = 0; seed < Rounds(300); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    std::vector<Level> levels(20 + dice.Below(150));
    const uint32_t kinds = 1 + dice.Below(5);
    for (Level& level : levels) level = static_cast<Level>(dice.OneIn(2) ? 0 : dice.Below(kinds));
    Flow flow = Nest(levels, dice.OneIn(2));
    for (uint32_t level = 0; level < levels.size() && seed % 2 == 0; ++level) {
      const uint32_t foot = 2 * levels.size() + 1 - level;
      flow[1 + level].merge = foot;
      if (levels[level] == Level::kLoopWithTail) flow[1 + level].continue_target = flow[1 + level].targets[1];
    }
    CheckedPlan(flow);
    CheckedPlan(flow, /*convergent_block=*/levels.size());
  }
}

TEST_F(Depth, LanesDoNotWaitAtEachLevelOfADeepNest) {
  EXPECT_EQ(CheckedPlan(Nest(std::vector(10, Level::kLoop))).loops, 10u);
  EXPECT_EQ(CheckedPlan(Nest(std::vector(11, Level::kLoop))).loops, 3u);
}

TEST_F(Depth, LanesStillWaitInEveryLoopAroundAConvergentBlock) {
  const Flow flow = Nest(std::vector(20, Level::kLoop));
  EXPECT_EQ(CheckedPlan(flow, /*convergent_block=*/21).loops, 20u);
  EXPECT_EQ(CheckedPlan(flow, /*convergent_block=*/10).loops, 20u);
  EXPECT_EQ(CheckedPlan(flow, /*convergent_block=*/9).loops, 9u + 3);
}

// The plain nest dispatches from 18 levels down, where a loop with several entries would count as too deep.
TEST_F(Depth, APlainNestDoesNotFlattenTheConvergentLoopsAroundIt) {
  EXPECT_EQ(CheckedPlan(Nest(std::vector(17 + 11, Level::kLoop)), /*convergent_block=*/17).loops, 17u + 3);
}

TEST_F(Depth, ShapesThatAreOnlyFasterKeepTheLanesOfConvergentBlocks) {
  constexpr PlanTuning kNever{.max_cases_with_breaks = UINT32_MAX, .max_waiting_loops = UINT32_MAX};
  constexpr PlanTuning kAlways{.max_cases_with_breaks = 0, .max_waiting_loops = 1, .kept_waiting_loops = 0};
  TunedPlanner planner;
  uint32_t dissolved = 0;
  for (uint32_t seed = 0; seed < Rounds(300); ++seed) {
    Dice dice(seed);
    Flow flow = seed % 3 == 0 ? RandomJumps(dice, 4 + seed % 16) : RandomStructuredFlow(dice, 8 + seed % 32);
    for (FlowBlock& block : flow) {
      if (!dice.OneIn(4)) block.merge = block.continue_target = std::nullopt;
    }
    PlannerInput input(flow);
    for (GraphBlock& block : input.blocks) block.convergent = dice.OneIn(8);
    uint32_t loops = 0;
    const auto run = [&](const PlanTuning& tuning) {
      const Plan plan = *planner.Run(input, tuning);
      dissolved += plan.loops < std::exchange(loops, plan.loops);
      LaneTraces traces = RunLanes(flow, plan, flow.size(), seed);
      for (auto& trace : traces)
        std::erase_if(trace, [&](const auto& step) { return !input.blocks[step.first].convergent; });
      return traces;
    };
    const LaneTraces expected = run(kNever);
    EXPECT_TRUE(run(kAlways) == expected) << seed << "\n" << Format(flow);
  }
  EXPECT_GT(dissolved, 10u);
}

TEST_F(Depth, LanesStillWaitInDeclaredLoops) {
  constexpr uint32_t kLevels = 20;
  Flow flow = Nest(std::vector(kLevels, Level::kLoopWithTail));
  for (uint32_t head = 1; head <= kLevels; ++head) {
    // The foot leads to the tail, and only the tail leaves the loop.
    const uint32_t foot = 2 * kLevels + 2 - head, tail = flow[head].targets[1];
    flow[head] = {.targets = {head + 1}, .merge = tail, .continue_target = foot};
    flow[tail].targets = flow[foot].targets;
    flow[foot].targets = {head, tail};
  }
  EXPECT_EQ(CheckedPlan(flow).loops, kLevels);
}

TEST_F(Depth, AWideSwitchBreaksEarlyIfThatKeepsItWithinTheLimit) {
  constexpr uint32_t kBreaks = 20, kIfs = 50;
  std::vector levels(1 + kBreaks + kIfs, Level::kIf);
  levels.front() = Level::kSwitch;
  Flow flow = Nest(levels);
  const uint32_t merge = flow[1].targets[1];
  for (uint32_t head = 2; head < 2 + kBreaks; ++head) flow[head].targets[1] = merge;
  while (flow[1].targets.size() < 6) {
    flow[1].targets.push_back(flow.size());
    flow.push_back({.targets = {merge}});
  }
  const Plan plan = CheckedPlan(flow);
  EXPECT_EQ(plan.tests, 0u);
  EXPECT_EQ(plan.depth, 1 + kIfs);
}

TEST_F(Depth, AnElseIfChainComesOutShallow) {
  EXPECT_LE(CheckedPlan(FlowOf(tools::probe::Generate("chain", 10'000, 0))).depth, 32u);
}

}  // namespace
}  // namespace spvs::test
