#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "assembler/assembler.h"
#include "frontend-microcode/rendering/fixture.h"

namespace spvs::test {
namespace {

using testing::ElementsAre;

constexpr uint32_t kOld = 0xA5A5A5A5;

enum Number : uint32_t {
  kUnsignedNormalized,
  kSignedNormalized,
  kUnsignedInteger,
  kSignedInteger,
  kFloat = 7
};

struct Stream {
  uint32_t format = 36;
  Number number = kFloat;
  uint32_t byte_order = 0;
  bool swaps_x_and_z = false;
  uint32_t count = 64;
};

// The stream is c1, and starts at the 64 words that end memory. c0 is (0, 1, 0, 0).
class MemoryExportTest : public RenderingTest {
 protected:
  MemoryExportTest() {
    state_.memory.resize(kBase + 64, kOld);
    state_.vertex_floats[0] = state_.pixel_floats[0] = {0, 1, 0, 0};
    SetStream({});
  }

  void SetStream(const Stream& stream) {
    constexpr uint32_t kMark = 0x096 << 23;
    const uint32_t layout =
        stream.byte_order | stream.format << 8 | stream.number << 16 | uint32_t{stream.swaps_x_and_z} << 19;
    state_.vertex_floats[1] = state_.pixel_floats[1] =
        std::bit_cast<Vec4>(std::array{1U << 30 | kBase, kMark, kMark | layout, kMark | stream.count});
  }

  // Runs `listing` for each of `count` points, which are all out of sight.
  void RunVertices(const std::string& listing, uint32_t count = 1) {
    vertex_listing_ = "mov oPos, -c0.y; alloc export = 1\n" + listing + "; exece";
    vertex_key_.primitive = pixel_key_.primitive = xenos::Primitive::kPoints;
    call_.vertex_count = count;
    Draw("exece; mov oC0, c0");
  }

  std::vector<uint32_t> Words(size_t count) const {
    return {&memory_after_[kBase], &memory_after_[kBase] + count};
  }

  // Exports `data` as element 0 with the shader that ExportFromC2 has built.
  std::vector<uint32_t> Export(const Stream& stream, const Vec4& data, size_t words = 1) {
    SetStream(stream);
    state_.vertex_floats[2] = data;
    DrawAgain();
    return Words(words);
  }
  void ExportFromC2() { RunVertices("mad eA, r0.x, c0, c1; mov eM0, c2"); }

  static uint32_t Bits(float value) { return std::bit_cast<uint32_t>(value); }

  static constexpr uint32_t kBase = 32;
};

uint64_t PackField(double value, uint32_t width, Number number) {
  const bool is_signed = number == kSignedNormalized || number == kSignedInteger;
  const double largest = std::exp2(width - (is_signed ? 1 : 0)) - 1;
  if (std::isnan(value)) return 0;
  value = number <= kSignedNormalized ? std::clamp(value, is_signed ? -1.0 : 0.0, 1.0) * largest
                                      : std::clamp(value, is_signed ? -largest - 1 : 0.0, largest);
  return static_cast<uint64_t>(std::llround(value)) & ((uint64_t{1} << width) - 1);
}

TEST_F(MemoryExportTest, EveryFixedPointFormat) {
  const std::pair<std::vector<uint32_t>, std::vector<uint32_t>> widths_by_format[] = {
      {{2, 8, 9}, {8}},
      {{3}, {5, 5, 5, 1}},
      {{4}, {5, 6, 5}},
      {{5}, {5, 5, 6}},
      {{10}, {8, 8}},
      {{15}, {4, 4, 4, 4}},
      {{24}, {16}},
      {{6, 14, 50}, {8, 8, 8, 8}},
      {{25}, {16, 16}},
      {{7, 54}, {10, 10, 10, 2}},
      {{16, 55}, {11, 11, 10}},
      {{17, 56}, {10, 11, 11}},
      {{26}, {16, 16, 16, 16}}};
  ExportFromC2();
  for (const auto& [formats, widths] : widths_by_format) {
    for (const Number number : {kUnsignedNormalized, kSignedNormalized, kUnsignedInteger, kSignedInteger}) {
      for (const Vec4& data :
           {Vec4{0.25, -0.75, 0.875, 1}, Vec4{2.5, -2.5, NAN, 1e9}, Vec4{-1e9, 70000, 0.125, 0}}) {
        uint64_t expected = uint64_t{kOld} << 32 | kOld;
        for (uint32_t lane = 0, shift = 0; lane < widths.size(); shift += widths[lane++]) {
          expected &= ~(((uint64_t{1} << widths[lane]) - 1) << shift);
          expected |= PackField(data[lane], widths[lane], number) << shift;
        }
        for (const uint32_t format : formats) {
          ASSERT_THAT(Export({format, number}, data, 3), ElementsAre(expected & ~0U, expected >> 32, kOld))
              << "format " << format << ", number " << number << ", x " << data[0];
        }
      }
    }
  }
}

TEST_F(MemoryExportTest, EveryFloatFormat) {
  ExportFromC2();
  const Vec4 data = {1, -2.5, 98304, 0};  // The third needs a half with exponent 31.
  EXPECT_THAT(Export({30}, data), ElementsAre(0xA5A53C00));
  EXPECT_THAT(Export({31}, data, 2), ElementsAre(0xC1003C00, kOld));
  EXPECT_THAT(Export({32}, data, 3), ElementsAre(0xC1003C00, 0x00007E00, kOld));
  EXPECT_THAT(Export({36}, data, 2), ElementsAre(Bits(1), kOld));
  EXPECT_THAT(Export({37}, data, 3), ElementsAre(Bits(1), Bits(-2.5), kOld));
  EXPECT_THAT(Export({38}, data, 5), ElementsAre(Bits(1), Bits(-2.5), Bits(98304), 0, kOld));
}

TEST_F(MemoryExportTest, ByteOrdersAndTheSwapOfXAndZ) {
  ExportFromC2();
  const Vec4 bytes = {1, 2, 3, 4};
  EXPECT_THAT(Export({6, kUnsignedInteger, 0}, bytes), ElementsAre(0x04030201));
  EXPECT_THAT(Export({6, kUnsignedInteger, 1}, bytes), ElementsAre(0x03040102));
  EXPECT_THAT(Export({6, kUnsignedInteger, 2}, bytes), ElementsAre(0x01020304));
  EXPECT_THAT(Export({6, kUnsignedInteger, 3}, bytes), ElementsAre(0x02010403));
  EXPECT_THAT(Export({6, kUnsignedInteger, 0, true}, bytes), ElementsAre(0x04010203));
  EXPECT_THAT(Export({10, kUnsignedInteger, 1}, bytes), ElementsAre(0xA5A50102));
  EXPECT_THAT(Export({38, kFloat, 4}, bytes, 4), ElementsAre(0x0040, 0x803F, 0x8040, 0x4040));
  EXPECT_THAT(Export({38, kFloat, 5}, bytes, 4), ElementsAre(0x8040, 0x4040, 0x0040, 0x803F));
}

TEST_F(MemoryExportTest, AnAddressWithoutItsMarksStoresNothing) {
  ExportFromC2();
  EXPECT_THAT(Words(1), ElementsAre(0));
  for (size_t lane = 0; lane < 4; ++lane) {
    SetStream({});
    state_.vertex_floats[1][lane] *= -1;
    DrawAgain();
    EXPECT_EQ(memory_after_, state_.memory) << lane;
  }
}

TEST_F(MemoryExportTest, NeighboursShareAWordWithoutLosingBytes) {
  SetStream({.format = 2, .number = kUnsignedInteger});
  RunVertices("mad eA, r0.x, c0, c1; mov eM0, r0.x", 7);
  EXPECT_THAT(Words(3), ElementsAre(0x03020100, 0xA5060504, kOld));
}

TEST_F(MemoryExportTest, OnlyElementsThatAreWrittenAndInRangeAreStored) {
  SetStream({.count = 9});
  state_.vertex_floats[2] = {5, 6, 7, 8};
  RunVertices(R"(mul r1, r0.x, c2.x; mad eA, r1.x, c0, c1; setp_ne r0._, r0.x
                 mov eM0, c2.x; (p0) mov eM1, c2.y; (!p0) mov eM2, c2.z; mov eM4, c2.w)",
              2);
  EXPECT_THAT(Words(10),
              ElementsAre(Bits(5), kOld, Bits(7), kOld, Bits(8), Bits(5), Bits(6), kOld, kOld, kOld));
}

TEST_F(MemoryExportTest, EachAllocCarriesOutTheExportBeforeIt) {
  state_.SetLoop(0, 3, 10, 1);
  for (size_t i = 0; i < 3; ++i)
    state_.vertex_floats[10 + i] = {static_cast<float>(2 * i), static_cast<float>(i + 1), 0, 0};
  RunVertices(R"(loop i0, End; label Body; alloc export = 1; mad eA, c[0+aL].x, c0, c1; mov eM0, c[0+aL].y
                 endloop i0, Body; label End
                 alloc export = 1; mad eA, c0.y, c0, c1; mov eM4, c0.y)");
  EXPECT_THAT(Words(7), ElementsAre(Bits(1), kOld, Bits(2), kOld, Bits(3), Bits(1), kOld));
}

TEST_F(MemoryExportTest, APixelExportsUntilItIsKilled) {
  shape_ = {.width = 4};  // r0.x is 1, 3, 5 and 7, and every pixel has a helper below it.
  pixel_key_.parameter_register = 1;
  state_.pixel_floats[2] = {4, 99, 99, 99};
  for (const bool demote : {pixel_key_.features.demote, false}) {
    pixel_key_.features.demote = demote;
    Draw(R"(alloc export = 1; dp2add r2, r_abs[1], c2.xy, c0.x; mad eA, r2.x, c0, c1; mov eM0, c0.y
            kill_gt r0._, r0, c2
            alloc export = 1; mad eA, r2.x, c0, c1; mov eM1, c2.x
            alloc colors; exece; mov oC0, c0)");
    std::vector<uint32_t> expected(64, kOld);
    expected[0] = expected[4] = expected[8] = expected[12] = Bits(1);
    expected[1] = expected[5] = Bits(4);
    EXPECT_EQ(Words(64), expected) << "demote " << demote;
  }
}

TEST_F(MemoryExportTest, AVertexShaderIsRefusedWhereItCannotStore) {
  vertex_key_.features.vertex_stores = false;
  EXPECT_THROW(ExportFromC2(), std::runtime_error);
}

}  // namespace
}  // namespace spvs::test
