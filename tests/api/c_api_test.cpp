#include "spv_structurize/c_api.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>

#include "io/load_module.h"
#include "spv_structurize/plan.h"
#include "spv_structurize/structurize.h"

namespace spvs::test {
namespace {

using testing::HasSubstr;

spvs_words WordsOf(const std::vector<uint32_t>& words) { return {words.data(), words.size()}; }
std::vector<uint32_t> Copy(spvs_words words) { return {words.data, words.data + words.count}; }

class CApi : public testing::Test {
 protected:
  ~CApi() override { spvs_context_destroy(context); }

  spvs_context* const context = spvs_context_create(SPVS_C_API_VERSION);
  const std::vector<uint32_t> input =
      tools::LoadModule(SPVS_SOURCE_DIR "/examples/samples/two_entries.spvasm");
  spvs_words output{};
};

TEST_F(CApi, ServesOnlyItsOwnVersion) {
  EXPECT_NE(context, nullptr);
  EXPECT_EQ(spvs_context_create(SPVS_C_API_VERSION + 1), nullptr);
  EXPECT_EQ(spvs_output_version(), SPVS_OUTPUT_VERSION);
}

TEST_F(CApi, StructurizesChecksAndVerifies) {
  EXPECT_EQ(spvs_check(context, WordsOf(input)), SPVS_ERROR_CHECK_FAILED);
  EXPECT_THAT(spvs_context_error(context), HasSubstr("%"));
  spvs_statistics statistics{};
  ASSERT_EQ(spvs_structurize(context, WordsOf(input), &output, &statistics), SPVS_OK);
  EXPECT_STREQ(spvs_context_error(context), "");
  EXPECT_EQ(spvs_check(context, output), SPVS_OK);
  EXPECT_EQ(spvs_verify(context, WordsOf(input), output), SPVS_OK);
  EXPECT_EQ(Copy(output), *Structurize(input));
  EXPECT_EQ(statistics.blocks, 4);
  EXPECT_EQ(statistics.irreducible_loops, 1);

  const std::vector<uint32_t> other = tools::LoadModule(SPVS_SOURCE_DIR "/examples/samples/search.spvasm");
  EXPECT_EQ(spvs_verify(context, WordsOf(other), output), SPVS_ERROR_CHECK_FAILED);
}

TEST_F(CApi, TakesItsOwnOutputAsInput) {
  ASSERT_EQ(spvs_structurize(context, WordsOf(input), &output, nullptr), SPVS_OK);
  ASSERT_EQ(spvs_structurize(context, output, &output, nullptr), SPVS_OK);
  EXPECT_EQ(Copy(output), *Structurize(input));
}

TEST_F(CApi, AFailureLeavesTheOutputs) {
  ASSERT_EQ(spvs_structurize(context, WordsOf(input), &output, nullptr), SPVS_OK);
  EXPECT_EQ(spvs_structurize(context, {input.data(), input.size() - 1}, &output, nullptr),
            SPVS_ERROR_MALFORMED);
  EXPECT_STRNE(spvs_context_error(context), "");
  EXPECT_EQ(Copy(output), *Structurize(input));
}

TEST_F(CApi, RefusesNullPointers) {
  spvs_plan plan;
  const spvs_graph no_blocks = {nullptr, 1, nullptr, 0};
  EXPECT_EQ(spvs_structurize(nullptr, WordsOf(input), &output, nullptr), SPVS_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(spvs_structurize(context, {nullptr, 5}, &output, nullptr), SPVS_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(spvs_structurize(context, WordsOf(input), nullptr, nullptr), SPVS_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(spvs_structurize(context, {nullptr, 0}, &output, nullptr), SPVS_ERROR_MALFORMED);
  EXPECT_EQ(spvs_plan_graph(context, nullptr, &plan), SPVS_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(spvs_plan_graph(context, &no_blocks, &plan), SPVS_ERROR_INVALID_ARGUMENT);
  spvs_context_destroy(nullptr);
}

TEST_F(CApi, PlansAsThePlannerDoes) {
  // A loop with two entries.
  std::vector<uint32_t> successors = {1, 2, 2, 1, 3};
  const std::vector<GraphBlock> blocks = {{0, 2}, {2, 1}, {3, 2}, {5, 0}};
  std::vector<spvs_graph_block> c_blocks;
  c_blocks.reserve(blocks.size());
  for (const GraphBlock& block : blocks) {
    c_blocks.push_back({block.first_successor, block.successor_count, SPVS_NONE, SPVS_NONE, 0, 0});
  }
  const spvs_graph graph = {c_blocks.data(), c_blocks.size(), successors.data(), successors.size()};
  spvs_plan plan;
  ASSERT_EQ(spvs_plan_graph(context, &graph, &plan), SPVS_OK);
  EXPECT_EQ(plan.irreducible_loops, 1);

  Planner planner;
  const Plan expected = *planner.Run({blocks, successors});
  ASSERT_EQ(plan.node_count, expected.nodes.size());
  ASSERT_EQ(plan.edge_count, expected.edges.size());
  for (size_t i = 0; i < plan.node_count; ++i) {
    const PlanNode& node = expected.nodes[i];
    EXPECT_THAT(plan.nodes[i],
                testing::FieldsAre(static_cast<uint32_t>(node.kind), node.needs_selector, node.block,
                                   node.first_edge, node.edge_count, node.merge, node.continue_target,
                                   node.loop_entry, node.low, node.high));
  }
  for (size_t i = 0; i < plan.edge_count; ++i) {
    const PlanEdge& edge = expected.edges[i];
    EXPECT_THAT(plan.edges[i],
                testing::FieldsAre(edge.target, edge.destination, edge.selector, edge.restarts));
  }

  successors.back() = 9;
  EXPECT_EQ(spvs_plan_graph(context, &graph, &plan), SPVS_ERROR_MALFORMED);
}

}  // namespace
}  // namespace spvs::test
