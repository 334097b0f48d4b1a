#include "probe/program/program.h"

#include <gmock/gmock.h>

#include <set>

#include "gpu/compute.h"
#include "io/assembly.h"
#include "io/failure.h"
#include "probe/form.h"
#include "probe/interpreter.h"
#include "probe/program/edits.h"
#include "probe/program/evaluate.h"
#include "probe/program/generate.h"
#include "probe/program/rules.h"
#include "probe/program/traits.h"
#include "probe/program/trips.h"
#include "support/trusted_device.h"

namespace spvs::tools::probe::program {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;
using testing::ThrowsMessage;

Probe WithMain(const std::string& statements, Stage stage = Stage::kCompute, uint32_t ballot_lanes = 0) {
  return {.stage = stage,
          .ballot_lanes = ballot_lanes,
          .program = std::make_shared<Node>(Parse("(program (block " + statements + "))"))};
}

// for (counter0 = start; test; counter0 += step) body
std::string For(uint32_t start, const std::string& test, uint32_t step, const std::string& body = "") {
  return fmt::format(
      "(loop 0 0 0 {} (block (if 0 0 {} (block) (block (break))) {})"
      " (block (step (add (counter 0) {}))) (true))",
      start, test, body, step);
}

Probe Generated(uint32_t seed) {
  Random random{seed};
  Probe probe{.stage = seed % 4 == 0 ? Stage::kFragment : Stage::kCompute,
              .ballot_lanes = seed % 4 == 1 ? 8u : 0u};
  Generate(probe, {}, random);
  return probe;
}

std::vector<uint32_t> FirstResults(const Probe& probe, size_t count) {
  std::vector<uint32_t> results = Evaluate(probe, CountingInputs(kWorkgroupSize), Ballots::kCounted);
  results.resize(count);
  return results;
}

TEST(ProgramModel, GivesResultsWorkedOutByHand) {
  // The sum of 0 to input - 1, with the input cut to two bits.
  EXPECT_THAT(
      FirstResults(
          WithMain(For(0, "(ult (counter 0) (and (input) 3))", 1, "(set 0 (add (var 0) (counter 0)))")), 5),
      ElementsAre(0, 0, 1, 3, 0));
  // Case 2 falls into the default, and that into case 0.
  EXPECT_THAT(FirstResults(WithMain(R"((switch 0 (input)
      (case 0 (block (set 0 100)) 2) (case 1 (block (set 0 (add (var 0) 10))))
      (case 0 (block (set 0 (add (var 0) 1)) (leave)) 0) (case 0 (block (set 0 7)) 1)))"),
                           4),
              ElementsAre(1, 7, 111, 11));
  EXPECT_THAT(FirstResults(WithMain("(exchange 0 63 (mul (input) 2))"), 3), ElementsAre(126, 0, 2));
  EXPECT_THAT(
      FirstResults(
          WithMain("(scalarize 1 (umod (input) 3) (block (set 0 (ballot (true)))))", Stage::kCompute, 8), 3),
      ElementsAre(3, 3, 2));
  EXPECT_THAT(
      FirstResults(WithMain("(if 0 0 (eq (input) 1) (block (demote)) (block)) (return 9)", Stage::kFragment),
                   3),
      ElementsAre(9, 0, 9));
}

TEST(ProgramRules, CountTheTripsOfALoop) {
  const auto trips = [](const std::string& loop) { return MostTrips((*WithMain(loop).program)[0][0]); };
  EXPECT_EQ(trips(For(0, "(ult (counter 0) 3)", 1)), 4);  // The last one only tests.
  EXPECT_EQ(trips(For(0x7FFFFFFE, "(sgt (counter 0) 0)", 1)), 3);
  EXPECT_EQ(trips(For(0, "(ult (counter 0) (and (input) 7))", 2)), 5);
  EXPECT_EQ(trips(For(0, "(ne (counter 0) 3)", 2)), std::nullopt);
  EXPECT_EQ(trips(For(3, "(uge (counter 0) 0)", UINT32_MAX)), std::nullopt);
  EXPECT_EQ(trips(For(0, "(ult (counter 0) (input))", 1)), std::nullopt);
  EXPECT_EQ(trips(For(0, "(ult (counter 0) 3)", 1, "(if 0 0 (flag 0) (block (step 0)) (block))")),
            std::nullopt);
  EXPECT_EQ(
      trips("(loop 0 0 0 0 (block (switch 0 (input) (case 0 (block (continue)) 1)) (break)) (block) (true))"),
      std::nullopt);
}

TEST(ProgramRules, RefuseWhatHasNoSingleResult) {
  const auto flaw = [](const std::string& statements) {
    return FindFlaw(WithMain(statements, Stage::kCompute, 8));
  };
  const std::string barrier = "(exchange 0 1 0)";
  const std::string test = "(ult (counter 0) (and (uniform) 3))";
  EXPECT_EQ(flaw(For(0, test, 1, barrier + "(if 0 0 (flag 0) (block (set 0 1)) (block))")), std::nullopt);
  for (const std::string& divergent : {For(0, test, 1, barrier + "(if 0 0 (flag 0) (block (break)) (block))"),
                                       For(0, "(ult (counter 0) (and (input) 3))", 1, barrier),
                                       "(if 0 0 (eq (input) 0) (block (return 0)) (block))" + barrier}) {
    EXPECT_THAT(flaw(divergent), Optional(HasSubstr("barrier"))) << divergent;
  }
  EXPECT_THAT(flaw("(set 0 (udiv 1 0))"), Optional(HasSubstr("undefined")));
  EXPECT_THAT(flaw("(set 0 (shl 1 32))"), Optional(HasSubstr("undefined")));
  EXPECT_THAT(flaw("(set 0 (shl 1 (input)))"), Optional(HasSubstr("undefined")));
  EXPECT_THAT(flaw("(switch 0 (input) (case 1 (block (set 0 (ballot (true))))))"),
              Optional(HasSubstr("ballot")));
  EXPECT_THAT(flaw("(call 0 0 0)"), Optional(HasSubstr("call")));
  EXPECT_THAT(flaw("(kill)"), Optional(HasSubstr("discards")));
}

TEST(ProgramText, NamesTheLineOfAnError) {
  for (const auto& [text, error] :
       {std::pair{"(program\n(block (set 9 1)))", "line 2: expected a number up to 5"},
        {"(program (block\n\n(input)))", "line 3: 'input' cannot stand here"},
        {"(program (block (set 0 1)", "line 1: expected ')'"}}) {
    EXPECT_THAT([&] { Parse(text); }, ThrowsMessage<Failure>(HasSubstr(error)));
  }
}

TEST(GeneratedPrograms, UseEveryKindOfNodeAndSurviveAsText) {
  std::set<Kind> kinds;
  for (uint32_t seed = 0; seed < 200; ++seed) {
    const Probe probe = Generated(seed);
    ForEachNode(*probe.program, [&](const Node& node) { kinds.insert(node.kind); });
    ASSERT_TRUE(Parse(Format(*probe.program)) == *probe.program) << seed;
  }
  EXPECT_EQ(kinds.size(), kKindCount);
}

class EachProgramLowering : public testing::TestWithParam<Lowering> {};
INSTANTIATE_TEST_SUITE_P(Programs, EachProgramLowering,
                         testing::Values(Lowering::kDirect, Lowering::kStructurizer, Lowering::kFlow),
                         [](const auto& test) { return std::string(NameOf(test.param)); });

// The audit holds each module to the validator, and its run in the interpreter to the model of the tree.
TEST_P(EachProgramLowering, IsValidAndAgreesWithTheModel) {
  const std::vector<uint32_t> inputs = CountingInputs(kWorkgroupSize);
  for (uint32_t seed = 0; seed < 64; ++seed) {
    const Probe probe = Generated(seed + 100 * static_cast<uint32_t>(GetParam()));
    const Form form{GetParam(), Values(seed >> 2 & 1), false, (seed & 8) != 0, seed};
    SCOPED_TRACE(NameOf(form) + '\n' + Format(*probe.program));
    const std::vector<uint32_t> module = Lower(probe, form);
    ASSERT_NO_THROW(Audit(probe, module, inputs));
    if (form.lowering != Lowering::kDirect || probe.ballot_lanes == 0) continue;
    ASSERT_EQ(InterpretWithBallots(module, inputs), Evaluate(probe, inputs, Ballots::kCounted));
  }
}

TEST(GeneratedPrograms, KeepPhisThatSwap) {
  const Probe probe = WithMain("(set 1 (input))" + For(0, "(ult (counter 0) 3)", 1, "(swap 0 1)"));
  const std::vector<uint32_t> module = Lower(probe, {Lowering::kDirect});
  EXPECT_THAT(Disassemble(module), testing::Not(HasSubstr(" Function\n")));
  const std::vector<uint32_t> inputs = CountingInputs(kWorkgroupSize);
  EXPECT_EQ(Interpret(module, inputs), inputs);
}

TEST(GeneratedPrograms, StayValidAndBoundedWhileTheyShrink) {
  const std::vector<uint32_t> inputs = CountingInputs(kWorkgroupSize);
  size_t edits = 0;
  for (uint32_t seed = 0; seed < 24; ++seed) {
    Probe probe = Generated(seed);
    Random random{seed};
    for (uint32_t step = 0; step < 12; ++step) {
      const Edit edit{static_cast<Edit::Action>(step % 4), step / 4};
      const size_t places = CountPlaces(*probe.program, edit);
      const size_t place = random.Below(places);
      const std::optional<Probe> edited = places ? Edited(probe, edit, place, place + 1) : std::nullopt;
      if (!edited) continue;
      ASSERT_FALSE(*edited->program == *probe.program);
      probe = *edited;
      ASSERT_NO_THROW(Audit(probe, Lower(probe, {Lowering::kDirect}), inputs)) << Format(*probe.program);
      ++edits;
    }
  }
  EXPECT_GT(edits, 100);
}

TEST(GeneratedPrograms, RunOnADriverAsTheModelDoes) {
  if (!test::TrustedDevice()) GTEST_SKIP() << test::kNoTrustedDevice;
  for (uint32_t seed = 2; seed < 100; seed += 4) {
    const Probe probe = Generated(seed);
    std::vector<uint32_t> cells = CountingInputs(2 * kWorkgroupSize);
    const std::vector<uint32_t> expected = Expected(probe, cells);
    gpu::ComputeProgram(*test::TrustedDevice(), Lower(probe, {Lowering::kDirect})).Run(cells, 2);
    EXPECT_EQ(cells, expected) << Format(*probe.program);
  }
}

TEST(ProgramTraits, NameTheRarestConstruct) {
  const std::string test = "(ult (counter 0) 3)";
  EXPECT_EQ(TraitOf(*WithMain(For(0, test, 1)).program), "loop");
  EXPECT_EQ(TraitOf(*WithMain(For(1, test, UINT32_MAX)).program), "wrapping-loop");
  EXPECT_EQ(TraitOf(*WithMain(For(0, test, 1, "(exchange 0 1 0)")).program), "barrier");
}

}  // namespace
}  // namespace spvs::tools::probe::program
