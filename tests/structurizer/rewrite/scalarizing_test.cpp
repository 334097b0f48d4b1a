// Which blocks stay inside a loop whose exit test depends on a subgroup operation.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "structurizer/rewrite/outline.h"
#include "support/round_trip.h"
#include "support/shader_text.h"
#include "support/trusted_device.h"

namespace spvs::test {
namespace {

// Each invocation leaves the loop in the iteration that serves its %key. A chain of three blocks follows.
const Shader kLoop{
    .capabilities = "OpCapability GroupNonUniformArithmetic OpCapability GroupNonUniformBallot",
    .declarations = "%fn_uint = OpTypeFunction %uint %uint",
    .variables = "%local = OpVariable %ptr_local Function",
    .body = R"(
            %key = OpBitwiseAnd %uint %x %u3
            OpBranch %head
            %head = OpLabel   %first = OpGroupNonUniformBroadcastFirst %uint %u3 %key
                              %mine = OpIEqual %bool %first %key
                              OpBranchConditional %mine %a %head
            %a = OpLabel      %count = OpGroupNonUniformIAdd %uint %u3 Reduce %u1
                              OpStore %slot %count
                              OpBranch %b
            %b = OpLabel      OpBranch %c
            %c = OpLabel      OpReturn)",
    .functions = R"(
            %pick = OpFunction %uint None %fn_uint
            %argument = OpFunctionParameter %uint
            %only = OpLabel   %picked = OpGroupNonUniformBroadcastFirst %uint %u3 %argument  OpReturnValue %picked
            OpFunctionEnd)"};

// The names of those of the three blocks that end up in the loop.
std::string BlocksInside(std::initializer_list<std::pair<const char*, const char*>> edits) {
  std::string text = kLoop.Text();
  for (const auto& [from, to] : edits) text = Replaced(text, from, to);
  Assembler id;
  const Outline output(CheckedStructurize(id(text)));
  std::string inside;
  for (const char* name : {"a", "b", "c"}) {
    if (!output.LoopAround(id[name]).empty()) inside += name;
  }
  return inside;
}

TEST(ScalarizingLoop, KeepsTheFirstBlockOfItsExit) { EXPECT_EQ(BlocksInside({}), "a"); }

TEST(ScalarizingLoop, ServesEachValueInItsOwnIteration) {
  const auto* device = TrustedDevice();
  if (!device) GTEST_SKIP() << kNoTrustedDevice;
  EXPECT_THAT(RunOnCountingWords(*device, CheckedStructurize(Assembler()(kLoop))),
              testing::Each(SubgroupSize(*device) / 4));
}

TEST(ScalarizingLoop, KeepsTheBlocksThatUseTheResultAndThoseOnTheWay) {
  EXPECT_EQ(BlocksInside({{"%b = OpLabel", "%b = OpLabel OpStore %slot %first"}}), "ab");
  EXPECT_EQ(BlocksInside({{"%c = OpLabel", "%c = OpLabel OpStore %slot %first"}}), "abc");
  EXPECT_EQ(BlocksInside({{"%c = OpLabel", "%c = OpLabel OpStore %slot %count"}}), "a");
}

TEST(ScalarizingLoop, KeepsAResourceThatIsSelectedByWayOfTheResult) {
  const std::pair next{"%a = OpLabel", "%a = OpLabel %next = OpIAdd %uint %first %u1"};
  EXPECT_EQ(
      BlocksInside({next, {"%b = OpLabel", "%b = OpLabel %word = OpAccessChain %ptr_word %buf %u0 %next"}}),
      "ab");
  EXPECT_EQ(BlocksInside({next, {"%b = OpLabel", "%b = OpLabel OpStore %slot %next"}}), "a");
}

TEST(ScalarizingLoop, IsSeenThroughVariablesAndCalls) {
  const std::pair through_variable{
      "%mine = OpIEqual %bool %first %key",
      "OpStore %local %first %again = OpLoad %uint %local %mine = OpIEqual %bool %again %key"};
  EXPECT_EQ(BlocksInside({through_variable}), "a");
  EXPECT_EQ(BlocksInside({through_variable, {"%b = OpLabel", "%b = OpLabel %late = OpLoad %uint %local"}}),
            "ab");
  EXPECT_EQ(
      BlocksInside({{"OpGroupNonUniformBroadcastFirst %uint %u3 %key", "OpFunctionCall %uint %pick %key"}}),
      "a");
}

TEST(ScalarizingLoop, IsSeenThroughNestedAndShortCircuitTests) {
  const char* const test = "OpBranchConditional %mine %a %head";
  EXPECT_EQ(
      BlocksInside(
          {{test, "OpBranchConditional %mine %also %head %also = OpLabel OpBranchConditional %c0 %a %head"}}),
      "a");
  const auto through_phi = [](const std::string& value) {
    return "OpBranchConditional %mine %also %join %also = OpLabel OpBranch %join %join = OpLabel "
           "%both = OpPhi %bool %false %head " +
           value + " %also OpBranchConditional %both %a %head";
  };
  EXPECT_EQ(BlocksInside({{test, through_phi("%c0").c_str()}}), "a");
  // What follows a loop that a flag ends stays inside only if it needs the value.
  EXPECT_EQ(BlocksInside({{test, through_phi("%true").c_str()}}), "");
  EXPECT_EQ(BlocksInside({{test, through_phi("%true").c_str()}, {"Reduce %u1", "Reduce %first"}}), "a");
}

TEST(ScalarizingLoop, IsNeverDissolved) {
  Shader shader = kLoop;
  shader.body = "OpBranch %l0";
  std::string uses;
  for (int loop = 0; loop < 40; ++loop) {
    shader.body += fmt::format(R"(
      %l{0} = OpLabel %f{0} = OpGroupNonUniformBroadcastFirst %uint %u3 %x  %m{0} = OpIEqual %bool %f{0} %x
                      OpBranchConditional %m{0} %w{0} %l{0}
      %w{0} = OpLabel OpBranchConditional %c0 %l{1} %r{0}
      %r{0} = OpLabel OpReturn)",
                               loop, loop + 1);
    uses += fmt::format(" OpStore %slot %f{}", loop);
  }
  shader.body += " %l40 = OpLabel" + uses + " OpReturn";
  const Tuning tuning{.plan = {.max_depth = 8, .kept_outer_loops = 2, .kept_inner_loops = 1}};
  EXPECT_EQ(Outline(CheckedStructurize(Assembler()(shader), Validator::kNone, tuning)).Count(Op::OpLoopMerge),
            40u);
}

TEST(ScalarizingLoop, IsNoneIfTheTestDoesNotDependOnAnOperationInTheLoop) {
  EXPECT_EQ(BlocksInside({{"%mine = OpIEqual %bool %first %key", "%mine = OpIEqual %bool %x %key"}}), "");
  EXPECT_EQ(BlocksInside({{"%first = OpGroupNonUniformBroadcastFirst %uint %u3 %key", ""},
                          {"OpBranch %head",
                           "%first = OpGroupNonUniformBroadcastFirst %uint %u3 %key OpBranch %head"}}),
            "");
}

TEST(ScalarizingLoop, LeavesAWorkgroupBarrierOutside) {
  EXPECT_EQ(BlocksInside({{"%a = OpLabel", "%a = OpLabel OpControlBarrier %u2 %u2 %u0"}}), "");
  EXPECT_EQ(BlocksInside({{"%a = OpLabel", "%a = OpLabel OpControlBarrier %u3 %u3 %u0"}}), "a");
  EXPECT_EQ(BlocksInside({{"%b = OpLabel", "%b = OpLabel OpControlBarrier %u2 %u2 %u0"},
                          {"%c = OpLabel", "%c = OpLabel OpStore %slot %first"}}),
            "a");
}

TEST(ScalarizingLoop, GivesWayToARightHint) {
  EXPECT_EQ(
      BlocksInside({{"OpBranchConditional %mine", "OpLoopMerge %a %head None OpBranchConditional %mine"},
                    {"%b = OpLabel      OpBranch %c",
                     "%b = OpLabel OpBranchConditional %c0 %c %d %d = OpLabel OpBranch %c"}}),
      "");
}

}  // namespace
}  // namespace spvs::test
