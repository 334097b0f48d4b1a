// The modules in tests/data/faults that are about control flow, each held to what its opening comment asks.

#include <gmock/gmock.h>

#include "spv_structurize/structurize.h"
#include "structurizer/rewrite/case.h"
#include "support/trusted_device.h"

namespace spvs::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::IsEmpty;
using testing::Not;

Statistics StatisticsOf(const Case& test) {
  Words output;
  return *Structurizer().Run(test.in.words(), output);
}

// The verifier, which Case runs, proves that each edge still leads where it did.
TEST(ControlFlowFaults, DeepNestsWithWrongMergesAreFlattened) {
  for (const char* name : {"deep_crash", "deep_hang", "deep_miscompile"})
    EXPECT_LE(StatisticsOf(Case(name, "faults")).depth, 64u) << name;
}

TEST(ControlFlowFaults, RightMergesStayBesideAStateMachine) {
  const Case test("right_merges_dropped", "faults");
  for (const char* header : {"head", "body"})
    EXPECT_EQ(test.out.MergeOperands(test.id[header]), test.in.MergeOperands(test.id[header])) << header;
}

TEST(ControlFlowFaults, AScalarizingLoopKeepsItsWorkInside) {
  const Case index("waterfall_index", "faults"), sum("waterfall_sum", "faults");
  EXPECT_THAT(index.out.HeadersAround(index.id["t"]), Contains(index.id["h"]));
  EXPECT_THAT(index.out.HeadersAround(index.id["x"]), IsEmpty());
  EXPECT_THAT(sum.out.HeadersAround(sum.id["work"]), Contains(sum.id["head"]));
  EXPECT_THAT(sum.out.HeadersAround(sum.id["after"]), IsEmpty());
  EXPECT_EQ(sum.out.MergeOperands(sum.id["body"]), sum.in.MergeOperands(sum.id["body"]));
  EXPECT_EQ(StatisticsOf(index).reconvergence_choices, 1u);
  EXPECT_EQ(StatisticsOf(sum).reconvergence_choices, 1u);
}

TEST(ControlFlowFaults, EachOfFourValuesIsServedByAQuarterOfTheLanes) {
  const auto* device = TrustedDevice();
  if (!device) GTEST_SKIP() << kNoTrustedDevice;
  for (const char* name : {"right_merges_dropped", "waterfall_sum"})
    EXPECT_THAT(RunOnCountingWords(*device, Case(name, "faults").out.words()),
                Each(SubgroupSize(*device) / 4))
        << name;
}

TEST(ControlFlowFaults, ATangledExtendedInstructionRunsAfterItsLoop) {
  const Case test("amd_swizzle", "faults");
  EXPECT_THAT(test.out.HeadersAround(test.id["hit"]), Not(Contains(test.id["head"])));
  EXPECT_EQ(StatisticsOf(test).reconvergence_choices, 1u);
}

TEST(ControlFlowFaults, AJoinOfTwoExitsCountsAsAChoice) {
  EXPECT_EQ(StatisticsOf(Case("uncounted_reconvergence_choice", "faults")).reconvergence_choices, 1u);
}

TEST(ControlFlowFaults, ASharedDeadEndCostsNoGuard) {
  const Case test("shared_unreachable_default", "faults");
  EXPECT_EQ(StatisticsOf(test).selectors, 0u);
  EXPECT_EQ(test.out.Count(Op::OpUnreachable), 2u);
}

TEST(ControlFlowFaults, ALoopThatIsStartedAgainKeepsItsTrueBound) {
  const Case test("max_iterations", "faults");
  EXPECT_EQ(test.out.MergeOperands(test.id["h"]), test.in.MergeOperands(test.id["h"]));
  const Id outer = test.out.HeadersAround(test.id["after"]).back();
  EXPECT_THAT(test.out.MergeOperands(outer), testing::ElementsAre(testing::_, testing::_, 0));
}

TEST(ControlFlowFaults, GiveTheirListedResults) {
  const auto* device = TrustedDevice();
  if (!device) GTEST_SKIP() << kNoTrustedDevice;
  for (const char* name : {"naga_arm_after_merge", "naga_case_leaves_loop", "naga_header_is_merge",
                           "naga_merge_before_body", "uncounted_reconvergence_choice"}) {
    const Case test(name, "faults");
    Words results = RunOnCountingWords(*device, test.out.words());
    results.resize(16);
    EXPECT_EQ(results, test.ListedResults()) << name;
  }
}

}  // namespace
}  // namespace spvs::test
