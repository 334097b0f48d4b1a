// Rewrites made by hand, in each form that the verifier knows, and the ways in which each can go wrong.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "check/verify/routes.h"
#include "spv_structurize/check.h"
#include "support/round_trip.h"
#include "support/shader_text.h"

namespace spvs::test {
namespace {

using testing::HasSubstr;

// Replaces `from` by `to` in the output.
struct Mutation {
  const char* from;
  const char* to;
  const char* complaint;
};

void ExpectOnlyTheRightRewritePasses(const Shader& input, Shader output,
                                     std::initializer_list<Mutation> mutations) {
  output.declarations += "\n%undef = OpUndef %uint";
  Assembler assemble;
  const Words before = assemble(input);
  EXPECT_EQ(Complaint(Verify(before, assemble(output))), "");
  for (const Mutation& mutation : mutations) {
    const Words mutant = assemble(Replaced(output.Text(), mutation.from, mutation.to));
    EXPECT_THAT(Complaint(Verify(before, mutant)), HasSubstr(mutation.complaint)) << mutation.to;
  }
}

TEST(Verifier, FollowsExitsThroughASelector) {
  const Shader input{.body = R"(
    OpBranch %head
    %head = OpLabel    %i = OpPhi %uint %u0 %entry %next %body
                       OpBranchConditional %c0 %missed %body
    %body = OpLabel    %next = OpIAdd %uint %i %u1
                       OpBranchConditional %c1 %found %head
    %found = OpLabel   OpStore %slot %next  OpReturn
    %missed = OpLabel  OpStore %slot %i  OpReturn)"};
  const Shader output{.body = R"(
    OpBranch %head
    %head = OpLabel    %i = OpPhi %uint %u0 %entry %next %body
                       OpBranchConditional %c0 %exit %body
    %body = OpLabel    %next = OpIAdd %uint %i %u1
                       OpBranchConditional %c1 %exit %head
    %exit = OpLabel    %to = OpPhi %uint %u1 %head %u2 %body
                       %carried = OpPhi %uint %undef %head %next %body
                       %test = OpULessThan %bool %to %u2
                       OpBranchConditional %test %missed %found
    %found = OpLabel   OpStore %slot %carried  OpReturn
    %missed = OpLabel  OpStore %slot %i  OpReturn)"};
  ExpectOnlyTheRightRewritePasses(
      input, output,
      {
          {"%test %missed %found", "%test %found %missed", "now leads to"},
          {"%c1 %exit %head", "%c1 %head %exit", "now leads to"},
          {"%u2 %body", "%u1 %body", "now leads to"},
          {"%u1 %head", "%undef %head", "may differ"},
          {"OpULessThan", "OpULessThanEqual", "now leads to"},
          {"%c1 %exit", "%c2 %exit", "may differ"},
          {"%undef %head %next %body", "%undef %head %i %body", "may differ"},
          {"%undef %head %next %body", "%undef %head %undef %body", "may differ"},
          {"%u0 %entry", "%u1 %entry", "may differ"},
          {"%entry %next %body", "%entry %i %body", "may differ"},
          {"OpStore %slot %carried", "OpStore %slot %to", "may differ"},
          {"OpStore %slot %carried", "OpStore %slot %next", "does not dominate"},
          {"OpStore %slot %carried", "", "has lost an OpStore"},
          {"OpIAdd %uint %i %u1", "OpISub %uint %i %u1", "runs an OpISub"},
          {"%test =", "OpStore %slot %u0 %test =", "runs an OpStore"},
          {"%test =", "%old = OpAtomicIIncrement %uint %slot %u1 %u0 %test =", "runs an OpAtomicIIncrement"},
          {"%i  OpReturn", "%i  OpUnreachable", "runs an OpUnreachable"},
          {"OpBranchConditional %test %missed %found", "OpReturn", "stops in"},
          {"%u1 = OpConstant %uint 1", "%u1 = OpConstant %uint 7", "an OpConstant, differs"},
          {"Binding 0", "Binding 1", "an OpDecorate, differs"},
      });
}

TEST(Verifier, FollowsPhisIntoTheHeaderOfAnIrreducibleLoop) {
  const Shader input{.body = R"(
    OpBranchConditional %c0 %ping %pong
    %ping = OpLabel  %a = OpPhi %uint %u1 %entry %b1 %pong
                     %a1 = OpIAdd %uint %a %u3
                     OpBranch %pong
    %pong = OpLabel  %b = OpPhi %uint %u2 %entry %a1 %ping
                     %b1 = OpIMul %uint %b %u5
                     OpBranchConditional %c1 %ping %out
    %out = OpLabel   OpStore %slot %b  OpReturn)"};
  const Shader output{.body = R"(
    %first = OpSelect %uint %c0 %u0 %u1
    OpBranch %head
    %head = OpLabel   %to = OpPhi %uint %first %entry %again %latch
                      %a = OpPhi %uint %u1 %entry %shared %latch
                      %b = OpPhi %uint %u2 %entry %shared %latch
                      OpSwitch %to %ping 1 %pong
    %ping = OpLabel   %a1 = OpIAdd %uint %a %u3
                      OpBranch %latch
    %pong = OpLabel   %b1 = OpIMul %uint %b %u5
                      OpBranchConditional %c1 %latch %out
    %latch = OpLabel  %again = OpPhi %uint %u1 %ping %u0 %pong
                      %shared = OpPhi %uint %a1 %ping %b1 %pong
                      OpBranch %head
    %out = OpLabel    OpStore %slot %b  OpReturn)"};
  ExpectOnlyTheRightRewritePasses(input, output,
                                  {
                                      {"%c0 %u0 %u1", "%c0 %u1 %u0", "now leads to"},
                                      {"OpSelect %uint %c0", "OpSelect %uint %c2", "may differ"},
                                      {"%ping 1 %pong", "%ping 2 %pong", "now leads to"},
                                      {"%entry %again %latch", "%entry %to %latch", "now leads to"},
                                      {"%u2 %entry %shared", "%u2 %entry %b", "may differ"},
                                      {"%a1 %ping %b1 %pong", "%a1 %ping %b %pong", "may differ"},
                                      {"OpStore %slot %b", "OpStore %slot %a", "may differ"},
                                  });
}

TEST(Verifier, SeesThatAMovedPhiIsOverwrittenOnTheWayToAnotherBlock) {
  const Shader input{.body = R"(
    OpBranch %ping
    %ping = OpLabel  %a = OpPhi %uint %u1 %entry %u2 %pong
                     OpBranch %pong
    %pong = OpLabel  OpStore %slot %a
                     OpBranch %ping)"};
  const Shader output{.body = R"(
    OpBranch %head
    %head = OpLabel  %is_ping = OpPhi %bool %true %entry %false %ping %true %pong
                     %a = OpPhi %uint %u1 %entry %a %ping %u2 %pong
                     OpBranchConditional %is_ping %ping %pong
    %ping = OpLabel  OpBranch %head
    %pong = OpLabel  OpStore %slot %a
                     OpBranch %head)"};
  ExpectOnlyTheRightRewritePasses(input, output, {{"%a %ping", "%undef %ping", "may differ"}});
}

TEST(Verifier, FollowsAConditionIntoABooleanPhi) {
  const Shader input{.body = R"(
    OpBranchConditional %c0 %yes %second
    %second = OpLabel  OpBranchConditional %c1 %no %yes
    %yes = OpLabel     OpStore %slot %u1  OpReturn
    %no = OpLabel      OpReturn)"};
  const Shader output{.body = R"(
    OpBranchConditional %c0 %join %second
    %second = OpLabel  %not = OpLogicalNot %bool %c1
                       OpBranch %join
    %join = OpLabel    %go = OpPhi %bool %true %entry %not %second
                       OpBranchConditional %go %yes %no
    %yes = OpLabel     OpStore %slot %u1  OpReturn
    %no = OpLabel      OpReturn)"};
  ExpectOnlyTheRightRewritePasses(input, output,
                                  {
                                      {"%not %second", "%c1 %second", "now leads to"},
                                      {"%bool %c1", "%bool %c2", "may differ"},
                                      // The first route through %join must not vouch for the second.
                                      {"%true %entry", "%c3 %entry", "may differ"},
                                  });
}

TEST(Verifier, ComparesSwitchesValueByValue) {
  const std::string cases = Sketch("a: return; b: return; d: return");
  ExpectOnlyTheRightRewritePasses({.body = "OpSwitch %x %d 1 %a 2 %b 3 %a 4 %d\n" + cases},
                                  {.body = "OpSwitch %x %d 1 %a 3 %a 2 %b\n" + cases},
                                  {
                                      {"3 %a 2 %b", "2 %a 3 %b", "now leads to"},
                                      {"3 %a 2 %b", "2 %b", "now leads to"},
                                      {"3 %a 2 %b", "3 %a 2 %b 9 %b", "now leads to"},
                                      {"OpSwitch %x %d", "OpSwitch %x %a", "now leads to"},
                                      {"OpSwitch %x", "OpSwitch %gid", "may differ"},
                                  });
}

TEST(Verifier, FollowsCopiesConversionsAndVariables) {
  const Shader input{
      .annotations = "OpDecorate %p NonUniform",
      .declarations = "%uchar = OpTypeInt 8 0  %ushort = OpTypeInt 16 0",
      .variables = "%own = OpVariable %ptr_local Function",
      .body = R"(
        %index = OpLoad %uint %own
        %p = OpAccessChain %ptr_word %buf %u0 %index
        %short = OpUConvert %ushort %x
        OpBranch %use
        %use = OpLabel
        %phi = OpPhi %uint %gid %entry
        %long = OpUConvert %uint %short
        OpStore %p %phi
        OpReturn)",
  };
  Shader output = input;
  output.annotations += " OpDecorate %copy NonUniform";
  output.variables += " %cell = OpVariable %ptr_local Function %phi_cell = OpVariable %ptr_local Function";
  output.body = R"(
    %index = OpLoad %uint %own
    OpStore %cell %index
    %p = OpAccessChain %ptr_word %buf %u0 %index
    %short = OpUConvert %ushort %x
    %wide = OpUConvert %uint %short
    OpStore %phi_cell %gid
    OpBranch %use
    %use = OpLabel
    %phi = OpLoad %uint %phi_cell
    %narrow = OpUConvert %ushort %wide
    %long = OpUConvert %uint %narrow
    %kept = OpLoad %uint %cell
    %copy = OpAccessChain %ptr_word %buf %u0 %kept
    OpStore %copy %phi
    OpReturn)";
  ExpectOnlyTheRightRewritePasses(input, output,
                                  {
                                      {"%u0 %kept", "%u0 %gid", "may differ"},
                                      {"OpDecorate %copy NonUniform", "", "may differ"},
                                      {"OpLoad %uint %cell", "OpLoad %uint %own", "runs an OpLoad"},
                                      {"OpLoad %uint %cell", "OpLoad %uint %phi_cell", "may differ"},
                                      {"OpStore %cell %index", "", "may differ"},
                                      {"%kept =", "OpStore %cell %u0 %kept =", "may differ"},
                                      {"OpStore %phi_cell %gid", "OpStore %phi_cell %x", "may differ"},
                                      {"OpStore %phi_cell %gid", "OpStore %own %gid", "runs an OpStore"},
                                      {"%wide = OpUConvert %uint", "%wide = OpUConvert %uchar", "may differ"},
                                      {"%own = OpVariable %ptr_local Function",
                                       "%own = OpVariable %ptr_local Function %u1", "has changed"},
                                  });
}

TEST(Verifier, LetsDebugInfoGoButNotPrinting) {
  const Shader input{
      .capabilities = R"(%info = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
                         %print = OpExtInstImport "NonSemantic.DebugPrintf")",
      .annotations = R"(%text = OpString "hello")",
      .body = "%a = OpExtInst %void %info DebugNoScope\n%b = OpExtInst %void %print 1 %text\nOpReturn",
  };
  Shader output = input;
  output.body = Replaced(output.body, "%a = OpExtInst %void %info DebugNoScope", "");
  ExpectOnlyTheRightRewritePasses(input, output,
                                  {{"%b = OpExtInst %void %print 1 %text", "", "has lost an OpExtInst"}});
}

TEST(Verifier, LetsAnEdgeHaveADeadEndOfItsOwn) {
  const Shader input{.annotations = R"(%file = OpString "a.comp")", .body = R"(
    OpSwitch %x %never 1 %next
    %next = OpLabel   OpBranchConditional %c0 %never %done
    %never = OpLabel  OpLine %file 1 1  OpUnreachable
    %done = OpLabel   OpReturn)"};
  Shader output = input;
  output.body = R"(
    OpSwitch %x %never 1 %next
    %next = OpLabel   OpBranchConditional %c0 %own %done
    %own = OpLabel    OpUnreachable
    %never = OpLabel  OpLine %file 1 1  OpUnreachable
    %done = OpLabel   OpReturn)";
  ExpectOnlyTheRightRewritePasses(
      input, output,
      {
          {"%c0 %own %done", "%c0 %done %own", "now leads to"},
          {"%c0 %own", "%c1 %own", "may differ"},
          {"%own = OpLabel    OpUnreachable", "%own = OpLabel OpReturn", "stops in"},
      });

  output.body = Replaced(Replaced(output.body, "%x %never", "%x %other"), "%never =", "%other =");
  ExpectOnlyTheRightRewritePasses(input, output, {{"%other 1 %next", "%next 1 %other", "stops in"}});
}

TEST(Verifier, DoesNotTakeABlockWithWorkForADeadEnd) {
  const Shader shader{.body = R"(
    OpBranchConditional %c0 %last %done
    %last = OpLabel  OpStore %slot %u1  OpUnreachable
    %done = OpLabel  OpReturn)"};
  ExpectOnlyTheRightRewritePasses(
      shader, shader, {{"%c0 %last %done", "%c0 %own %done %own = OpLabel OpUnreachable", "stops in"}});
}

// Test k of `rungs` jumps to step k, and each step falls into the next. A value travels with each jump.
Shader Ladder(int rungs) {
  Shader ladder{.body = "OpBranch %test0\n"};
  for (int k = 0; k < rungs; ++k) {
    ladder.declarations += fmt::format("%k{0} = OpConstant %uint {0}\n", k);
    ladder.body += fmt::format("%test{0} = OpLabel OpBranchConditional %c0 %step{0} %test{1}\n", k, k + 1);
  }
  ladder.body += fmt::format("%test{} = OpLabel OpReturn\n", rungs);
  for (int k = 0; k < rungs; ++k) {
    ladder.body += fmt::format("%step{0} = OpLabel %in{0} = OpPhi %uint %k{0} %test{0} ", k);
    if (k != 0) ladder.body += fmt::format("%out{0} %step{0} ", k - 1);
    ladder.body += fmt::format("%out{0} = OpIAdd %uint %in{0} %x OpBranch %step{1}\n", k, k + 1);
  }
  ladder.body += fmt::format("%step{} = OpLabel OpStore %slot %out{} OpReturn", rungs, rungs - 1);
  return ladder;
}

// The same with one guard for each step, so that the jump to step k passes k guards.
Shader GuardedLadder(int rungs) {
  Shader ladder{.declarations = Ladder(rungs).declarations, .body = "OpBranch %test0\n"};
  std::string jumps;
  for (int k = 0; k < rungs; ++k) {
    ladder.body += fmt::format("%test{0} = OpLabel OpBranchConditional %c0 %guard0 %test{1}\n", k, k + 1);
    jumps += fmt::format(" %k{0} %test{0}", k);
  }
  ladder.body += fmt::format("%test{} = OpLabel OpReturn\n", rungs);
  for (int k = 0; k < rungs; ++k) {
    const std::string to = k == 0 ? jumps : fmt::format("%to{0} %guard{0} %k{1} %step{0}", k - 1, k);
    const std::string value = k == 0 ? jumps : fmt::format("%v{0} %guard{0} %out{0} %step{0}", k - 1);
    ladder.body += fmt::format(R"(
      %guard{0} = OpLabel  %to{0} = OpPhi %uint {2}
                           %v{0} = OpPhi %uint {3}
                           %is{0} = OpULessThanEqual %bool %to{0} %k{0}
                           OpBranchConditional %is{0} %step{0} %guard{1}
      %step{0} = OpLabel   %out{0} = OpIAdd %uint %v{0} %x
                           OpBranch %guard{1})",
                               k, k + 1, to, value);
  }
  ladder.body += fmt::format(R"(
      %guard{0} = OpLabel  %last = OpPhi %uint %v{1} %guard{1} %out{1} %step{1}
                           OpBranch %step{0}
      %step{0} = OpLabel   OpStore %slot %last  OpReturn)",
                             rungs, rungs - 1);
  return ladder;
}

// Each mutant spoils only the routes that pass over the guard, whichever leap they are on.
TEST(Verifier, OverlooksNoGuardOfALongRow) {
  constexpr int kRungs = 34;
  for (int k = 1; k + 2 < kRungs; ++k) {
    const auto at = [&](std::string_view text) { return fmt::format(fmt::runtime(text), k, k + 1, k + 2); };
    ExpectOnlyTheRightRewritePasses(
        Ladder(kRungs), GuardedLadder(kRungs),
        {
            {at("%bool %to{0} %k{0}").c_str(), at("%bool %to{0} %k{2}").c_str(), "now leads to"},
            {at("OpULessThanEqual %bool %to{0} ").c_str(), at("OpUGreaterThanEqual %bool %to{0} ").c_str(),
             "now leads to"},
            {at("%to{0} %guard{0}").c_str(), at("%k{1} %guard{0}").c_str(), "now leads to"},
            {at("%v{0} %guard{0}").c_str(), at("%k{1} %guard{0}").c_str(), "may differ"},
        });
  }
}

TEST(Verifier, TakesFewStepsAlongALongRowOfGuards) {
  constexpr int kRungs = 4096, kLogarithm = 12;
  Assembler assemble;
  const Words before = assemble(Ladder(kRungs)), after = assemble(GuardedLadder(kRungs));
  EXPECT_EQ(Complaint(Verify(before, after)), "");

  spirv::Module input, output;
  ASSERT_TRUE(input.Read(before) && output.Read(after));
  const check::Cfg old_cfg(input, input.functions()[0]), new_cfg(output, output.functions()[0]);
  const check::Rewrite rewrite(old_cfg, new_cfg);
  check::Routes routes(rewrite);
  for (uint32_t block = 0; block < old_cfg.size(); ++block) {
    ASSERT_TRUE(routes.TraceInto(block));
    ASSERT_LE(routes.steps().size(), 4 * kLogarithm);
  }
}

TEST(Verifier, RefusesARouteThatNeverArrives) {
  ExpectOnlyTheRightRewritePasses({.body = Sketch("goto a; a: return")},
                                  {.body = Sketch("goto n; n: goto a; a: return")},
                                  {{"OpBranch %a", "OpBranch %n", "goes round for ever"}});
}

}  // namespace
}  // namespace spvs::test
