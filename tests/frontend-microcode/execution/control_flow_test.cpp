#include "frontend-microcode/execution/fixture.h"
#include "frontend-microcode/execution/random_program.h"

namespace spvs::test {
namespace {

// cN is N in every lane, and `add r1, r1, cN` leaves a trace of the path.
class ControlFlowTest : public ExecutionTest {
 protected:
  ControlFlowTest() {
    for (size_t i = 0; i < 256; ++i) state_.vertex_floats[i].fill(static_cast<float>(i));
  }

  // Checks o0.x with the bool and loop constants read at run time, and with them folded.
  void ExpectResult(float expected, const std::string& listing) {
    for (const xenos::Key& key : {xenos::Key{}, state_.WithKnownConstants()}) {
      key_ = key;
      EXPECT_EQ(FirstOutput(listing)[0], expected)
          << (key.known_loops ? "folded" : "dynamic") << ": " << listing;
    }
  }
};

TEST_F(ControlFlowTest, AConditionalEndThatFailsDoesNotEnd) {
  state_.SetBool(130);
  ExpectResult(2, "cexece !b130; mov o0, c1; cexece b130; mov o0, c2; exece; mov o0, c3");
}

TEST_F(ControlFlowTest, AnExecTestsItsPredicateOnce) {
  ExpectResult(5, R"((!p0) exec; setp_eq r0._, c0.x; add r1, r1, c1; (!p0) add r1, r1, c2; (p0) add r1, r1, c4
                     (!p0) exec; add r1, r1, c8
                     exece; mov o0, r1)");
}

TEST_F(ControlFlowTest, LeavingAnInnerLoopRestoresTheOuterCounter) {
  state_.SetLoop(0, 2, 100, -50);
  state_.SetLoop(1, 3, 1, 1);
  state_.SetLoop(2, 0, 9, 9);
  state_.SetLoop(3, 2, 9, 0);
  ExpectResult(2 * (1 + 2 + 3) + 3 * (100 + 50), R"(
      loop i0, End; label Outer
        loop i1, A; label Counted; add r1, r1, c[0+aL]; endloop i1, Counted; label A
        loop i2, B; label Skipped; add r1, r1, c200; endloop i2, Skipped; label B
        loop i3, C, Repeat=true; label Repeated; add r1, r1, c[0+aL]; endloop i3, Repeated; label C
        add r1, r1, c[0+aL]
      endloop i0, Outer; label End
      exece; mov o0, r1)");
}

TEST_F(ControlFlowTest, ALoopRuns255Times) {
  state_.SetLoop(31, 255, 1, 1);
  ExpectResult(
      255 * 128,
      "loop i31, End; label Body; add r1, r1, c[0+aL]; endloop i31, Body; label End; exece; mov o0, r1");
}

TEST_F(ControlFlowTest, AJumpOutOfALoopPopsNothing) {
  state_.SetLoop(0, 9, 40, 1);
  ExpectResult(42, R"(
      loop i0, End; label Body
        add r1, c[0+aL], -c42; setp_eq r0._, r1.x; (p0) jmp End
      endloop i0, Body; label End
      exece; mov o0, c[0+aL])");
}

TEST_F(ControlFlowTest, SubroutinesShareStateAndRunIntoEachOther) {
  state_.SetLoop(0, 2, 10, 10);
  ExpectResult(2 * 1 + (10 + 20) + 0, R"(
      ret
      loop i0, End; label Body; call First; endloop i0, Body; label End
      call Second; call Last
      exece; mov o0, c255
      label First; add r1, r1, c1
      label Second; add r1, r1, c[0+aL]; ret
      label Last; exece; mov o0, r1)");
}

TEST_F(ControlFlowTest, RecursionGoesFourDeep) {
  ExpectResult(4 * 16 + 4, R"(
      call Self; exece; mov o0, r1
      label Self
      add r2, r2, c1; add r3, c4, -r2; setp_gt r0._, r3.x; add r1, r1, c16
      (p0) call Self
      add r1, r1, c1; ret)");
}

TEST_F(ControlFlowTest, ConstantsOutOfRangeReadAsZero) {
  state_.vertex_floats[0].fill(7);
  EXPECT_EQ(FirstOutput(R"(exece; maxas r0._, c200.x; mov o0.x, c[55+a0]; mov o0.y, c[56+a0]
                           maxas r0._, -c3.x; mov o0.z, c[3+a0]; mov o0.w, c[2+a0])"),
            (Vec4{255, 0, 7, 0}));
}

TEST_F(ControlFlowTest, TheKeySizesTheIndexedRegisters) {
  state_.SetLoop(0, 3, 1, 4);
  key_.register_count = 12;
  EXPECT_EQ(FirstOutput(R"(loop i0, End; label Body; mov r[2+aL], c[0+aL]; endloop i0, Body; label End
                           exece; mov o0.x, r3; mov o0.y, r7; mov o0.z, r11; mov o0.w, r2)"),
            (Vec4{1, 5, 9, 0}));
}

class RandomProgramTest : public ExecutionTest, public testing::WithParamInterface<uint32_t> {};
INSTANTIATE_TEST_SUITE_P(Batches, RandomProgramTest, testing::Range(0U, 4U));

TEST_P(RandomProgramTest, MatchesTheReference) {
  for (const uint32_t seed : RandomSeeds(GetParam(), 12)) {
    const RandomProgram program = MakeRandomProgram(seed);
    state_ = program.state;
    key_ = seed % 2 == 0 ? xenos::Key{} : state_.WithKnownConstants();
    literals_ = seed % 3 == 0 ? std::vector<uint32_t>{1, 2, 3, 5, 8, 255} : std::vector<uint32_t>{};
    EXPECT_TRUE(MatchesReference(program.listing, kRandomVertexCount)) << "seed " << seed;
  }
}

}  // namespace
}  // namespace spvs::test
