#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <vector>

#include "frontend-microcode/rendering/geometry_fixture.h"
#include "io/assembly.h"

namespace spvs::test {
namespace {

using testing::ElementsAre;
using tools::gpu::DrawStrips;
using xenos::Expansion;

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr Vec4 kColor = {1, 2, 3, 4};

class VertexStageTest : public GeometryTest {
 protected:
  // Columns `left` up to `right` and rows `top` up to `bottom` have kColor.
  testing::AssertionResult ShowsBox(float left, float top, float right, float bottom) const {
    return Shows([&](float x, float y) {
      return x >= left && x < right && y >= top && y < bottom ? kColor : kBackground;
    });
  }
  testing::AssertionResult ShowsNothing() const { return Shows(kBackground); }

  // Two triangles between these corners.
  void SetSquare(const Vec4& first, const Vec4& last) {
    const Vec4 right = {last[0], first[1], first[2], first[3]},
               below = {first[0], last[1], first[2], first[3]};
    SetVertices({first, kColor, right, kColor, below, kColor, below, kColor, right, kColor, last, kColor});
  }

  void SetPlanes(const std::vector<Vec4>& planes) {
    vertex_key_.clip_planes = static_cast<uint8_t>(planes.size());
    std::vector<uint32_t> words(24, std::bit_cast<uint32_t>(-1.0F));
    for (size_t i = 0; i < 4 * planes.size(); ++i) words[i] = std::bit_cast<uint32_t>(planes[i / 4][i % 4]);
    SetWords(host_.draw.clip_planes, words);
  }

  // Vertex n is killed if lane n of c1 is not 0.
  void KillByConstant() {
    state_.vertex_floats[0] = {0, 1, 2, 3};
    vertex_listing_ += "seq r3, r0.x, c0; dp4 oPts.z, r3, c1\n";
  }
};

// ---- Indices: each vertex is a point in the column of its index ----

class IndexTest : public VertexStageTest {
 protected:
  IndexTest() {
    shape_ = {.width = 32, .height = 1};
    vertex_key_.primitive = xenos::Primitive::kPoints;
    state_.vertex_floats[0] = {1.0F / 16, 0, 0, 0};
    state_.vertex_floats[1] = {1.0F / 32 - 1, 0, 0, 1};
    vertex_listing_ = "exece; mad oPos, r0.x, c0, c1";
  }

  std::vector<uint32_t> DrawnIndices() {
    Draw(kShowFirstInterpolator);
    const std::vector<Vec4> pixels = target_->ReadColor();
    std::vector<uint32_t> columns;
    for (uint32_t x = 0; x < pixels.size(); ++x) {
      if (pixels[x] != kBackground) columns.push_back(x);
    }
    return columns;
  }
};

TEST_F(IndexTest, AreSwappedThenOffsetThenCutTo24BitsThenClamped) {
  UseIndices({0x01000000, 0x05000000, 0x080000AB, 0x63000000});
  SetWords(host_.draw.index_byte_order, {2});
  SetWords(host_.draw.index_base, {2});
  SetWords(host_.draw.index_range, {4, 20});
  EXPECT_THAT(DrawnIndices(), ElementsAre(4, 7, 10, 20));
}

TEST_F(IndexTest, WithoutARangeTheSumIsSigned) {
  call_ = {.vertex_count = 2};
  SetWords(host_.draw.index_base, {static_cast<uint32_t>(-5)});
  state_.vertex_floats[1][0] += 1;
  EXPECT_THAT(DrawnIndices(), ElementsAre(11, 12));
}

TEST_F(IndexTest, TheClosingIndexStandsForTheFirstVertex) {
  call_ = {.vertex_count = 3, .first_vertex = 4};
  SetWords(host_.draw.closing_index, {6});
  SetWords(host_.draw.index_base, {10});
  EXPECT_THAT(DrawnIndices(), ElementsAre(10, 14, 15));
}

TEST_F(IndexTest, AreLoadedFromGuestMemoryUnderAFlag) {
  call_ = {.vertex_count = 2, .first_vertex = 1};
  state_.memory = {0, 0, 0x03000000, 0x09000000, 0x11000000};
  SetWords(host_.draw.index_address, {8});
  SetWords(host_.draw.index_byte_order, {2});
  SetFlag(host_.draw.loads_index, true);
  EXPECT_THAT(DrawnIndices(), ElementsAre(9, 17));
  SetFlag(host_.draw.loads_index, false);
  UseIndices({0x04000000});
  EXPECT_THAT(DrawnIndices(), ElementsAre(4));
}

TEST_F(IndexTest, ExpandedPointsCountOrLoad16Or32Bits) {
  vertex_key_.expansion = Expansion::kPoints;
  call_ = DrawStrips(3);
  state_.memory = {0x03000200, 0x07000500, 0x0A000000, 0x0C000000, 0x0F000000};
  SetFloats(host_.draw.point_to_clip_radius, {1.0F / 32, 1});
  SetWords(host_.draw.index_base, {1});
  SetWords(host_.draw.index_address, {2});
  SetWords(host_.draw.index_byte_order, {1});
  SetFlag(host_.draw.index_is_32_bit, false);
  SetFlag(host_.draw.loads_expanded_index, false);
  EXPECT_THAT(DrawnIndices(), ElementsAre(1, 2, 3));
  SetFlag(host_.draw.loads_expanded_index, true);
  EXPECT_THAT(DrawnIndices(), ElementsAre(4, 6, 8));
  SetFlag(host_.draw.index_is_32_bit, true);
  SetWords(host_.draw.index_address, {8});
  SetWords(host_.draw.index_byte_order, {2});
  EXPECT_THAT(DrawnIndices(), ElementsAre(11, 13, 16));
}

// ---- Position ----

TEST_F(VertexStageTest, FlagsUndoTheDivisionsBeforeTheViewportAndOverruleTheKey) {
  vertex_key_.position_xy_divided = vertex_key_.position_z_divided = vertex_key_.position_w_reciprocal = true;
  SetFloats(host_.draw.viewport_scale, {0.5, 0.25, 0.5});
  SetFloats(host_.draw.viewport_offset, {0.25, -0.5, 0.125});
  for (uint32_t flags = 0; flags < 8; ++flags) {
    const bool xy_divided = flags & 1, z_divided = flags & 2, w_reciprocal = flags & 4;
    SetFlag(host_.draw.position_xy_divided, xy_divided);
    SetFlag(host_.draw.position_z_divided, z_divided);
    SetFlag(host_.draw.position_w_not_reciprocal, !w_reciprocal);
    const float xy = xy_divided ? 1 : 4, z = z_divided ? 0.5F : 2, w = w_reciprocal ? 0.25F : 4;
    state_.memory.clear();
    SetSquare({-xy, -xy, z, w}, {xy, xy, z, w});
    if (flags == 0) {
      Draw(kShowFirstInterpolator);
    } else {
      DrawAgain();
    }
    EXPECT_TRUE(ShowsBox(3, 1, 7, 3)) << flags;
    EXPECT_NEAR(target_->ReadDepth()[8 + 3], 0.375, 1e-6) << flags;
  }
}

TEST_F(VertexStageTest, TheViewportOffsetNeedsNoScale) {
  SetFloats(host_.draw.viewport_offset, {0.25, 0.5, 0});
  SetSquare({-2, -2, 0, 2}, {0, 0, 0, 2});
  Draw(kShowFirstInterpolator);
  EXPECT_TRUE(ShowsBox(1, 2, 5, 6));
}

TEST_F(VertexStageTest, ClipPlanesCutAfterTheDivisionsAreUndoneAndBeforeTheViewport) {
  vertex_key_.position_xy_divided = true;
  SetFloats(host_.draw.viewport_offset, {0.25, 0, 0});
  SetSquare({-1, -1, 1, 2}, {1, 1, 1, 2});
  SetPlanes({{1, 0, 0, 0.75}, {0, 0, 1, 0}, {0, 0, 0, 1}, {-1, 0, 0, 0.25}, {0, 1, 0, 0.5}, {0, -1, 1, 0}});
  Draw(kShowFirstInterpolator);
  EXPECT_TRUE(ShowsBox(2, 2, 6, 6));
}

TEST_F(VertexStageTest, CullPlanesDropOnlyWhatIsWhollyOutside) {
  vertex_key_.clip_planes_cull = true;
  SetSquare({-1, -1, 0, 1}, {0, 0, 0, 1});
  SetPlanes({{0, 0, 0, 1}, {1, 0, 0, 0.25}});
  Draw(kShowFirstInterpolator);
  EXPECT_TRUE(ShowsBox(0, 0, 4, 4));
  SetPlanes({{0, 0, 0, 1}, {1, 0, 0, -0.25}});
  DrawAgain();
  EXPECT_TRUE(ShowsNothing());
}

// ---- Vertex kill ----

void WithholdPointSize(void* /*user*/, xenos::Emitter& /*emitter*/, bool /*is_pixel*/,
                       xenos::HookValues& exports) {
  exports[63] = 0;
}

TEST_F(VertexStageTest, KillsNeedAnyOrAllVerticesAndOutliveThePointSize) {
  SetVertices({{-1, -1, 0, 1}, kColor, {3, -1, 0, 1}, kColor, {-1, 3, 0, 1}, kColor});
  KillByConstant();
  vertex_listing_ += "mov oPts.x, c0.w";
  for (uint32_t variant = 0; variant < 6; ++variant) {
    const bool needs_all = variant % 2 != 0;
    vertex_key_.vertex_kill = needs_all ? xenos::VertexKill::kAll : xenos::VertexKill::kAny;
    if (variant == 2) host_.epilogue.run = WithholdPointSize;
    if (variant == 4) SetPlanes({{0, 0, 0, 1}});
    vertex_key_.clip_planes_cull = true;
    state_.vertex_floats[1] = {};
    Draw(kShowFirstInterpolator);
    EXPECT_TRUE(Shows(kColor)) << variant;
    state_.vertex_floats[1] = {1, 0, -1, 0};
    DrawAgain();
    EXPECT_TRUE(Shows(needs_all ? kColor : kBackground)) << variant;
    state_.vertex_floats[1] = {1, 2, -1, 0};
    DrawAgain();
    EXPECT_TRUE(ShowsNothing()) << variant;
  }
}

// ---- Points: one in the middle, which writes the size c0.x unless c0.y is above 0 ----

class PointTest : public VertexStageTest {
 protected:
  PointTest() {
    vertex_key_.primitive = xenos::Primitive::kPoints;
    SetVertices({{0, 0, 0, 2}, kColor});
    vertex_listing_ += "setp_gt r3._, c0.y; (!p0) mov oPts.x, c0\n";
  }

  void UseStrips() {
    vertex_key_.expansion = Expansion::kPoints;
    call_ = DrawStrips(1);
    SetFloats(host_.draw.point_to_clip_radius, {0.125, 0.125});
  }

  testing::AssertionResult Draws(const Vec4& c0, float width, float height) {
    state_.vertex_floats[0] = c0;
    DrawAgain();
    return ShowsBox(4 - width / 2, 4 - height / 2, 4 + width / 2, 4 + height / 2);
  }

  void ExpectTheDrawsSizes(float default_height) {
    SetFloats(host_.draw.point_size, {8, 2});
    SetFloats(host_.draw.point_size_min, {2});
    SetFloats(host_.draw.point_size_max, {6});
    Draw(kShowFirstInterpolator);
    EXPECT_TRUE(Draws({4}, 4, 4));
    EXPECT_TRUE(Draws({100}, 6, 6));
    EXPECT_TRUE(Draws({0}, 2, 2));
    EXPECT_TRUE(Draws({-1}, 2, 2));
    EXPECT_TRUE(Draws({4, 1}, 8, default_height));
    SetFloats(host_.draw.point_size, {0, 0});
    EXPECT_TRUE(Draws({4, 1}, 0, 0));
  }
};

TEST_F(PointTest, TheDefaultHostDropsASizeOfZeroOrLessAndGivesOnePixelForNone) {
  SetVertices({{0.125, 0.125, 0, 1}, kColor});
  state_.vertex_floats[0] = {5, 1};
  Draw(kShowFirstInterpolator);
  EXPECT_TRUE(ShowsBox(4, 4, 5, 5));
  for (const float size : {0.0F, -1.0F, -4.0F, kNan}) EXPECT_TRUE(Draws({size}, 0, 0)) << size;
}

TEST_F(PointTest, TheDevicesPointsTakeTheDrawsSizeAndRange) { ExpectTheDrawsSizes(8); }

TEST_F(PointTest, StripsTakeTheDrawsWidthAndHeightAndRange) {
  UseStrips();
  ExpectTheDrawsSizes(2);
}

TEST_F(PointTest, ASizeOfZeroLeavesTrianglesAlone) {
  vertex_key_.primitive = xenos::Primitive::kTriangles;
  SetSquare({-1, -1, 0, 1}, {1, 1, 0, 1});
  Draw(kShowFirstInterpolator);
  EXPECT_TRUE(Shows(kColor));
}

TEST_F(PointTest, AStripGrowsAfterTheViewportAndHasSpriteCoordinates) {
  UseStrips();
  SetFloats(host_.draw.viewport_scale, {0.5, -3, 1});
  SetFloats(host_.draw.viewport_offset, {0.25, 0, 0});
  state_.vertex_floats[0] = {4};
  vertex_key_.interpolator_mask = pixel_key_.interpolator_mask = 1;
  pixel_key_.primitive = xenos::Primitive::kPoints;
  pixel_key_.expansion = Expansion::kPoints;
  pixel_key_.parameter_register = 1;
  Draw("exece; mov oC0.xy, r1.zw; mov oC0.zw, r0");
  EXPECT_TRUE(Shows([](float x, float y) {
    return x >= 3 && x < 7 && y >= 2 && y < 6 ? Vec4{(x - 2.5F) / 4, (y - 1.5F) / 4, 3, 4} : kBackground;
  }));
}

TEST_F(PointTest, AStripIsKilledWhole) {
  UseStrips();
  vertex_listing_ += "mov oPts.z, c0";
  for (const auto kill : {xenos::VertexKill::kAny, xenos::VertexKill::kAll}) {
    vertex_key_.vertex_kill = kill;
    Draw(kShowFirstInterpolator);
    EXPECT_TRUE(Draws({4, 0, 0}, 4, 4));
    EXPECT_TRUE(Draws({4, 0, 1}, 0, 0));
  }
}

// Covers the target, with the float at location 1 as its colour.
constexpr const char* kShowSize = R"(
  OpCapability Geometry
  OpMemoryModel Logical GLSL450
  OpEntryPoint Geometry %main "main" %sizes %color %position
  OpExecutionMode %main InputPoints
  OpExecutionMode %main Invocations 1
  OpExecutionMode %main OutputTriangleStrip
  OpExecutionMode %main OutputVertices 3
  OpDecorate %sizes Location 1
  OpDecorate %color Location 0
  OpDecorate %position BuiltIn Position
  %void = OpTypeVoid
  %function = OpTypeFunction %void
  %int = OpTypeInt 32 1
  %float = OpTypeFloat 32
  %vec4 = OpTypeVector %float 4
  %count = OpConstant %int 1
  %floats = OpTypeArray %float %count
  %input = OpTypePointer Input %floats
  %output = OpTypePointer Output %vec4
  %sizes = OpVariable %input Input
  %color = OpVariable %output Output
  %position = OpVariable %output Output
  %low = OpConstant %float -1
  %high = OpConstant %float 3
  %one = OpConstant %float 1
  %a = OpConstantComposite %vec4 %low %low %one %one
  %b = OpConstantComposite %vec4 %high %low %one %one
  %c = OpConstantComposite %vec4 %low %high %one %one
  %main = OpFunction %void None %function
  %entry = OpLabel
  %all = OpLoad %floats %sizes
  %size = OpCompositeExtract %float %all 0
  %shown = OpCompositeConstruct %vec4 %size %size %size %size
  OpStore %position %a
  OpStore %color %shown
  OpEmitVertex
  OpStore %position %b
  OpStore %color %shown
  OpEmitVertex
  OpStore %position %c
  OpStore %color %shown
  OpEmitVertex
  OpReturn
  OpFunctionEnd
)";

TEST_F(PointTest, AGeometryShaderGetsTheClampedSizeOrMinusOne) {
  vertex_key_.expansion = Expansion::kPointsByGeometryShader;
  vertex_key_.interpolator_mask = 1;
  geometry_shader_ = tools::Assemble(kShowSize);
  SetFloats(host_.draw.point_size_max, {6});
  state_.vertex_floats[0] = {9};
  Draw(kShowFirstInterpolator);
  EXPECT_TRUE(Shows({6, 6, 6, 6}));
  state_.vertex_floats[0] = {9, 1};
  DrawAgain();
  EXPECT_TRUE(Shows({-1, -1, -1, -1}));
  vertex_listing_ = "exece; mov oPos, c0";
  Draw(kShowFirstInterpolator);
  EXPECT_TRUE(Shows({-1, -1, -1, -1}));
}

// ---- Rectangles ----

class RectangleTest : public VertexStageTest {
 protected:
  RectangleTest() {
    vertex_key_.expansion = Expansion::kRectangles;
    SetRectangles({{-0.75, -0.5, 0, 1}, kColor, {0.75, -0.5, 0, 1}, kColor, {-0.75, 0.25, 0, 1}, kColor});
  }

  void SetRectangles(const std::vector<Vec4>& vertices) {
    SetVertices(vertices);
    call_ = DrawStrips(static_cast<uint32_t>(vertices.size() / 6));
  }
  testing::AssertionResult ShowsTheRectangle() const { return ShowsBox(1, 2, 7, 5); }
};

TEST_F(RectangleTest, AnyOrderOfThreeCornersGivesTheFourthAndKeepsTheWinding) {
  const std::array<Vec4, 3> positions = {
      {{-0.75, -0.5, 0.25, 1}, {0.75, -0.5, 0.5, 1}, {-0.75, 0.25, 0.5, 1}}};
  const std::array<Vec4, 3> values = {{{1, 2, 5, 0}, {7, 2, 5, 0}, {1, 5, 5, 0}}};
  std::array<size_t, 3> order = {0, 1, 2};
  rasterization_.cull_mode = VK_CULL_MODE_BACK_BIT;
  state_.memory.clear();
  SetRectangles(std::vector<Vec4>(6));
  Draw(kShowFirstInterpolator);
  do {
    std::vector<Vec4> vertices;
    for (const size_t corner : order) vertices.insert(vertices.end(), {positions[corner], values[corner]});
    state_.memory.clear();
    SetRectangles(vertices);
    DrawAgain();
    const bool is_clockwise = order[1] == (order[0] + 1) % 3;
    EXPECT_TRUE(Shows([&](float x, float y) {
      const bool is_inside = is_clockwise && x >= 1 && x < 7 && y >= 2 && y < 5;
      return is_inside ? Vec4{x + 0.5F, y + 0.5F, 5, 0} : kBackground;
    })) << testing::PrintToString(order);
  } while (std::ranges::next_permutation(order).found);
}

TEST_F(RectangleTest, IndicesAreLoadedAndANanDropsOnlyItsOwnRectangle) {
  SetRectangles({{-0.75, -0.5, 0, 1},
                 kColor,
                 {0.75, -0.5, 0, 1},
                 kColor,
                 {-0.75, 0.25, 0, 1},
                 kColor,
                 {-1, 1, 0, 1},
                 kColor,
                 {1, 1, 0, 1},
                 kColor,
                 {-1, -1, kNan, 1},
                 kColor});
  SetWords(host_.draw.index_address, {static_cast<uint32_t>(4 * state_.memory.size())});
  state_.memory.insert(state_.memory.end(), {0x00040003, 0x00020005, 0x00010000});
  SetFlag(host_.draw.loads_expanded_index, true);
  SetFlag(host_.draw.index_is_32_bit, false);
  Draw(kShowFirstInterpolator);
  EXPECT_TRUE(ShowsTheRectangle());
}

TEST_F(RectangleTest, AttributesComeFromTables) {
  host_.vertex_source = xenos::VertexSource::kAttributes;
  state_.memory.clear();
  state_.vertex_tables[0] = {{-0.75, -0.5, 0, 1}, {0.75, -0.5, 0, 1}, {-0.75, 0.25, 0, 1}};
  state_.vertex_tables[1] = {kColor, kColor, kColor};
  Draw(kShowFirstInterpolator);
  EXPECT_TRUE(ShowsTheRectangle());
}

// Registers, those that aL reaches, the predicate and an unwritten export would all show an earlier run.
TEST_F(RectangleTest, EachOfTheThreeRunsStartsAfresh) {
  state_.SetLoop(0, 2, 4);
  state_.vertex_floats[0] = {0.25, 0.5, 0.75, 1};
  vertex_key_.register_count = 6;
  vertex_listing_ =
      R"(exec; vfetch_full r1, r0.x, vf0, DataFormat=FMT_32_32_32_32_FLOAT, Stride=8; mov oPos, r1
      (p0) add r9, r9, c0
      loop i0, End; label Body; exec; add r[0+aL], r[0+aL], c0; add r9, r9, c0; endloop i0, Body; label End
      exece; add r2, r4, r5; add o0, r2, r9; setp_eq r2._, c1.x)";
  Draw(kShowFirstInterpolator);
  EXPECT_TRUE(ShowsTheRectangle());
}

TEST_F(RectangleTest, ClipPlanesCutBothTrianglesAndCullPlanesJudgeTheGuestsCorners) {
  SetPlanes({{-1, 0, 0, 0.25}});
  Draw(kShowFirstInterpolator);
  EXPECT_TRUE(ShowsBox(1, 2, 5, 5));
  vertex_key_.clip_planes_cull = true;
  SetPlanes({{-1, -2, 0, -1.5}});  // Only the first corner is inside.
  Draw(kShowFirstInterpolator);
  EXPECT_TRUE(ShowsTheRectangle());
  SetPlanes({{1, 2, 0, -1}});  // Only the fourth would be.
  DrawAgain();
  EXPECT_TRUE(ShowsNothing());
}

TEST_F(RectangleTest, KillsNeedAnyOrAllOfTheGuestsVertices) {
  KillByConstant();
  state_.vertex_floats[1] = {1, 0, 0, 0};
  Draw(kShowFirstInterpolator);
  EXPECT_TRUE(ShowsNothing());
  vertex_key_.vertex_kill = xenos::VertexKill::kAll;
  state_.vertex_floats[1] = {0, 1, 1, 0};
  Draw(kShowFirstInterpolator);
  EXPECT_TRUE(ShowsTheRectangle());
  state_.vertex_floats[1] = {1, 1, 1, 0};
  DrawAgain();
  EXPECT_TRUE(ShowsNothing());
}

TEST_F(RectangleTest, HooksRunForEachGuestVertexAndShareTheirValues) {
  uint32_t first_r0 = 0;
  host_.prologue = {[](void* r0, xenos::Emitter&, bool, xenos::HookValues& values) {
                      *static_cast<uint32_t*>(r0) = values[0];
                    },
                    &first_r0};
  host_.epilogue = {[](void* r0, xenos::Emitter&, bool is_pixel, xenos::HookValues& values) {
                      if (!is_pixel) values[0] = *static_cast<uint32_t*>(r0);
                    },
                    &first_r0};
  vertex_listing_ += "setp_gt r3._, r0.x; (p0) mov o1, r0";
  Draw(kShowFirstInterpolator);
  EXPECT_TRUE(Shows([](float x, float y) {
    const bool is_inside = x >= 1 && x < 7 && y >= 2 && y < 5;
    return is_inside ? Vec4{(x - 0.5F) / 6 + 2 * (y - 1.5F) / 3, 0, 0, 0} : kBackground;
  }));
}

TEST_F(RectangleTest, OnlyTheFirstVertexOfAStripExportsMemory) {
  AddExportStream(8);
  SetFloats(host_.draw.point_to_clip_radius, {1, 1});
  vertex_listing_ = "exec; mov oPos, c0; alloc export = 1; exece; mad eA, r0.x, c200, c201; mov eM0, r0";
  for (const Expansion expansion : {Expansion::kRectangles, Expansion::kPoints}) {
    vertex_key_.expansion = expansion;
    UseIndices({1, 2, 3, 4, 5, 6});
    Draw(kShowFirstInterpolator);
    EXPECT_EQ(Exported(), expansion == Expansion::kPoints ? (std::vector<Vec4>{{1}})
                                                          : (std::vector<Vec4>{{3}, {4}, {5}}));
  }
}

}  // namespace
}  // namespace spvs::test
