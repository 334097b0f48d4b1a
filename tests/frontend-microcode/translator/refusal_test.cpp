#include <cstring>
#include <random>

#include "frontend-microcode/translator/translation.h"
#include "spv_structurize/xenos_hosts.h"
#include "spv_structurize/xenos_tessellation.h"

namespace spvs::test {
namespace {

using namespace xenos;

// Slot 0 holds an exece and a cnop, and slot 1 the instruction.
Shader WithField(std::string_view instruction, size_t word, int first_bit, int count, uint32_t value) {
  Shader shader = Vertex("exece; " + std::string(instruction));
  const uint32_t mask = ((1U << count) - 1) << first_bit;
  shader.microcode[word] = (shader.microcode[word] & ~mask) | value << first_bit;
  return shader;
}

constexpr std::string_view kMove = "mov oPos, c0";
constexpr std::string_view kFetch = "vfetch_full r1, r0.x, vf0, DataFormat=FMT_32_FLOAT";

// No descriptor set layout could serve such a module, though the validator has nothing against it.
TEST(Refusal, NamesABindingThatWouldHoldTwoKindsOfDescriptor) {
  const Shader shader =
      Vertex("exece;" + std::string(kFetch) + "; tfetch2D r1, r1.xy, tf0; mul oPos, r1, c0");
  Host host = XeniaHost();
  host.texture_source = TextureSource::kBindless;
  EXPECT_TRUE(
      IsRefused(shader, "both a uniform buffer and an image or sampler at set 1, binding ", {}, host));
  EXPECT_TRUE(IsRefused(shader, "at set 0, binding 3", {}, {.guest_memory = {0, 3}}));
  EXPECT_TRUE(IsRefused(shader, "an image or sampler at set 0, binding 5", {}, {.vertex_textures = {0, 4}}));
  const Host loads_index{.guest_memory = {0, 4}, .draw = {.loads_index = {16}, .index_address = {20}}};
  EXPECT_FALSE(MakeTessellationStages({.domain = Domain::kQuad}, loads_index));

  // A binding that the shader does not use may be anywhere, and images may share one.
  EXPECT_NO_THROW(Translate(shader, {}, {.vertex_tables = {0, 3}, .pixel_textures = {0, 0}}));
  EXPECT_NO_THROW(Translate(
      Pixel("exece; tfetch3D r1, r0.xyz, tf0; mov oC0, r1"), {},
      {.texture_source = TextureSource::kBindless, .image_arrays = {{{1, 0}, {1, 0}, {1, 0}, {1, 0}}}}));
}

TEST(Refusal, NamesAnOffsetOrBindingThatWouldWrapRound) {
  EXPECT_TRUE(IsRefused(Pixel("exece"), "push constant offset", {}, {.push_constant_offset = 0xFFFFFFF8}));
  EXPECT_TRUE(IsRefused(Pixel("exece"), "binding for textures", {}, {.pixel_textures = {2, 0xFFFFFFFF}}));
}

TEST(Refusal, NamesTheSlotOfAnUndefinedInstruction) {
  EXPECT_TRUE(IsRefused(WithField(kMove, 5, 24, 5, 30), "slot 1: vector opcode 30 is undefined"));
  EXPECT_TRUE(IsRefused(WithField(kMove, 3, 26, 6, 41), "slot 1: scalar opcode 41 is undefined"));
  EXPECT_TRUE(IsRefused(WithField(kMove, 3, 0, 6, 20), "slot 1: export 20 does not exist"));
  EXPECT_TRUE(IsRefused(WithField(kFetch, 3, 0, 5, 2), "slot 1: fetch opcode 2 is undefined"));
  EXPECT_TRUE(IsRefused(WithField(kFetch, 4, 16, 6, 5), "slot 1: vertex format 5 is undefined"));
  EXPECT_TRUE(IsRefused(WithField(kFetch, 3, 25, 2, 3), "names a fourth"));
}

TEST(Refusal, OfExecsOutsideTheProgram) {
  EXPECT_TRUE(IsRefused(WithField(kMove, 0, 0, 12, 900),
                        "L0 (microcode slot 0): the exec runs 1 instructions from slot 900"));
  EXPECT_TRUE(IsRefused(WithField(kMove, 0, 0, 12, 0), "holds control flow"));
  EXPECT_TRUE(IsRefused(WithField(kMove, 0, 12, 3, 7), "only 6 fit"));
}

TEST(Refusal, OfControlThatLeavesTheProgram) {
  Shader shader = Vertex("jmp end; label end; exece; mov oPos, c0");
  shader.microcode[0] += 100;
  EXPECT_TRUE(IsRefused(shader, "its target L101 is past the last one"));
  EXPECT_TRUE(IsRefused(Vertex("cexece b0; mov oPos, c0"), "run on past"));
  EXPECT_TRUE(IsRefused(Vertex("exec; mov oPos, c0"), "no exec in it ends the shader"));
}

TEST(Refusal, SparesAProgramThatEndsOnBothSidesOfACondition) {
  EXPECT_NO_THROW(Translate(Vertex("cexece b0; mov oPos, c0; cexece !b0; mov oPos, c1")));
  EXPECT_TRUE(IsRefused(Vertex("cexec b0; mov oPos, c0; cexece !b0; mov oPos, c1"), "run on past"));
}

TEST(Refusal, OfWhatTheStageLacks) {
  EXPECT_TRUE(IsRefused(Pixel("vfetch_full r1, r0.x, vf0; exece; add oC0, r0, r1"), "has no attributes"));
  EXPECT_TRUE(IsRefused(Pixel("exece; mov oPos, c0"), "export 62 does not exist in a pixel shader"));
  EXPECT_TRUE(IsRefused(Vertex("exece; getGradients r0, r0.xy, tf0"), "derivatives"));
}

TEST(Refusal, OfDataThatIsNotMicrocode) {
  EXPECT_TRUE(IsRefused({}, "empty"));
  EXPECT_TRUE(IsRefused({.microcode = {1, 2}}, "8 bytes are not a whole number"));
  EXPECT_TRUE(IsRefused({.microcode = std::vector<uint32_t>(300'000)}, "ends the shader"));

  const std::string text = Repeat("This is a sentence, not a shader.\r\n\t", 20);
  Shader shader{.microcode = std::vector<uint32_t>(text.size() / 12 * 3)};
  std::memcpy(shader.microcode.data(), text.data(), 4 * shader.microcode.size());
  EXPECT_TRUE(IsRefused(shader, "slot"));

  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    shader.microcode.resize(3 * (4 + random() % 200));
    for (uint32_t& word : shader.microcode) word = random();
    ASSERT_TRUE(IsRefused(shader, "slot")) << trial;
  }
}

TEST(Refusal, OfAnInstructionThatAlwaysBreaksAStack) {
  EXPECT_TRUE(IsRefused(Vertex("label top; endloop i0, top; exece"), "no loop is open"));
  EXPECT_TRUE(IsRefused(Vertex(Repeat("loop i0, end;", 5) + "label end; exece"),
                        "L4 (microcode slot 2): this loop is nested five"));
  EXPECT_TRUE(IsRefused(
      Vertex("call a; label a; call b; label b; call c; label c; call d; label d; call e; label e; exece"),
      "this call is nested five"));
}

TEST(Refusal, SparesARecursionThatMayStopInTime) {
  EXPECT_NO_THROW(Translate(
      Vertex("call f; exece; mov oPos, r0; label f; add r0, r0, c0; setp_gt r1._, r0.x; (p0) call f; ret")));
}

TEST(Refusal, OfFieldsOutOfRange) {
  const Shader good = Vertex("exece; mov oPos, c0");
  Shader shader = good;
  shader.float_literals = {{.index = 256}};
  EXPECT_TRUE(IsRefused(shader, "a float literal's index is 256, and must be 0 to 255"));
  EXPECT_TRUE(IsRefused(good, "register count is 65", {.register_count = 65}));
  EXPECT_TRUE(IsRefused(good, "minor SPIR-V version is 7", {}, {.spirv_version = 0x10700}));
  Key key;
  key.interpolator_locations[3] = 5;
  EXPECT_TRUE(IsRefused(good, "interpolators 3 and 5 are both at location 5", key));
}

TEST(Refusal, OfMemoryExportWithoutVertexStores) {
  EXPECT_TRUE(IsRefused(Vertex("alloc export = 1; exece; mov eA, c0; mov eM0, c1"), "vertex-stage stores",
                        {.features = {.vertex_stores = false}}));
}

// Each of 600 subroutines runs on into the next, so no two can share their code.
TEST(Limits, ExpansionIsRefusedPastItsLimit) {
  std::string calls;
  std::string bodies;
  for (int i = 0; i < 600; ++i) {
    calls += "call f" + std::to_string(i) + ";";
    bodies += "label f" + std::to_string(i) + "; add r0, r0, c0;";
  }
  EXPECT_TRUE(IsRefused(Vertex(calls + "exece; mov oPos, r0;" + bodies + "ret"), "past the limit of 131072"));
}

TEST(Limits, VertexFetchesAreCounted) {
  EXPECT_TRUE(IsRefused(Vertex(Repeat(std::string(kFetch) + ";", kMaxVertexFetches + 1) + "exece"),
                        "more vertex fetches than the limit"));
}

TEST(Limits, SamplersAreCounted) {
  std::string listing;
  for (const char* mag : {"point", "linear", "keep"}) {
    for (const char* min : {"point", "linear", "keep"}) {
      for (int constant = 0; constant < 32; ++constant) {
        listing += "tfetch2D r0, r0.xy, tf" + std::to_string(constant) + ", MagFilter=" + mag +
                   ", MinFilter=" + min + ";";
      }
    }
  }
  EXPECT_TRUE(IsRefused(Pixel(listing + "exece"), "more different samplers than the limit"));
}

TEST(Limits, IdsAreCounted) {
  std::string calls;
  std::string bodies;
  for (int i = 0; i < 160; ++i) {
    calls += "call f" + std::to_string(i) + ";";
    bodies += "label f" + std::to_string(i) + ";" + Repeat("getBCF3D r0.xxxx, r0.xyz, tf0;", 6);
  }
  EXPECT_TRUE(IsRefused(Vertex(calls + "exece; mov oPos, r0;" + bodies + "ret"), "more ids than"));
}

}  // namespace
}  // namespace spvs::test
