// Constants and guest memory, in each of the ways that a host can lay them out.
#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <spirv/unified1/spirv.hpp11>

#include "assembler/assembler.h"
#include "frontend-microcode/rendering/fixture.h"
#include "io/failure.h"

namespace spvs::test {
namespace {

constexpr uint32_t kMemoryBytes = 512 << 20;
constexpr uint32_t kOld = 0xA5A5A5A5;

// Each of the host's buffers holds 64 words. The triangle is at the start of the first.
class GuestMemoryTest : public RenderingTest, public testing::WithParamInterface<uint8_t> {
 protected:
  static constexpr uint32_t kWords = 64;

  GuestMemoryTest() {
    host_.guest_memory_buffers = GetParam();
    state_.split_words = kWords;
    state_.memory.resize(size_t{kWords} * GetParam(), kOld);
  }

  static uint32_t ByteAddress(uint32_t buffer, uint32_t word) {
    return kMemoryBytes / GetParam() * buffer + 4 * word;
  }

  void SetStream(uint32_t byte_address, uint32_t format) {
    constexpr uint32_t kMark = 0x096 << 23, kUnsignedInteger = 2 << 16;
    state_.vertex_floats[0] = {0, 1, 0, 0};
    state_.vertex_floats[1] = std::bit_cast<Vec4>(
        std::array{1U << 30 | byte_address >> 2, kMark, kMark | kUnsignedInteger | format << 8, kMark | 64});
    state_.vertex_floats[2] = {7, 0, 0, 0};
    vertex_listing_ = "mov oPos, -c0.y; alloc export = 1; mad eA, r0.x, c0, c1; mov eM0, c2; exece";
  }
};

TEST_P(GuestMemoryTest, FetchesReachEveryBufferThroughEveryMirror) {
  for (uint32_t buffer = 0; buffer < GetParam(); ++buffer) state_.memory[buffer * kWords + 63] = 100 + buffer;
  state_.fetch_constants[189] = 8 << 2;
  Draw("exece; vfetch_full r1, r5.x, vf1, DataFormat=FMT_32_32, NumFormat=integer, Stride=2; mov oC0, r1");
  for (uint32_t buffer = 0; buffer < GetParam(); ++buffer) {
    for (const uint32_t mirror : {0U, 0xA0000000, 0xC0000000}) {
      state_.fetch_constants[188] = (mirror + ByteAddress(buffer, 63)) | 3;
      DrawAgain();
      // The second word is past the end of what is bound.
      EXPECT_TRUE(Shows({100 + static_cast<float>(buffer), 0, 0, 0})) << buffer << " at " << mirror;
    }
  }
}

TEST_P(GuestMemoryTest, WordsAndBytesAreExportedToEveryBufferThroughAMirror) {
  SetStream(0, 36);
  Draw("exece; mov oC0, c0");
  for (uint32_t buffer = 0; buffer < GetParam(); ++buffer) {
    // Of three floats, the last is past the end of what is bound.
    std::vector<uint32_t> expected = state_.memory;
    std::fill_n(&expected[buffer * kWords + 62], 2, std::bit_cast<uint32_t>(7.0F));
    SetStream(0xA0000000 + ByteAddress(buffer, 62), 36);
    DrawAgain();
    EXPECT_EQ(memory_after_, expected) << buffer;

    expected = state_.memory;
    expected[buffer * kWords + 40] = 0xA5070707;
    SetStream(ByteAddress(buffer, 40), 2);
    DrawAgain();
    EXPECT_EQ(memory_after_, expected) << buffer;
  }
}

TEST_P(GuestMemoryTest, ALenientHostDrawsWithoutTheExportsThatTheDeviceCannotMake) {
  const std::string triangle = vertex_listing_;
  SetStream(ByteAddress(0, 40), 36);
  vertex_listing_ = "alloc export = 1; mad eA, r0.x, c0, c1; mov eM0, c2;" + triangle;
  host_.lenient = true;
  vertex_key_.features.vertex_stores = false;
  state_.pixel_floats[0] = {1, 2, 3, 4};
  Draw("exece; mov oC0, c0");
  EXPECT_TRUE(Shows({1, 2, 3, 4}));
  EXPECT_EQ(memory_after_, state_.memory);
}

TEST_P(GuestMemoryTest, APrologueCanRestrictExports) {
  host_.prologue.run = [](void*, xenos::Emitter& e, bool is_pixel_shader, xenos::HookValues& registers) {
    if (is_pixel_shader) return;
    const auto op = [](spv::Op opcode) { return static_cast<uint32_t>(opcode); };
    const uint32_t number = e.Type(op(spv::Op::OpTypeFloat), {32});
    const uint32_t truth = e.Type(op(spv::Op::OpTypeBool), xenos::Emitter::List{});
    const uint32_t one = e.Constant(op(spv::Op::OpConstant), number, {std::bit_cast<uint32_t>(1.0F)});
    const uint32_t index = e.Value(op(spv::Op::OpCompositeExtract), number, {registers[0], 0});
    e.RestrictExports(e.Value(op(spv::Op::OpFOrdNotEqual), truth, {index, one}));
  };
  SetStream(ByteAddress(0, 40), 2);
  Draw("exece; mov oC0, c0");
  EXPECT_EQ(memory_after_[40], 0xA507A507);
}

INSTANTIATE_TEST_SUITE_P(Buffers, GuestMemoryTest, testing::Values(1, 2, 4));

class ConstantTest : public RenderingTest {
 protected:
  // Each lane shows one bool.
  static constexpr const char* kShowBools =
      "mov r1, c0.x; cexec b3; mov r1.x, c0.y; cexec b130; mov r1.y, c0.y; cexec b16; mov r1.z, c0.y;"
      "cexec !b143; mov r1.w, c0.y; exece; mov oC0, r1";

  ConstantTest() { state_.pixel_floats[0] = {0, 1, 0, 0}; }
};

// The bindings are told nothing of the packing, so that the test decides where each constant lies.
TEST_F(ConstantTest, PackedFloatsSkipLiteralsButNotUnreachableCode) {
  xenos::Shader pixel{xenos::Stage::kPixel, tools::AssembleMicrocode(R"(
      mov r0.x, c200; mov r0.y, c7; mov r0.z, c50; mulsc r0.w, c90.x, r1.w; add r0.w, r0, c255
      exece; mov oC0, r0; exece; mov oC0, c20)")};
  pixel.float_literals = {{50, std::bit_cast<std::array<uint32_t, 4>>(Vec4{0, 0, -5, 0})}};
  for (uint32_t i = 0; i < 8; ++i) state_.pixel_floats[i].fill(static_cast<float>(10 + i));
  xenos::Host packing;
  packing.packs_float_constants = true;
  xenos::Translator translator(packing);
  target_.emplace(*TrustedDevice(), shape_);
  const xenos::Shader vertex{xenos::Stage::kVertex, tools::AssembleMicrocode(vertex_listing_ + "mov o1, r2")};
  tools::gpu::XenosPipeline(*target_, host_, tools::gpu::TranslateValidated(translator, vertex, vertex_key_),
                            tools::gpu::TranslateValidated(translator, pixel, pixel_key_), state_)
      .Draw(state_, call_);
  // The buffer holds c7, c20, c90, c200 and c255.
  EXPECT_TRUE(Shows({13, 10, -5, 12 + 14}));
}

TEST_F(ConstantTest, IndexedFloatsAreNotPacked) {
  host_.packs_float_constants = true;
  state_.pixel_floats[30] = {2, 2, 2, 2};
  state_.pixel_floats[42] = {5, 6, 7, 8};
  Draw("maxas r1._, c30.xx; exece; add oC0, c[40+a0], c30");
  EXPECT_TRUE(Shows({7, 8, 9, 10}));
}

TEST_F(ConstantTest, OneWordHoldsTheFirstSixteenBoolsOfEachStage) {
  host_.draw.bools = {20};
  state_.SetBool(3);
  state_.SetBool(16);
  state_.SetDrawField(host_.draw.bools, 1U << 18 | 1U << 31);
  Draw(kShowBools);
  EXPECT_TRUE(Shows({0, 1, 1, 0}));
  state_.SetDrawField(host_.draw.bools, 1U << 3);
  DrawAgain();
  EXPECT_TRUE(Shows({1, 0, 1, 1}));
}

// Makes the specialization constant true, as a pipeline would.
void Specialize(std::vector<uint32_t>& words, uint32_t spec_id) {
  uint32_t id = 0;
  for (size_t at = 5; at < words.size(); at += words[at] >> 16) {
    const auto op = static_cast<spv::Op>(words[at] & 0xFFFF);
    if (op == spv::Op::OpDecorate && words[at + 2] == static_cast<uint32_t>(spv::Decoration::SpecId) &&
        words[at + 3] == spec_id) {
      id = words[at + 1];
    }
    if (op == spv::Op::OpSpecConstantFalse && words[at + 2] == id)
      words[at] = 3 << 16 | static_cast<uint32_t>(spv::Op::OpSpecConstantTrue);
  }
}

TEST_F(ConstantTest, BoolsAsSpecializationConstants) {
  host_.bool_source = xenos::BoolSource::kSpecializationConstants;
  host_.first_bool_id = 1000;
  state_.bools.fill(~0U);
  pixel_key_.SetBool(16, true);
  xenos::Translator translator(host_);
  const auto translate = [&](xenos::Stage stage, const std::string& listing, const xenos::Key& key) {
    return tools::gpu::TranslateValidated(translator, {stage, tools::AssembleMicrocode(listing)}, key);
  };
  auto pixel = translate(xenos::Stage::kPixel, kShowBools, pixel_key_);
  Specialize(pixel.words, 1130);
  target_.emplace(*TrustedDevice(), shape_);
  tools::gpu::XenosPipeline(*target_, host_, translate(xenos::Stage::kVertex, vertex_listing_, vertex_key_),
                            pixel, state_)
      .Draw(state_, call_);
  EXPECT_TRUE(Shows({0, 1, 1, 1}));
}

}  // namespace
}  // namespace spvs::test
