// Lowers the limits of the planner and the rewriter, so that small random functions reach the fallbacks that
// are meant for huge ones.

#include <gmock/gmock.h>

#include <map>

#include "spv_structurize/structurize.h"
#include "structurizer/rewrite/interpreter.h"
#include "structurizer/rewrite/new_validator.h"
#include "structurizer/rewrite/outline.h"
#include "support/plan_oracle.h"
#include "support/random_shader.h"
#include "support/round_trip.h"

namespace spvs::test {
namespace {

Tuning LowerSomeLimits(Dice& dice) {
  Tuning tuning;
  RewriteTuning& limits = tuning.rewrite;
  if (dice.OneIn(2)) limits.few_phis = dice.Below(3);
  if (dice.OneIn(3)) limits.max_aligned_slots = dice.Below(5);
  if (dice.OneIn(2)) limits.max_splitting_work = 0;
  if (dice.OneIn(2)) {
    limits.inputs_per_word = 0;
    limits.input_allowance = limits.input_allowance_when_splitting = dice.Below(30);
  }
  if (dice.OneIn(3)) limits.max_phi_inputs = 1 + dice.Below(3);
  if (dice.OneIn(2)) tuning.plan = dice.OneIn(2) ? kLowTuning : kTightTuning;
  if (dice.OneIn(2)) tuning.plan.max_cases_with_breaks = 0;
  return tuning;
}

// The flow is irreducible as a rule, or has wrong merges, or both.
Flow RandomFlow(Dice& dice, uint32_t seed) {
  Flow flow = seed % 3 != 0 ? RandomJumps(dice, 3 + seed % 20) : RandomStructuredFlow(dice, 3 + seed % 14);
  for (uint32_t count = seed % 3 == 1 ? 0 : 1 + dice.Below(6); count > 0; --count) CorruptMerge(dice, flow);
  return flow;
}

TEST(Fallbacks, KeepTheMeaningOfRandomFunctions) {
  size_t variables = 0;
  for (uint32_t seed = 0; seed < Rounds(400); ++seed) {
    Dice dice(seed);
    const Shader shader = ShaderWithValues(dice, RandomFlow(dice, seed));
    const Words input = Assembler()(shader);
    Words output;
    ASSERT_NO_THROW(output = CheckedStructurize(input, Validator::kSpirvTools, LowerSomeLimits(dice)))
        << "seed " << seed << "\n"
        << shader.body;
    ASSERT_EQ(TraceOfStores(output, seed), TraceOfStores(input, seed)) << "seed " << seed;
    variables += Outline(output).Count(Op::OpVariable) - Outline(input).Count(Op::OpVariable);
  }
  EXPECT_GT(variables, 0);
}

TEST(Fallbacks, GiveUnusualValuesALegalForm) {
  std::map<Op, size_t> added{
      {Op::OpCopyLogical, 0}, {Op::OpCapability, 0}, {Op::OpFunctionCall, 0}, {Op::OpFConvert, 0}};
  for (uint32_t seed = 0; seed < Rounds(400); ++seed) {
    Dice dice(seed);
    const Shader shader = ShaderWithValues(dice, RandomFlow(dice, seed), Variety::kUnusual);
    const Outline input(Assembler()(shader, SPV_ENV_VULKAN_1_2));
    Words words;
    ASSERT_NO_THROW(words = CheckedStructurize(input.words(), Validator::kSpirvTools, LowerSomeLimits(dice)))
        << "seed " << seed << "\n"
        << shader.body;
    // Starting a program takes longer than all the rest.
    ASSERT_EQ(seed % 8 == 0 ? NewValidatorComplaint(words, "vulkan1.2") : "", "") << "seed " << seed;
    const Outline output(words);
    for (auto& [op, count] : added) count += output.Count(op) > input.Count(op);
  }
  for (const auto [op, count] : added)
    EXPECT_GT(count, 0) << "no function gained an " << spirv::OpcodeName(op);
}

TEST(Fallbacks, UsePhisWhereThereIsNoRoomForVariables) {
  const Tuning tuning{.rewrite = {.few_phis = 0,
                                  .inputs_per_word = 0,
                                  .input_allowance = 0,
                                  .input_allowance_when_splitting = 0,
                                  .max_local_variables = 0}};
  for (uint32_t seed = 0; seed < Rounds(50); ++seed) {
    Dice dice(seed);
    const Outline input(Assembler()(ShaderWithValues(dice, RandomFlow(dice, seed))));
    const Outline output(CheckedStructurize(input.words(), Validator::kSpirvTools, tuning));
    ASSERT_EQ(output.Count(Op::OpVariable), input.Count(Op::OpVariable)) << "seed " << seed;
  }
}

TEST(Fallbacks, ALongPhiWithNoRoomForAVariableIsRefused) {
  const Words input = Assembler()(Shader{.body = R"(
    OpBranchConditional %c0 %a %b
    %a = OpLabel  OpBranch %b
    %b = OpLabel  %v = OpPhi %uint %u0 %entry %u1 %a  OpStore %slot %v  OpReturn)"});
  Words output;
  const Result<Statistics> result =
      Structurizer(Tuning{.rewrite = {.max_phi_inputs = 1, .max_local_variables = 0}}).Run(input, output);
  ASSERT_THAT(Complaint(result), testing::HasSubstr("no room for another variable"));
  EXPECT_EQ(result.error().code, ErrorCode::kLimitExceeded);
}

}  // namespace
}  // namespace spvs::test
