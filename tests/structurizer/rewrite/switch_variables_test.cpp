// The variables that stand for the phis after a switch.

#include <gtest/gtest.h>

#include "probe/families.h"
#include "probe/interpreter.h"
#include "probe/probe.h"
#include "spirv/module.h"
#include "structurizer/rewrite/outline.h"
#include "support/round_trip.h"
#include "support/shader_text.h"
#include "support/trusted_device.h"

namespace spvs::test {
namespace {

namespace probe = tools::probe;
using spv::Op;

constexpr Tuning kAnyWidth{.rewrite = {.few_phis = 0}};

// The case %two breaks with a new value, or goes on and leaves with the old one.
constexpr const char* kBody = R"(
  %old = OpIAdd %uint %x %u10
  %way = OpShiftRightLogical %uint %x %u1
  OpSwitch %way %other 0 %one 1 %two
  %one = OpLabel  %twice = OpIMul %uint %old %u2  OpBranch %end
  %two = OpLabel  %thrice = OpIMul %uint %old %u3  OpBranchConditional %c0 %end %rest
  %rest = OpLabel  OpBranch %end
  %other = OpLabel  OpBranch %end
  %end = OpLabel  %new = OpPhi %uint %twice %one %thrice %two %old %rest %old %other
  OpStore %slot %new  OpReturn)";

size_t CountUses(const Words& words, spirv::Id value) {
  spirv::Module module;
  EXPECT_EQ(Complaint(module.Read(words)), "");
  size_t uses = 0;
  for (const spirv::Instruction user : module.Between(module.globals_end(), words.size()))
    module.ForEachIdOperand(user, [&](uint32_t word) { uses += user[word] == value; });
  return uses;
}

TEST(SwitchVariables, NoCaseKeepsTheOldValueAlive) {
  Assembler assemble;
  const Words output = CheckedStructurize(assemble(Shader{.body = kBody}), Validator::kSpirvTools, kAnyWidth);
  EXPECT_EQ(Outline(output).Count(Op::OpPhi), 0);
  EXPECT_EQ(CountUses(output, assemble["old"]), 1);
  const auto* device = TrustedDevice();
  if (!device) GTEST_SKIP() << kNoTrustedDevice;
  Words results = RunOnCountingWords(*device, output);
  results.resize(6);
  EXPECT_EQ(results, (Words{20, 22, 12, 39, 14, 15}));
}

TEST(SwitchVariables, AFewPhisStay) {
  const Outline input(Assembler()(Shader{.body = kBody})), output(CheckedStructurize(input.words()));
  EXPECT_EQ(output.Count(Op::OpVariable), input.Count(Op::OpVariable));
}

TEST(SwitchVariables, ADecoratedValueIsNotLoadedInstead) {
  const Outline input(Assembler()(Shader{.annotations = "OpDecorate %old RelaxedPrecision", .body = kBody}));
  const Outline output(CheckedStructurize(input.words(), Validator::kSpirvTools, kAnyWidth));
  EXPECT_EQ(output.Count(Op::OpVariable), input.Count(Op::OpVariable));
}

TEST(SwitchVariables, KeepTheMeaningOfSwitchesInSwitchesAndLoops) {
  const Words inputs = probe::CountingInputs(16);
  size_t variables = 0;
  for (uint32_t seed = 0; seed < 12; ++seed) {
    const probe::Probe program{probe::Generate("switches", 60, seed), 12};
    const Words input = probe::BuildShader(program), output = CheckedStructurize(input);
    EXPECT_EQ(probe::Interpret(output, inputs), probe::Expected(program, inputs)) << seed;
    variables += Outline(output).Count(Op::OpVariable) - Outline(input).Count(Op::OpVariable);
  }
  EXPECT_GT(variables, 0);
}

}  // namespace
}  // namespace spvs::test
