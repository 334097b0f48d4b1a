// Where each vertex fetch is said to get its data, and what hosts and declarations are refused for.
#include <gmock/gmock.h>

#include "frontend-microcode/translator/translation.h"
#include "spv_structurize/xenos_hosts.h"

namespace spvs::test {
namespace {

using testing::HasSubstr;
using xenos::Usage;

// A letter for each fetch: memory, attribute or table.
std::string Sources(const std::string& listing, const xenos::Host& host = {}) {
  const auto reflection = xenos::Translator(host).Reflect(Vertex(listing));
  if (!reflection) return reflection.error().message;
  std::string letters;
  for (const xenos::VertexFetchInfo& fetch : reflection->vertex_fetches)
    letters += "mat"[static_cast<int>(fetch.source)];
  return letters;
}

TEST(FetchSources, OnlyTheUntouchedVertexIndexReadsAnAttribute) {
  EXPECT_EQ(
      Sources("mov r0.y, c0; vfetch_full r0, r0.x, vf0; vfetch_mini r1; vfetch_full r2, r0.x, vf0; exece"),
      "aat");
  EXPECT_EQ(
      Sources("vfetch_full r1, r0.y, vf0; vfetch_mini r2; vfetch_full r3, r0.x, vf0; vfetch_mini r4; exece"),
      "ttaa");
  EXPECT_EQ(
      Sources(
          "rcp r0.x, c0.x; vfetch_full r1, r0.x, vf0; vfetch_full r2, r0.x, vf0, DataFormat=FMT_32; exece"),
      "tm");
}

TEST(FetchSources, EveryPathCounts) {
  const std::string fetch = "vfetch_full r1, r0.x, vf0;";
  EXPECT_EQ(
      Sources(fetch + "loop i0, End; label Body;" + fetch + "mov r0, c0; endloop i0, Body; label End; exece"),
      "at");
  EXPECT_EQ(Sources(fetch + "call Sub;" + fetch + "exece; label Sub; mov r0, c0; ret"), "at");
  EXPECT_EQ(
      Sources("cjmp b0, Else; mov r0, c0; jmp End; label Else;" + fetch + "label End;" + fetch + "exece"),
      "at");
  EXPECT_EQ(Sources("vfetch_full r1, r2.x, vf0; cexec b0;" + fetch + "exece; vfetch_mini r2"), "tat");
}

TEST(FetchSources, AttributesNeedTheDevicesOwnIndex) {
  const std::string listing = "vfetch_full r1, r0.x, vf0; exece; mov oPos, r1";
  xenos::Host host;
  host.draw.index_base = {4};
  EXPECT_EQ(Sources(listing, host), "t");

  EXPECT_FALSE(Translate(Vertex(listing)).Has("Binding 8"));
  xenos::Key patch;
  patch.domain = xenos::Domain::kQuadPatch;
  EXPECT_TRUE(Translate(Vertex(listing), patch).Has("Binding 8"));
  xenos::Key rectangles;
  rectangles.expansion = xenos::Expansion::kRectangles;
  EXPECT_TRUE(Translate(Vertex(listing), rectangles).Has("Binding 8"));
}

xenos::Shader PositionAndNormal(const std::string& second_fetch = "vfetch_full r2, r0.x, vf0") {
  xenos::Shader shader = Vertex("exece; vfetch_full r1, r0.x, vf0;" + second_fetch + "; add oPos, r1, r2");
  shader.vertex_elements = {{1, {Usage::kPosition}}, {2, {Usage::kNormal}}};
  return shader;
}

TEST(VertexDeclarations, AFaultIsNamedAndLeavesTheShaderAlone) {
  const auto message = [](xenos::DeclaredElement normal, xenos::Shader shader = PositionAndNormal()) {
    const std::vector<uint32_t> before = shader.microcode;
    const Status status = xenos::ApplyVertexDeclaration(
        std::vector<xenos::DeclaredElement>{{{Usage::kPosition}, 95, 57, 4}, normal}, shader);
    EXPECT_EQ(shader.microcode == before, !status);
    return status ? "" : status.error().message;
  };
  const xenos::Semantic normal{Usage::kNormal};
  EXPECT_EQ(message({normal, 94, 16, 1}), "");
  EXPECT_THAT(message({{Usage::kNormal, 1}, 94, 16, 1}),
              HasSubstr("slot 2: the vertex declaration has no element"));
  EXPECT_THAT(message({normal, 96, 16, 1}),
              HasSubstr("element 1 of the vertex declaration: its fetch constant"));
  EXPECT_THAT(message({normal, 94, 0, 1}), HasSubstr("its format"));
  EXPECT_THAT(message({normal, 94, 16, 256}), HasSubstr("its stride"));
  EXPECT_THAT(message({normal, 94, 16, 1, 1 << 22}), HasSubstr("its offset"));
  EXPECT_THAT(message({normal, 94, 16, 1, 0, false, false, {0, 6, 0, 0}}), HasSubstr("its swizzle"));
  EXPECT_EQ(message({normal, 95, 16, 4}, PositionAndNormal("vfetch_mini r2")), "");
  EXPECT_THAT(message({normal, 94, 16, 4}, PositionAndNormal("vfetch_mini r2")), HasSubstr("another stream"));
}

TEST(HostBuffers, WhatMakesNoSenseIsRefused) {
  xenos::Host host;
  host.attributes = {{{Usage::kPosition}, 3}, {{Usage::kNormal}, 3}};
  EXPECT_TRUE(IsRefused(PositionAndNormal(), "slots 1 and 2 fetch different semantics", {}, host));
  host = {};
  host.guest_memory_buffers = 3;
  EXPECT_TRUE(IsRefused(PositionAndNormal(), "number of guest memory buffers", {}, host));
  host = {};
  host.draw.bools = {18};
  EXPECT_TRUE(IsRefused(PositionAndNormal(), "the draw field bools is at byte 18", {}, host));
  host = {};
  host.draw.swapped_texcoords = {16, 17};
  EXPECT_TRUE(IsRefused(PositionAndNormal(), "with a bit of at most 16", {}, host));
  host = xenos::RecompilerHost(xenos::ConstantSource::kBufferAddresses);
  EXPECT_TRUE(
      IsRefused(Pixel("cexec b200; mov oC0, c0; exece"), "reads the buffer kBoolsAndLoops", {}, host));
}

}  // namespace
}  // namespace spvs::test
