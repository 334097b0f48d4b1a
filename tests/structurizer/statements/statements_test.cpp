// The shapes that statements take, and the calls that give them.

#include "spv_structurize/statements.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <format>

#include "probe/families.h"
#include "spv_structurize/c_api.h"
#include "structurizer/statements/oracle.h"
#include "support/plan_oracle.h"

namespace spvs::test {
namespace {

using Kind = StatementKind;

std::string Word(const StatementList& list, const Statement& statement) {
  switch (statement.kind) {
    case Kind::kBlock:
      return std::format("b{}", statement.block);
    case Kind::kIf:
      return std::format("if {} {{", statement.successor);
    case Kind::kIfSelector:
      return std::format("if s in {}..{} {{", statement.low, statement.high);
    case Kind::kElse:
      return "} else {";
    case Kind::kSwitch:
      return "switch {";
    case Kind::kCase:
      return std::format("{} {{",
                         std::span(list.labels).subspan(statement.first_label, statement.label_count));
    case Kind::kLoop:
      return "loop {";
    case Kind::kEnd:
      return "}";
    case Kind::kBreak:
      return "break";
    case Kind::kContinue:
      return "continue";
    default:
      return std::format("s={}", statement.selector);
  }
}

std::string Text(const Flow& flow) {
  StatementPlanner planner;
  const StatementList list = *planner.Run(PlannerInput(flow));
  std::string text;
  for (const Statement& statement : list.statements)
    text += (text.empty() ? "" : " ") + Word(list, statement);
  return text;
}

TEST(Statements, ABranchInALoopRejoinsAtTheLatch) {
  EXPECT_EQ(Text(FlowOf({{1}, {2, 3}, {4}, {4}, {1, 5}, {}})),
            "b0 loop { b1 if 0 { b2 } else { b3 } b4 if 1 { break } } b5");
}

TEST(Statements, AnEmptyBranchGivesWayToItsElse) {
  EXPECT_EQ(Text(FlowOf({{1, 2}, {}, {1}})), "b0 if 1 { b2 } b1");
}

TEST(Statements, RepeatedSuccessorsShareACase) {
  EXPECT_EQ(Text(FlowOf({{1, 2, 1}, {3}, {3}, {}})), "b0 switch { [0, 2] { b1 break } [1] { b2 break } } b3");
}

TEST(Statements, AContinueConstructThatEndsTheBodyStaysThere) {
  const Flow flow = {{{1}}, {.targets = {2, 4}, .merge = 4, .continue_target = 3}, {{3}}, {{1}}, {}};
  EXPECT_EQ(Text(flow), "b0 loop { b1 if 1 { break } b2 b3 } b4");
}

TEST(Statements, AContinueConstructThatIsJumpedToGoesFirst) {
  const Flow flow = {{{1}}, {.targets = {2, 3}, .merge = 5, .continue_target = 3}, {{3}}, {{4}}, {{1, 5}},
                     {}};
  EXPECT_EQ(Text(flow),
            "b0 s=0 loop { if s in 1..1 { b3 b4 if 1 { break } } b1 if 1 { s=1 continue } b2 s=1 } b5");
}

TEST(Statements, CasesThatFallThroughBecomeOne) {
  const Flow flow = {{.targets = {1, 2, 3, 4}, .is_switch = true, .merge = 4}, {{2}}, {{3}}, {{4}}, {}};
  EXPECT_EQ(Text(flow),
            "b0 switch { [0] { s=0 break } [1] { s=1 break } [2] { s=2 break } [3] { break } } "
            "switch { [0, 1, 2] { if s in 0..0 { b1 s=1 } if s in 1..1 { b2 } b3 break } [3] { break } } b4");
}

TEST(Statements, GrowInProportionToTheGraph) {
  StatementPlanner planner;
  for (const std::string_view family : tools::probe::FamilyNames()) {
    const Flow flow = FlowOf(tools::probe::Generate(family, 20'000, 1));
    const StatementList list = *planner.Run(PlannerInput(flow));
    EXPECT_NO_THROW(CheckForm(flow, list)) << family;
    EXPECT_LT(list.statements.size(), 12 * flow.size()) << family;
  }
}

class StatementsInC : public testing::Test {
 protected:
  StatementsInC() {
    for (const GraphBlock& block : input.blocks)
      blocks.push_back({block.first_successor, block.successor_count, SPVS_NONE, SPVS_NONE, 0, 0});
    graph = {blocks.data(), blocks.size(), input.successors.data(), input.successors.size()};
  }
  ~StatementsInC() override { spvs_context_destroy(context); }

  // A switch into a loop with two entries.
  const Flow flow = FlowOf({{1, 2, 3}, {2}, {1, 3}, {}});
  PlannerInput input{flow};
  std::vector<spvs_graph_block> blocks;
  spvs_graph graph{};
  spvs_context* const context = spvs_context_create(SPVS_C_API_VERSION);
};

TEST_F(StatementsInC, AreThoseOfThePlanner) {
  spvs_statement_list list;
  ASSERT_EQ(spvs_plan_statements(context, &graph, &list), SPVS_OK);
  StatementPlanner planner;
  const StatementList expected = *planner.Run(input);
  EXPECT_EQ(list.uses_selector, 1u);
  EXPECT_THAT(std::span(list.labels, list.label_count), testing::ElementsAre(0, 1, 2));
  ASSERT_EQ(list.statement_count, expected.statements.size());
  for (size_t i = 0; i < list.statement_count; ++i) {
    const auto [kind, block, successor, first_label, label_count, selector, low, high] =
        expected.statements[i];
    EXPECT_THAT(list.statements[i], testing::FieldsAre(static_cast<uint32_t>(kind), block, successor,
                                                       first_label, label_count, selector, low, high));
  }
}

TEST_F(StatementsInC, RolesAreThoseOfThePlanner) {
  spvs_plan plan;
  const spvs_edge_role* roles = nullptr;
  ASSERT_EQ(spvs_plan_graph_with_roles(context, &graph, &plan, &roles), SPVS_OK);
  Planner planner;
  const Plan expected = *planner.Run(input);
  EXPECT_NO_THROW(CheckRoles(flow, expected));
  ASSERT_EQ(plan.edge_count, expected.roles.size());
  for (size_t i = 0; i < plan.edge_count; ++i) {
    EXPECT_THAT(roles[i], testing::FieldsAre(static_cast<uint32_t>(expected.roles[i].kind),
                                             expected.roles[i].successor));
  }
}

TEST_F(StatementsInC, BadCallsAreRefused) {
  spvs_statement_list list;
  spvs_plan plan;
  EXPECT_EQ(spvs_plan_statements(nullptr, &graph, &list), SPVS_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(spvs_plan_statements(context, nullptr, &list), SPVS_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(spvs_plan_statements(context, &graph, nullptr), SPVS_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(spvs_plan_graph_with_roles(context, &graph, &plan, nullptr), SPVS_ERROR_INVALID_ARGUMENT);
  input.successors.back() = 9;
  EXPECT_EQ(spvs_plan_statements(context, &graph, &list), SPVS_ERROR_MALFORMED);
  EXPECT_THAT(spvs_context_error(context), testing::HasSubstr("block 2 names block 9"));
}

}  // namespace
}  // namespace spvs::test
