// The vertex stage and tessellation, as far as they can be tested without drawing.
#include <gmock/gmock.h>

#include <cstdint>
#include <optional>
#include <spirv/unified1/spirv.hpp11>
#include <string>
#include <utility>

#include "frontend-microcode/translator/translation.h"
#include "io/failure.h"
#include "io/spirv_tools.h"
#include "spv_structurize/check.h"
#include "spv_structurize/xenos_hosts.h"
#include "spv_structurize/xenos_tessellation.h"

namespace spvs::test {
namespace {

using testing::HasSubstr;
using xenos::Domain;
using xenos::Expansion;
using xenos::Key;
using Mode = xenos::TessellationMode;

constexpr const char* kPlain = "exece; mov oPos, r0.x";

// Bits of VGT_DRAW_INITIATOR.
constexpr uint32_t kAutoIndex = 2 << 6, kExplicit = 1 << 8, kIndexOf32Bits = 1 << 11;

// "domain mode", or the error.
std::string Choice(uint32_t draw_initiator, uint32_t path, uint32_t mode) {
  const Key before{.domain = Domain::kQuad, .tessellation_mode = Mode::kContinuous};
  Key key = before;
  const Status status = xenos::ChooseTessellation({draw_initiator, path, mode}, key);
  if (!status) return key == before ? status.error().message : "the key has changed";
  return std::to_string(static_cast<int>(key.domain)) + " " +
         std::to_string(static_cast<int>(key.tessellation_mode));
}

TEST(Tessellation, IsChosenFromTheRegisters) {
  EXPECT_EQ(Choice(0x04 | kExplicit, 1, 0), "1 0");
  EXPECT_EQ(Choice(0x0D | kExplicit | kAutoIndex, 5, 5), "2 1");
  EXPECT_EQ(Choice(0x11, 1, 1), "3 1");
  EXPECT_EQ(Choice(0x12 | kIndexOf32Bits, 1, 2), "4 2");
  EXPECT_EQ(Choice(0x04, 1, 2), "0 0");
  EXPECT_EQ(Choice(0x04 | kExplicit, 2, 1), "0 0");
}

TEST(Tessellation, DrawsThatCannotBeMadeAreRefused) {
  EXPECT_THAT(Choice(0x10, 1, 0), HasSubstr("primitive type 16"));
  EXPECT_THAT(Choice(0x06 | kExplicit, 1, 0), HasSubstr("primitive type 6"));
  EXPECT_THAT(Choice(0x04 | kExplicit | kIndexOf32Bits, 1, 2), HasSubstr("needs a triangle patch"));
  EXPECT_THAT(Choice(0x11, 1, 2), HasSubstr("index buffer of 32 bits"));
  EXPECT_THAT(Choice(0x11 | kIndexOf32Bits | kAutoIndex, 1, 2), HasSubstr("index buffer of 32 bits"));
  EXPECT_THAT(Choice(0x11, 1, 3), HasSubstr("mode 3"));
}

std::string StagesError(const Key& key, const xenos::Host& host = {}) {
  const auto stages = xenos::MakeTessellationStages(key, host);
  return stages ? "no error" : stages.error().message;
}

TEST(Tessellation, TheFixedStagesNeedADomainAndTheirFields) {
  const Key quads{.domain = Domain::kQuad};
  EXPECT_THAT(StagesError({}), HasSubstr("no domain"));
  EXPECT_THAT(StagesError({.domain = static_cast<Domain>(5)}), HasSubstr("the key's domain is 5"));
  EXPECT_THAT(StagesError({.domain = Domain::kQuad, .tessellation_mode = Mode::kAdaptive}),
              HasSubstr("adaptive"));
  EXPECT_THAT(StagesError(quads, xenos::XeniaHost()), HasSubstr("needs the draw field tessellation_range"));
  EXPECT_THAT(StagesError(quads, {.draw = {.index_base = {12}}}), HasSubstr("overlaps index_base"));
  EXPECT_THAT(StagesError(quads, {.draw = {.loads_index = {4}}}), HasSubstr("index_address"));
}

TEST(Tessellation, AllThreeStagesAreValidInEveryVersionAndWithSplitMemory) {
  xenos::Host host = xenos::XeniaHost({.max_storage_buffer_range = 1 << 27, .full_draw_index_uint32 = false});
  host.draw.tessellation_range = {512};
  const Key key{.domain = Domain::kTrianglePatch, .tessellation_mode = Mode::kAdaptive};
  for (host.spirv_version = 0x10000; host.spirv_version <= 0x10600; host.spirv_version += 0x100) {
    const auto stages = tools::Unwrap(xenos::MakeTessellationStages(key, host));
    EXPECT_EQ(stages.patch_control_points, 3U);
    for (const auto& words : {stages.vertex, stages.control}) {
      EXPECT_EQ(words[1], host.spirv_version);
      EXPECT_EQ(tools::Validate(words), std::nullopt);
      EXPECT_TRUE(Check(words));
    }
    const Translation evaluation = Translate(Vertex("exece; mov oPos, r0; mov oPts, r1"), key, host);
    EXPECT_FALSE(evaluation.Has("VertexIndex") || evaluation.Has("PointSize"));
    EXPECT_TRUE(Translate(Vertex(kPlain), {.expansion = Expansion::kRectangles}, host).Has("OpLoopMerge"));
  }
}

TEST(Tessellation, APatchShaderIsNeverAPlainVertexShader) {
  xenos::Shader shader = Vertex(kPlain);
  shader.is_tessellated = true;
  EXPECT_TRUE(Reflect(shader).may_be_tessellated);
  EXPECT_TRUE(IsRefused(shader, "the key has no domain"));
  EXPECT_TRUE(Translate(shader, {.domain = Domain::kTriangle}).Has("Triangles"));

  shader.domain = Domain::kQuadPatch;
  EXPECT_TRUE(Translate(shader).Has("Quads"));
  EXPECT_TRUE(Translate(shader, {.domain = Domain::kTriangle}).Has("Triangles"));
  EXPECT_EQ(xenos::Normalize({}, Reflect(shader)).domain, Domain::kQuadPatch);
}

TEST(Tessellation, AHookCannotReadTheVertexIndex) {
  xenos::Host host;
  host.prologue.run = [](void*, xenos::Emitter& emitter, bool, xenos::HookValues&) {
    const uint32_t type = emitter.Type(std::to_underlying(spv::Op::OpTypeInt), {32, 1});
    emitter.BuiltIn(std::to_underlying(spv::BuiltIn::VertexIndex),
                    std::to_underlying(spv::StorageClass::Input), type);
  };
  EXPECT_EQ(Translate(Vertex(kPlain), {}, host).Count("BuiltIn VertexIndex"), 1U);
  EXPECT_TRUE(IsRefused(Vertex(kPlain), "no gl_VertexIndex", {.domain = Domain::kQuad}, host));
}

TEST(Tessellation, BareMicrocodeGivesItselfAwayByItsInputs) {
  EXPECT_TRUE(Reflect(Vertex("exece; mul oPos, r0.yzyz, c0")).may_be_tessellated);
  EXPECT_FALSE(Reflect(Vertex("exece; mov r0.yz, c0; mov oPos, r0")).may_be_tessellated);
  EXPECT_FALSE(Reflect(Pixel("exece; mov oC0, r0")).may_be_tessellated);
}

TEST(VertexStage, KeysThatMakeNoSenseAreRefused) {
  const xenos::Shader shader = Vertex(kPlain);
  EXPECT_TRUE(IsRefused(shader, "clip planes is 7", {.clip_planes = 7}));
  EXPECT_TRUE(IsRefused(shader, "the draw field clip_planes", {.clip_planes = 1}));
  EXPECT_TRUE(IsRefused(shader, "point_to_clip_radius", {.expansion = Expansion::kPoints}));
  EXPECT_TRUE(IsRefused(shader, "expand", {.domain = Domain::kQuad, .expansion = Expansion::kRectangles}));
  EXPECT_TRUE(IsRefused(shader, "adaptive", {.domain = Domain::kQuad, .tessellation_mode = Mode::kAdaptive}));
  EXPECT_TRUE(IsRefused(shader, "index_is_32_bit", {},
                        {.draw = {.loads_expanded_index = {16}, .index_address = {20}}}));
}

TEST(VertexStage, StateThatIsOffLeavesNoCode) {
  const Translation plain =
      Translate(Vertex(kPlain), {.vertex_kill = xenos::VertexKill::kAll, .clip_planes_cull = true});
  for (const char* piece : {"Uniform", "Distance", "PointSize", "OpSelect", "OpBranch"})
    EXPECT_FALSE(plain.Has(piece)) << piece;
}

TEST(VertexStage, NormalizingKeepsWhatMattersAndNothingElse) {
  const xenos::Host host{.draw = {.clip_planes = {16}, .point_to_clip_radius = {112}}};
  const xenos::Shader shader = Vertex("exece; mov oPos, r0; mov oPts.z, c0");
  for (const Key& key :
       {Key{.primitive = xenos::Primitive::kPoints,
            .domain = Domain::kQuad,
            .tessellation_mode = Mode::kContinuous},
        Key{.primitive = xenos::Primitive::kPoints, .expansion = Expansion::kPoints},
        Key{.vertex_kill = xenos::VertexKill::kAll, .clip_planes = 2, .clip_planes_cull = true}}) {
    EXPECT_EQ(Translate(shader, xenos::Normalize(key, Reflect(shader)), host).words,
              Translate(shader, key, host).words);
  }
  const xenos::Reflection plain = Reflect(Vertex(kPlain));
  const Key idle{
      .tessellation_mode = Mode::kAdaptive, .vertex_kill = xenos::VertexKill::kAll, .clip_planes_cull = true};
  EXPECT_EQ(xenos::Normalize(idle, plain), xenos::Normalize({}, plain));
}

}  // namespace
}  // namespace spvs::test
