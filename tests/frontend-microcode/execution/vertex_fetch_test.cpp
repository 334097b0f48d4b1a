#include <fmt/core.h>

#include <random>

#include "frontend-microcode/execution/fixture.h"

namespace spvs::test {
namespace {

using tools::gpu::WordOrder;
using VertexFetchTest = ExecutionTest;

TEST_F(VertexFetchTest, EveryFormatConversionAndByteOrder) {
  std::vector<uint32_t> words = {0,          ~0U,        0x80808080, 0x7F7F7F7F,
                                 0x80008000, 0x7FFF7FFF, 0x7C00FC01, 0x80000000};
  std::mt19937 random(1);
  while (words.size() < 64) words.push_back(random());
  for (uint32_t order = 0; order < 4; ++order)
    state_.SetVertexBuffer(95 - order, words, static_cast<WordOrder>(order));

  for (const xenos::VertexFormat& format : xenos::kVertexFormats) {
    // The last vertices reach past the buffer.
    EXPECT_TRUE(MatchesReference(fmt::format(R"(exece
        vfetch_full r1, r0.x, vf0, Stride=1, DataFormat={0}
        vfetch_mini r2, DataFormat={0}, Signed=true
        vfetch_mini r3, DataFormat={0}, Signed=true, NoZero=true
        vfetch_mini r4, DataFormat={0}, NumFormat=integer, ExpAdjust=3
        vfetch_mini r5, DataFormat={0}, NumFormat=integer, Signed=true, ExpAdjust=-8
        vfetch_full r6, r0.x, vf1, Stride=1, DataFormat={0}
        vfetch_full r7, r0.x, vf2, Stride=1, DataFormat={0}
        vfetch_full r8, r0.x, vf3, Stride=1, DataFormat={0}
        mov o0, r1; mov o1, r2; mov o2, r3; mov o3, r4; mov o4, r5; mov o5, r6; mov o6, r7; mov o7, r8)",
                                             format.name),
                                 66, Tolerance::kRelative));
  }
}

TEST_F(VertexFetchTest, AMiniFetchKeepsTheAddressOfTheLastFullFetchToRun) {
  state_.SetVertexBuffer(0, {10, 11, 12, 13, 14, 15});
  state_.SetVertexBuffer(95, {20, 21, 22, 23, 24, 25});
  state_.vertex_floats[0] = {1.5F, 0, 0, 0};
  EXPECT_EQ(FirstOutput(R"(exece
      mov r1, c0
      vfetch_full r2._, r1.x, vf95, Stride=2, DataFormat=FMT_32, RoundIndex=true
      (p0) vfetch_full r2._, r1.x, vf0, Stride=1, DataFormat=FMT_32
      mov r1, r0
      vfetch_mini r2.yx1_, DataFormat=FMT_32_32, NumFormat=integer
      vfetch_mini r2.___x, DataFormat=FMT_32, NumFormat=integer, Offset=-3
      mov o0, r2)"),
            (Vec4{15, 14, 1, 11}));
}

TEST_F(VertexFetchTest, AFullFetchNeedsNoFormatToSetTheAddress) {
  state_.SetVertexBuffer(95, {20, 21});
  EXPECT_EQ(FirstOutput(R"(exece
      vfetch_full r2._, r0.x, vf0, Stride=2
      vfetch_mini r2.xy01, DataFormat=FMT_32_32, NumFormat=integer
      mov o0, r2)"),
            (Vec4{20, 21, 0, 1}));
}

TEST_F(VertexFetchTest, WordsOutsideTheBufferReadAsZero) {
  state_.memory = {9, 9};
  state_.SetVertexBuffer(95, {1, 2});
  state_.memory.push_back(9);
  EXPECT_EQ(FirstOutput(R"(exece
      vfetch_full r1, r0.x, vf0, Stride=4, Offset=-1, DataFormat=FMT_32_32_32_32, NumFormat=integer
      mov o0, r1)"),
            (Vec4{0, 1, 2, 0}));
}

}  // namespace
}  // namespace spvs::test
