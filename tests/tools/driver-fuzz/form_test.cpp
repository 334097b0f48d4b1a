#include "probe/form.h"

#include <gmock/gmock.h>

#include "io/assembly.h"
#include "io/failure.h"
#include "probe/families.h"
#include "probe/interpreter.h"
#include "probe/lower/lowerings.h"
#include "probe/lower/module.h"
#include "probe/random.h"

namespace spvs::tools::probe {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

size_t Count(const std::vector<uint32_t>& module, std::string_view word) {
  const std::string text = Disassemble(module, IdStyle::kFriendlyNames);
  size_t count = 0;
  for (size_t at = 0; (at = text.find(word, at)) != std::string::npos; ++at) ++count;
  return count;
}

class EachLowering : public testing::TestWithParam<Lowering> {};
INSTANTIATE_TEST_SUITE_P(Forms, EachLowering, testing::ValuesIn(kLowerings),
                         [](const auto& test) { return std::string(NameOf(test.param)); });

TEST_P(EachLowering, PassesTheAuditInEveryVariation) {
  const std::vector<uint32_t> inputs = CountingInputs(64);
  for (const std::string_view family : FamilyNames()) {
    for (uint32_t seed = 0; seed < 24; ++seed) {
      Random random{seed};
      const Probe probe{Generate(family, 1 + 2 * seed, seed), random.Below(4),
                        random.Percent(30) ? Stage::kFragment : Stage::kCompute};
      const Form form{GetParam(), Values(seed & 1), (seed & 2) != 0, (seed & 4) != 0, seed};
      ASSERT_NO_THROW(Audit(probe, Lower(probe, form), inputs)) << NameOf(form) << '\n'
                                                                << FormatGraph(probe.graph);
    }
  }
}

TEST(Dispatcher, TakesModulesInSsaForm) {
  const Probe probe{Generate("irreducible", 30, 1), 3};
  for (const auto style : {lower::Dispatch::kEveryBlock, lower::Dispatch::kFallThrough}) {
    EXPECT_NO_THROW(Audit(probe, LowerToDispatcher(BuildShader(probe), style), CountingInputs(64)));
  }
}

TEST(Dispatcher, CarriesThreeValuesRoundOneLoop) {
  const auto module = Lower({Generate("irreducible", 50, 1)}, {Lowering::kDispatcher});
  EXPECT_EQ(Count(module, "OpLoopMerge"), 1);
  EXPECT_EQ(Count(module, "OpPhi"), 2 * 3);  // At the header, and after the switch.
}

TEST(FlowBlocks, LeaveALoopOnlyAtItsEnd) {
  const auto module = Lower({{{1}, {2, 3}, {1, 4}, {4}, {}}}, {Lowering::kFlow});
  EXPECT_EQ(Count(module, "OpBranchConditional") - Count(module, "OpSelectionMerge"), 1);
  EXPECT_GT(Count(module, "OpPhi %bool"), 0);
  EXPECT_EQ(Count(module, "OpReturn"), 1);
}

TEST(FlowBlocks, CarryEachLiveValueOnce) {
  const Probe probe{Generate("tangle", 20, 1), 64};
  EXPECT_LT(Lower(probe, {Lowering::kFlow}).size(), 2 * Lower(probe, {Lowering::kStructurizer}).size());
}

TEST(Variations, ChangeTheModule) {
  const Probe probe{Generate("dag", 40, 1)};
  const auto plain = Lower(probe, {Lowering::kFlow});
  EXPECT_EQ(Count(plain, "OpLoopMerge") + Count(plain, "OpSwitch") + Count(plain, " Function\n"), 0);
  const auto wrapped = Lower(probe, {.lowering = Lowering::kFlow, .wrappers = true});
  EXPECT_GT(Count(wrapped, "OpLoopMerge"), 0);
  EXPECT_GT(Count(wrapped, "OpSwitch"), 0);
  EXPECT_EQ(Count(Lower(probe, {Lowering::kFlow, Values::kVariables}), "OpPhi"), 0);
  EXPECT_NE(Lower(probe, {.lowering = Lowering::kFlow, .shuffled = true}), plain);
}

TEST(Audit, CatchesBareJumpsAndWrongBranches) {
  const Probe probe{{{1, 2}, {3}, {3}, {}}};
  const auto inputs = CountingInputs(64);
  EXPECT_THROW(Audit(probe, BuildShader(probe), inputs), Failure);
  const auto swapped = Lower({{{2, 1}, {3}, {3}, {}}}, {});
  EXPECT_THAT([&] { Audit(probe, swapped, inputs); },
              ThrowsMessage<Failure>(HasSubstr("departs from the model")));
}

TEST(Interpreter, CountsTheLanesThatRunTogether) {
  const Probe probe{.graph = {{1, 2}, {2}, {}}, .ballot_lanes = 8};
  const auto inputs = CountingInputs(8);
  const auto plain = Expected(probe, inputs);
  // A lane skips block 1 if it gets the same result without it.
  const auto skipping = Expected({{{2}, {2}, {}}}, inputs);
  uint32_t in_arm = 0;
  for (size_t i = 0; i < 8; ++i) in_arm += plain[i] != skipping[i];
  ASSERT_TRUE(in_arm > 0 && in_arm < 8);

  const auto results = InterpretWithBallots(Lower(probe, {}), inputs).value();
  for (size_t i = 0; i < 8; ++i) {
    const uint32_t before_join = plain[i] == skipping[i] ? 8 : 8 * kMultiplier + in_arm;
    EXPECT_EQ(results[i], plain[i] ^ (before_join * kMultiplier + 8));
  }
}

TEST(EditableModule, DoesNotTakeTheLiteralOfAnExtendedInstructionForAnId) {
  lower::Module module(Assemble(R"(
    %1 = OpExtInstImport "OpenCL.std"
    %2 = OpTypeVoid
    %3 = OpTypeFunction %2
    %5 = OpFunction %2 None %3
    %6 = OpLabel
    %7 = OpExtInst %2 %1 vloadn %8 %9 4
    OpReturn
    OpFunctionEnd)"));
  std::vector<spirv::Id> ids;
  module.functions.at(0).blocks.at(0).body.at(0).ForEachId([&](spirv::Id id) { ids.push_back(id); });
  EXPECT_THAT(ids, testing::ElementsAre(1, 8, 9));
}

}  // namespace
}  // namespace spvs::tools::probe
