// The planner's choices on small graphs, shown as text.

#include <gtest/gtest.h>

#include <algorithm>

#include "base/message.h"
#include "probe/graph.h"
#include "support/plan_oracle.h"

namespace spvs::test {
namespace {

// Takes the .cfg format with semicolons for line ends.
PlannerInput Input(std::string text) {
  std::ranges::replace(text, ';', '\n');
  return PlannerInput(FlowOf(tools::probe::ParseGraph(text)));
}

// The nodes in order. A number is a block, _ an empty one, ? a test and ! an unreachable merge. A selection
// is in round brackets after its header. A loop is in square brackets, with | before its continue target.
std::string Shape(const Graph& graph) {
  Planner planner;
  const Plan plan = *planner.Run(graph);
  EXPECT_EQ(FindFault(graph, plan), "");
  std::vector<std::string> before(plan.nodes.size());
  std::string text;
  for (uint32_t index = 0; index < plan.nodes.size(); ++index) {
    const PlanNode& node = plan.nodes[index];
    const bool is_loop = node.continue_target != kNone;
    if (node.merge != kNone) before[node.merge] += is_loop ? "] " : ") ";
    if (is_loop && node.continue_target != index) before[node.continue_target] += "| ";
    const std::string name =
        node.block != kNone ? Concat(node.block) : std::string(1, " _?!"[static_cast<int>(node.kind)]);
    text += Concat(before[index], is_loop ? "[ " : "", name, node.merge != kNone && !is_loop ? " ( " : " ");
  }
  text.pop_back();
  return text;
}

std::string ShapeWithWork(const std::string& text) {
  PlannerInput input = Input(text);
  for (GraphBlock& block : input.blocks) block.cost = 1;
  return Shape(input);
}

TEST(Planner, UsesExistingBlocksAsMerges) {
  EXPECT_EQ(Shape(Input("0: 1 2; 1: 3; 2: 3; 3:")), "0 ( 1 2 ) 3");
  EXPECT_EQ(Shape(Input("0: 1 2; 1:; 2: 3 4; 3:; 4: 5; 5:")), "0 ( 1 ) 2 ( 3 ) 4 5");
}

TEST(Planner, GivesEachOfTwoNestedBranchesItsOwnMerge) {
  EXPECT_EQ(Shape(Input("0: 1 3; 1: 2 3; 2: 3; 3:")), "0 ( 1 ( 2 ) _ ) 3");
}

TEST(Planner, GuardsOnlyAJoinThatAnEdgePassesOver) {
  EXPECT_EQ(Shape(Input("0: 1 2; 1: 2 3; 2: 3; 3:")), "0 ( 1 ( _ ) _ ) ? ( 2 ) 3");
}

TEST(Planner, BreaksAndContinuesWithoutASelector) {
  EXPECT_EQ(Shape(Input("0: 1; 1: 2 4; 2: 3 6; 3: 4 5; 4: 5; 5: 1 6; 6:")), "0 [ _ 1 ( 2 3 ) 4 | 5 ] 6");
}

TEST(Planner, NothingBranchesToTheEntry) { EXPECT_EQ(Shape(Input("0: 0 1; 1:")), "_ [ 0 ] 1"); }

TEST(Planner, AnEndlessLoopHasAnUnreachableMerge) {
  EXPECT_EQ(Shape(Input("0: 1; 1: 2; 2: 1")), "0 [ 1 | 2 ] !");
}

TEST(Planner, OnlyALoopWithSeveralEntriesDispatches) {
  EXPECT_EQ(Shape(Input("0: 1 2; 1: 2; 2: 1 3; 3:")), "0 ( _ ) _ [ _ ? ( 1 ) 2 | _ ] 3");
}

TEST(Planner, ACostlyOrConvergentLatchIsNoContinueTarget) {
  PlannerInput input = Input("0: 1; 1: 2 3; 2: 1; 3:");
  EXPECT_EQ(Shape(input), "0 [ 1 | 2 ] 3");
  input.blocks[2].cost = 100;
  EXPECT_EQ(Shape(input), "0 [ 1 2 | _ ] 3");
  input.blocks[2].cost = 1;
  input.blocks[2].convergent = true;
  EXPECT_EQ(Shape(input), "0 [ 1 2 | _ ] 3");
}

TEST(Planner, ACrowdedLatchIsAContinueTargetOnlyWhereThatLeavesNoSelector) {
  EXPECT_EQ(ShapeWithWork("0: 1; 1: 2 3 4 5 6; 2: 7; 3: 7; 4: 7; 5: 7; 6: 7; 7: 1 8; 8:"),
            "0 [ _ 1 ( 2 3 4 5 6 ) 7 | _ ] 8");
  EXPECT_EQ(ShapeWithWork("0: 1; 1: 2 3 4 5 6; 2: 8; 3: 8; 4: 8; 5: 7 8; 6: 7; 7: 8; 8: 1 9; 9:"),
            "0 [ _ 1 ( 2 3 4 5 6 ) 7 | 8 ] 9");
}

TEST(Planner, ALoopsHeaderIsNoMergeAndNoCase) {
  EXPECT_EQ(Shape(Input("0: 1 2; 1: 2; 2: 2 3; 3:")), "0 ( 1 ) _ [ 2 ] 3");
  EXPECT_EQ(Shape(Input("0: 1; 1: 1 2; 2: 2 3; 3:")), "0 [ 1 ] _ [ 2 ] 3");
  EXPECT_EQ(Shape(Input("0: 1 2 3; 1: 1 3; 2: 3; 3:")), "0 ( _ [ 1 ] _ 2 ) 3");
}

TEST(Planner, ACaseLeavesTheLoopAroundItsSwitchByWayOfTheSwitchsMerge) {
  PlannerInput input = Input("0: 1; 1: 2; 2: 3 4 6; 3: 4; 4: 5; 5: 1; 6:");
  input.blocks[1] = {.first_successor = 1, .successor_count = 1, .merge = 6, .continue_target = 5};
  input.blocks[2].merge = 4;
  EXPECT_EQ(Shape(input), "0 [ 1 2 ( 3 _ ) ? 4 | 5 ] 6");
}

TEST(Planner, ACaseOfAWideSwitchIsLeftAtItsEndUnlessThatTakesAGuard) {
  EXPECT_EQ(Shape(Input("0: 1 2 3; 1: 7; 2: 7; 3: 4 7; 4: 5 6; 5: 7; 6: 7; 7:")), "0 ( 1 2 3 4 ( 5 ) 6 ) 7");
  EXPECT_EQ(Shape(Input("0: 1 2 3 4 5; 1: 9; 2: 9; 3: 9; 4: 9; 5: 6 9; 6: 7 8; 7: 9; 8: 9; 9:")),
            "0 ( 1 2 3 4 5 ( 6 ( 7 8 ) _ ) _ ) 9");
  EXPECT_EQ(Shape(Input("0: 1 2 3 4 5; 1: 9; 2: 9; 3: 9; 4: 9; 5: 6 8; 6: 8 9; 7: 9; 8: 9; 9:")),
            "0 ( 1 2 3 4 5 ( 6 ) 8 ) 9");
}

TEST(Planner, ABlockAfterARightLoopThatBranchesToItsHeaderMakesASecondLoop) {
  PlannerInput input = Input("0: 1; 1: 2; 2: 1 3; 3: 1 4; 4:");
  EXPECT_EQ(Shape(input), "0 [ 1 2 3 | _ ] 4");
  input.blocks[1].merge = 3;
  input.blocks[1].continue_target = 2;
  EXPECT_EQ(Shape(input), "0 [ _ [ 1 | 2 ] 3 | _ ] 4");
}

TEST(Planner, AnArmOfARightSelectionStaysInALoopThatLostItsHint) {
  PlannerInput input = Input("0: 1; 1: 2; 2: 3 4; 3: 5; 4: 1; 5:");
  input.blocks[3].convergent = input.blocks[5].convergent = true;
  EXPECT_EQ(Shape(input), "0 [ 1 2 | 4 ] 3 5");
  input.blocks[2].merge = 4;
  EXPECT_EQ(Shape(input), "0 [ 1 2 ( 3 ) 4 | _ ] 5");
  // Block 3 might have been the merge, and block 5 a part of the arm.
  EXPECT_EQ(Planner().Run(input)->reconvergence_choices, 2u);
}

TEST(Planner, ALoopThatIsAlsoLeftElsewhereKeepsWhatLeadsToItsDeclaredMerge) {
  PlannerInput input = Input("0: 1 7; 1: 2 7; 2: 3 4; 3: 6; 4: 1 5; 5: 6; 6: 7; 7:");
  input.blocks[3].convergent = true;
  EXPECT_EQ(Shape(input), "0 ( [ 1 2 4 5 | _ ] ? ( 3 ) ? ( 6 ) _ ) 7");
  input.blocks[1].merge = 6;
  input.blocks[1].continue_target = 4;
  EXPECT_EQ(Shape(input), "0 ( [ 1 2 ( 3 ) 4 ( 5 ) _ | _ ] ? ( 6 ) _ ) 7");
}

TEST(Planner, DumpsTheResultOfEachPass) {
  PlannerInput input = Input("0: 1; 1: 2 3; 2: 1; 3:");
  input.blocks[0].merge = 2;
  std::string dump;
  ASSERT_TRUE(TunedPlanner().Run(input, {}, &dump));
  for (const char* line :
       {"== hints\n0: merge 2 is wrong\n", "== loop nest\nL0: header 1, blocks 1 2\n", "3: arm of 1\n",
        "3: after L0\n", "2: continue target of L0\n", "L0: at 2, inside up to 6, subtree up to 7\n",
        "n1: block 1, merge n3, continue n2 -> n2, n3\n"}) {
    EXPECT_NE(dump.find(line), std::string::npos) << line << "is not in\n" << dump;
  }
}

TEST(Planner, ATailStaysInItsLoopUnlessItIsConvergent) {
  PlannerInput input = Input("0: 1; 1: 2 5; 2: 3 4; 3: 5; 4: 1; 5:");
  EXPECT_EQ(Shape(input), "0 [ 1 2 3 | 4 ] 5");
  input.blocks[3].convergent = true;
  EXPECT_EQ(Shape(input), "0 [ 1 2 | 4 ] ? ( 3 ) 5");
  EXPECT_EQ(Planner().Run(input)->reconvergence_choices, 1u);

  input.blocks[1].merge = 5;
  input.blocks[1].continue_target = 4;
  EXPECT_EQ(Shape(input), "0 [ 1 2 3 | 4 ] 5");
}

TEST(Planner, ALoopWithABarrierRejoinsBeforeItsContinueTarget) {
  PlannerInput input = Input("0: 1; 1: 2 6; 2: 3 4; 3: 5; 4: 5; 5: 1; 6:");
  input.blocks[2].convergent = true;
  EXPECT_EQ(Shape(input), "0 [ 1 2 ( 3 4 ) _ | 5 ] 6");
}

TEST(Planner, FallThroughStaysOnlyInADeclaredSwitch) {
  PlannerInput input = Input("0: 1 2 3; 1: 2; 2: 3; 3:");
  EXPECT_EQ(Shape(input), "0 ( 1 _ ) ? ( 2 ) 3");
  input.blocks[0].merge = 3;
  EXPECT_EQ(Shape(input), "0 ( 1 2 ) 3");
}

TEST(Planner, ASwitchWithOneTargetIsABreakableScopeOnlyWhereThatSavesAGuard) {
  PlannerInput input = Input("0: 1; 1: 2 3; 2: 3 4; 3: 4; 4:");
  input.blocks[0].is_switch = true;
  EXPECT_EQ(Shape(input), "0 ( 1 ( 2 ) 3 ) 4");
  input = Input("0: 1; 1: 2 3; 2: 3; 3:");
  input.blocks[0].is_switch = true;
  EXPECT_EQ(Shape(input), "0 1 ( 2 ) 3");
}

TEST(Planner, AJoinAmongTheExitsStaysInsideWhereThatSavesTheSelector) {
  EXPECT_EQ(Shape(Input("0: 1; 1: 2 6; 2: 3 4; 3: 4 5; 4: 6; 5: 1; 6:")), "0 [ 1 2 ( 3 ) 4 | 5 ] 6");
}

TEST(Planner, KeepsADeclaredLoopThatRunsOnce) {
  PlannerInput input = Input("0: 1; 1: 2; 2: 3 4; 3: 4 6; 4: 6; 5: 1; 6:");
  input.blocks[1].merge = 6;
  input.blocks[1].continue_target = 5;
  EXPECT_EQ(Shape(input), "0 [ 1 2 ( 3 ) 4 | 5 ] 6");
}

TEST(Planner, AWrongMergeDoesNotSpoilARightOne) {
  PlannerInput input = Input("0: 1 5; 1: 2 3; 2: 4; 3:; 4: 5; 5:");
  input.blocks[0].merge = 2;
  input.blocks[1].merge = 4;
  EXPECT_EQ(Shape(input), "0 ( 1 ( 2 3 ) 4 ) 5");
}

TEST(Planner, NamesTheBlockThatIsWrong) {
  PlannerInput input = Input("0: 1; 1:");
  input.successors[0] = 7;
  EXPECT_EQ(Planner().Run(input).error().message, "block 0 names block 7, but the graph has only 2");
  input.blocks[0].successor_count = 2;
  EXPECT_EQ(Planner().Run(input).error().message, "the successors of block 0 lie outside the list");
  EXPECT_EQ(Planner().Run({}).error().message, "the graph has no blocks");
}

}  // namespace
}  // namespace spvs::test
