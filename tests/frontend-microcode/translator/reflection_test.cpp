#include "frontend-microcode/translator/translation.h"

namespace spvs::test {
namespace {

using namespace xenos;
using Indices = std::vector<uint32_t>;

TEST(Reflection, ListsConstantsButNotLiterals) {
  Shader shader = Vertex(R"(cexec b7; mad r0, c9, c255, c3; cexec b2; mulsc r0.x, c20.x, r0.y
                            loop i4, end; label top; endloop i4, top; label end; exece; mov oPos, r0)");
  shader.float_literals = {{.index = 255}};
  shader.bool_literals = {{2, true}};
  const Reflection reflection = Reflect(shader);
  EXPECT_EQ(reflection.instructions, 3);
  EXPECT_EQ(reflection.float_constants, (Indices{3, 9, 20}));
  EXPECT_EQ(reflection.bool_constants, Indices{7});
  EXPECT_EQ(reflection.loop_constants, Indices{4});
  EXPECT_FALSE(reflection.indexes_float_constants);
  EXPECT_TRUE(Reflect(Vertex("exece; mov oPos, c[1+a0]")).indexes_float_constants);
}

TEST(Reflection, GivesFetchesOfTheSameDataOneLocation) {
  const Reflection reflection = Reflect(Vertex(R"(
      vfetch_full r1, r0.x, vf2, DataFormat=FMT_32_32_FLOAT, Stride=5
      vfetch_mini r2, DataFormat=FMT_8_8_8_8, Offset=2
      vfetch_full r3, r0.x, vf2, DataFormat=FMT_32_32_FLOAT, Stride=5; exece)"));
  ASSERT_EQ(reflection.vertex_fetches.size(), 3);
  const VertexFetchInfo& mini = reflection.vertex_fetches[1];
  EXPECT_EQ((Indices{mini.fetch_constant, mini.stride, mini.format, mini.location}), (Indices{93, 5, 6, 1}));
  EXPECT_EQ(mini.offset, 2);
  EXPECT_EQ(reflection.vertex_fetches[2].location, 0);
}

TEST(Reflection, ListsImagePairsAndDistinctSamplers) {
  const Reflection reflection = Reflect(Pixel(R"(
      tfetch2D r1, r0.xy, tf3; tfetch2D r2, r0.xy, tf3, MagFilter=point; tfetch1D r3, r0.x, tf3
      tfetch3D r4, r0.xyz, tf1; getWeights2D r5, r0.xy, tf8; exece)"));
  ASSERT_EQ(reflection.textures.size(), 6);
  EXPECT_TRUE(reflection.textures[1].is_signed);
  EXPECT_EQ(reflection.textures[2].view, ImageView::k3D);
  EXPECT_EQ(reflection.textures[4].view, ImageView::k2DArray);
  ASSERT_EQ(reflection.samplers.size(), 3);
  EXPECT_EQ(reflection.samplers[1].mag_filter, Filter::kPoint);
  EXPECT_EQ(reflection.texture_fetch_constants, (Indices{1, 3, 8}));
}

TEST(Reflection, APixelShaderReadsOnlyRegistersThatItHasNotWritten) {
  const Reflection reflection =
      Reflect(Pixel("mov r0, c0; kills_gt r9._, r5.x; exece; add oC2, r0, r3; mov oDepth.x, c1"));
  ASSERT_EQ(reflection.interpolators.size(), 2);
  EXPECT_EQ(reflection.interpolators[0].index, 3);
  EXPECT_EQ(reflection.interpolators[1].index, 5);
  EXPECT_EQ(reflection.color_mask, 4);
  EXPECT_TRUE(reflection.kills && reflection.writes_depth);
}

TEST(Reflection, NamesTheStreamOfAMemoryExport) {
  const Reflection reflection =
      Reflect(Vertex("alloc export = 1; exece; mad eA, r0.x, c255, c12; mov eM0, c1; mov oPts.x, c2"));
  EXPECT_TRUE(reflection.exports_memory && reflection.writes_point_size);
  EXPECT_FALSE(reflection.writes_position || reflection.kills_vertices);
  EXPECT_EQ(reflection.export_stream_constants, Indices{12});
}

}  // namespace
}  // namespace spvs::test
