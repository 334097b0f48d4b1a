// The modules in tests/data/cases, each held to what its opening comment asks beyond being valid and
// verified.

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>

#include "structurizer/rewrite/case.h"
#include "support/trusted_device.h"

namespace spvs::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

std::vector<std::string> Names() {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(SPVS_SOURCE_DIR "/tests/data/cases")) {
    names.push_back(file.path().stem().string());
  }
  return names;
}

TEST(Cases, AllComeOutValidAndVerified) {
  EXPECT_THAT(Names(), Not(IsEmpty()));
  for (const std::string& name : Names()) EXPECT_NO_THROW(Case{name}) << name;
}

TEST(Cases, GiveTheirListedResults) {
  const auto* device = TrustedDevice();
  if (!device) GTEST_SKIP() << kNoTrustedDevice;
  int runs = 0;
  for (const std::string& name : Names()) {
    const Case test(name);
    const Words expected = test.ListedResults();
    if (expected.empty()) continue;
    Words results = RunOnCountingWords(*device, test.out.words());
    results.resize(expected.size());
    EXPECT_EQ(results, expected) << name;
    ++runs;
  }
  EXPECT_GT(runs, 0);
}

// What reaches %join in the cases named "after_join".
uint32_t ValueAtJoin(uint32_t x) {
  if (x % 2 == 1) return 7;
  const uint32_t round = x / 2;
  return round >= 4 ? 50 : round % 2 == 1 ? 60 : round;
}

TEST(Cases, InvocationsWorkTogetherWhereTheyShould) {
  const auto* device = TrustedDevice();
  if (!device) GTEST_SKIP() << kNoTrustedDevice;
  const auto run = [&](const char* name) { return RunOnCountingWords(*device, Case(name).out.words()); };
  const Words neighbours = run("barrier_after_join"), sums = run("subgroup_after_join");
  const Words peers = run("subgroup_in_break_block"), sharers = run("maximal_reconvergence_join");
  const uint32_t size = SubgroupSize(*device);
  for (uint32_t x = 0; x < kInvocations; ++x) {
    uint32_t sum = 0;
    for (uint32_t lane = 0; lane < size; ++lane) sum += ValueAtJoin(x / size * size + lane);
    EXPECT_EQ(neighbours[x], ValueAtJoin(x ^ 63)) << x;
    EXPECT_EQ(sums[x], sum) << x;
    EXPECT_EQ(peers[x], x % 2 == 1 ? 101 : 1) << x;
    EXPECT_EQ(sharers[x], x % 4 == 0 ? x + 1000 : size / 4 * 3) << x;
  }
}

TEST(Cases, ConvergentOperationsAfterAJoinLieOutsideEveryConstruct) {
  for (const auto& [name, op] : {std::pair{"barrier_after_join", Op::OpControlBarrier},
                                 {"subgroup_after_join", Op::OpGroupNonUniformIAdd},
                                 {"derivative_after_join", Op::OpDPdx},
                                 {"derivative_after_join", Op::OpImageSampleImplicitLod}}) {
    const Case test(name);
    EXPECT_THAT(test.out.HeadersAround(test.out.BlockOf(op)), IsEmpty()) << name;
  }
}

TEST(Cases, BarrierAfterReturn) {
  const Case test("barrier_after_return");
  EXPECT_THAT(test.out.HeadersAround(test.out.BlockOf(Op::OpControlBarrier)),
              Each(Not(testing::AnyOf(test.id["live"], test.id["left"]))));
}

TEST(Cases, BranchToEntry) {
  const Case test("branch_to_entry");
  EXPECT_FALSE(test.in.Has(test.out.module().blocks()[0].label));
  EXPECT_EQ(test.out.Count(Op::OpLoopMerge), 1);
}

TEST(Cases, DebugInformation) {
  const Case lines("debug_opline"), scopes("debug_nonsemantic");
  for (const auto& [id, line] : lines.in.Lines()) EXPECT_EQ(lines.out.Lines().at(id), line) << id;
  for (const Words& debug : scopes.in.All(Op::OpExtInst)) {
    const Id id = debug[2];
    if (id == scopes.id["d12"] || scopes.in.module().DefinitionOf(id).block == spirv::kNoBlock) continue;
    ASSERT_TRUE(scopes.out.Has(id));
    EXPECT_EQ(scopes.out.BlockOf(id), scopes.in.BlockOf(id));
  }
}

TEST(Cases, EqualTargets) {
  const Case test("equal_targets");
  EXPECT_EQ(test.out.Count(Op::OpSwitch), 0);
  for (const Words& branch : test.out.All(Op::OpBranchConditional)) EXPECT_NE(branch[2], branch[3]);
}

TEST(Cases, InfiniteLoop) {
  const Case test("infinite_loop");
  EXPECT_EQ(test.out.Count(Op::OpLoopMerge), 2);
  EXPECT_THAT(test.out.LoopAround(test.id["right"]), Not(IsEmpty()));
  EXPECT_EQ(test.out.LoopAround(test.id["right"]), test.out.LoopAround(test.id["spin"]));
}

TEST(Cases, LoopControls) {
  const Case test("loop_controls");
  for (const char* header : {"outer", "inner"}) {
    const Words before = test.in.MergeOperands(test.id[header]);
    EXPECT_THAT(test.out.LoopAround(test.id[header]),
                ElementsAre(testing::_, testing::_, before[2], before[3]))
        << header;
  }
  EXPECT_EQ(test.out.MergeOperands(test.id["body"]), test.in.MergeOperands(test.id["body"]));
  EXPECT_EQ(test.out.Count(Op::OpLoopMerge), 2);
  EXPECT_THAT(test.out.All(Op::OpSelectionMerge),
              Contains(ElementsAre(testing::_, testing::_, Not(0))).Times(1));
}

TEST(Cases, MaximalReconvergenceJoin) {
  const Case test("maximal_reconvergence_join");
  EXPECT_EQ(test.out.Count(Op::OpSwitch), 0);
}

TEST(Cases, PartialMerges) {
  const Case test("partial_merges");
  for (const char* header : {"head", "body"}) {
    EXPECT_EQ(test.out.MergeOperands(test.id[header]), test.in.MergeOperands(test.id[header]));
  }
  EXPECT_EQ(test.out.FunctionWords(test.id["twice"]), test.in.FunctionWords(test.id["twice"]));
  EXPECT_EQ(WithoutMerges(test.out.words()), WithoutMerges(test.in.words()));
}

TEST(Cases, SubgroupInBreakBlock) {
  const Case test("subgroup_in_break_block");
  EXPECT_EQ(test.out.LoopAround(test.id["serve"]), test.in.MergeOperands(test.id["head"]));
}

TEST(Cases, SwitchBreakLoop) {
  const Case test("switch_break_loop");
  const spirv::Module& module = test.out.module();
  for (const spirv::Block& block : module.blocks()) {
    const std::vector<Id> headers = test.out.HeadersAround(block.label);
    if (std::ranges::count(headers, test.id["pick"]) == 0) continue;
    for (const uint32_t target : module.targets(block)) {
      EXPECT_NE(module.blocks()[target].label, test.out.LoopAround(block.label)[0]);
    }
  }
}

}  // namespace
}  // namespace spvs::test
