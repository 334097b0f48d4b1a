// The shortcut must take exactly the graphs that it describes, and plan them as the planner does.

#include "plan/nested_branches.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "support/plan_oracle.h"

namespace spvs::test {
namespace {

auto FieldsOf(const PlanNode& node) {
  return std::tuple(node.kind, node.needs_selector, node.block, node.first_edge, node.edge_count, node.merge,
                    node.continue_target, node.loop_entry, node.low, node.high);
}
auto FieldsOf(const PlanEdge& edge) {
  return std::tuple(edge.target, edge.destination, edge.selector, edge.restarts);
}
auto FieldsOf(const Plan& plan) {
  std::vector<decltype(FieldsOf(PlanNode{}))> nodes;
  std::vector<decltype(FieldsOf(PlanEdge{}))> edges;
  for (const PlanNode& node : plan.nodes) nodes.push_back(FieldsOf(node));
  for (const PlanEdge& edge : plan.edges) edges.push_back(FieldsOf(edge));
  return std::tuple(nodes, edges, plan.loops, plan.irreducible_loops, plan.tests, plan.depth,
                    plan.reconvergence_choices);
}

// The number of bodies of `blocks` blocks. A body is a row of plain blocks, ifs and if-elses, whose arms are
// bodies too.
size_t CountBodies(uint32_t blocks) {
  if (blocks == 0) return 1;
  size_t count = CountBodies(blocks - 1);
  for (uint32_t first = 1; first < blocks; ++first) {
    for (uint32_t second = 0; first + second < blocks; ++second)
      count += CountBodies(first) * CountBodies(second) * CountBodies(blocks - 1 - first - second);
  }
  return count;
}

class NestedBranches : public testing::Test {
 protected:
  bool Takes(const Graph& graph, const PlanTuning& tuning = {}) {
    arena_.Reset();
    const std::optional<Plan> plan = PlanNestedBranches(graph, tuning, arena_);
    if (!plan) return false;
    EXPECT_EQ(FieldsOf(*plan), FieldsOf(*planner_.Run(graph, tuning)));
    return true;
  }

  // Gives each block from `block` on every pair of successors, and none. Returns how many graphs were taken.
  size_t CountTaken(PlannerInput& input, uint32_t block, bool only_forward) {
    const uint32_t size = input.blocks.size();
    if (block == size) return Takes(input);
    input.blocks[block] = {2 * block, 0};
    size_t taken = CountTaken(input, block + 1, only_forward);
    for (uint32_t low = only_forward ? block + 1 : 0; low < size; ++low) {
      for (uint32_t high = low; high < size; ++high) {
        // Odd blocks list their successors the other way round, and name a single one twice.
        input.blocks[block].successor_count = low == high && block % 2 == 0 ? 1 : 2;
        input.successors[2 * block + block % 2] = low;
        input.successors[2 * block + 1 - block % 2] = high;
        taken += CountTaken(input, block + 1, only_forward);
      }
    }
    return taken;
  }

  size_t CountTaken(uint32_t size, bool only_forward) {
    PlannerInput input(FlowOf(std::vector(size, std::vector<uint32_t>{0, 0})));
    input.successors.resize(2 * size);
    return CountTaken(input, 0, only_forward);
  }

  Arena arena_;
  TunedPlanner planner_;
};

TEST_F(NestedBranches, EveryGraphOfUpToFourBlocks) {
  for (uint32_t size = 1; size <= 4; ++size) EXPECT_EQ(CountTaken(size, false), CountBodies(size - 1));
}

TEST_F(NestedBranches, EveryForwardGraphOfUpToSevenBlocks) {
  for (uint32_t size = 5; size <= 7; ++size) EXPECT_EQ(CountTaken(size, true), CountBodies(size - 1));
}

TEST_F(NestedBranches, LeavesHintsAndSwitchesToThePlanner) {
  const PlannerInput plain(FlowOf({{1, 2}, {2}, {}}));
  EXPECT_TRUE(Takes(plain));
  PlannerInput hinted = plain, switched = plain;
  hinted.blocks[0].merge = 2;
  switched.blocks[0].is_switch = true;
  EXPECT_FALSE(Takes(hinted));
  EXPECT_FALSE(Takes(switched));
}

TEST_F(NestedBranches, LeavesANestThatMustBeFlattened) {
  for (const uint32_t depth : {kMaxNestingDepth, kMaxNestingDepth + 1}) {
    std::vector<std::vector<uint32_t>> successors;
    successors.reserve(depth + 2);
    for (uint32_t block = 0; block < depth; ++block) successors.push_back({block + 1, depth + 1});
    successors.push_back({depth + 1});
    successors.emplace_back();
    EXPECT_EQ(Takes(PlannerInput(FlowOf(successors))), depth == kMaxNestingDepth);
  }
}

}  // namespace
}  // namespace spvs::test
