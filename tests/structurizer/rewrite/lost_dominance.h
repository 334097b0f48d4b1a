// A function in which a definition cannot go on dominating its use.
#pragma once

#include <string>

namespace spvs::test {

// The body of a Shader. A loop has two exits that must both run after it, and only the later one passes
// `definitions`, which may use the counter %i. That exit holds `uses`.
inline std::string AcrossLoopExit(const std::string& definitions, const std::string& uses) {
  return R"(
    OpBranch %head
    %head = OpLabel
    %i = OpPhi %uint %u0 %entry %next %latch
    %done = OpUGreaterThan %bool %i %u5
    OpBranchConditional %done %missed %body
    %body = OpLabel
  )" + definitions +
         R"(
    %hit = OpIEqual %bool %i %x
    OpBranchConditional %hit %found %latch
    %latch = OpLabel
    %next = OpIAdd %uint %i %u1
    OpBranch %head
    %found = OpLabel
    OpControlBarrier %u3 %u3 %u0
  )" + uses +
         R"(
    OpBranch %finish
    %missed = OpLabel
    OpControlBarrier %u3 %u3 %u0
    OpBranch %finish
    %finish = OpLabel
    OpReturn)";
}

}  // namespace spvs::test
