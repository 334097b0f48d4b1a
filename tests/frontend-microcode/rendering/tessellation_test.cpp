#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <set>
#include <string>

#include "frontend-microcode/rendering/geometry_fixture.h"

namespace spvs::test {
namespace {

using xenos::Domain;
using Mode = xenos::TessellationMode;

struct Kind {
  Domain domain;
  Mode mode;
};

class TessellationTest : public GeometryTest {
 protected:
  // The patch covers the target. Its first corner is at the top left, and the others follow clockwise.
  void Use(Kind kind) {
    vertex_key_.domain = kind.domain;
    vertex_key_.tessellation_mode = kind.mode;
    is_triangle_ = kind.domain == Domain::kTriangle || kind.domain == Domain::kTrianglePatch;
    const float size = is_triangle_ ? 4 : 2;
    state_.vertex_floats[0] = {size, size, 0, 0};
    state_.vertex_floats[1] = {-1, -1, 0, 1};
    // r2 gets u and v, and r3 the coordinates that run across and down.
    const char* uv = is_triangle_ ? "zyzy" : kind.domain == Domain::kQuad ? "xyxy" : "yzyz";
    vertex_listing_ = fmt::format("exec; mov r2, r0.{}; mov r3, r0.{}; mad oPos, r3, c0, c1\n", uv,
                                  is_triangle_ ? "yxyx" : uv);
  }

  // Makes an index buffer of big-endian floats.
  void UseFactors(const std::vector<float>& factors) {
    std::vector<uint32_t> indices;
    indices.reserve(factors.size());
    for (const float factor : factors) indices.push_back(std::byteswap(std::bit_cast<uint32_t>(factor)));
    UseIndices(indices);
    SetWords(host_.draw.index_byte_order, {2});
  }

  bool is_triangle_ = false;
};

class EveryKindTest : public TessellationTest, public testing::WithParamInterface<Kind> {
 protected:
  EveryKindTest() { Use(GetParam()); }

  bool IsAdaptive() const { return GetParam().mode == Mode::kAdaptive; }
  bool IsPatch() const { return GetParam().domain >= Domain::kTrianglePatch; }
  uint32_t Corners() const { return is_triangle_ ? 3 : 4; }
};

TEST_P(EveryKindTest, TheShaderGetsItsCoordinatesAndIndicesAndTheSurfaceFacesTheFront) {
  SetFloats(host_.draw.tessellation_range, {2, 3});
  SetWords(host_.draw.index_base, {0x1000000 + 100});
  SetWords(host_.draw.index_range, {101, 120});
  // Of two patches, the second is drawn over the first.
  if (IsAdaptive()) {
    SetWords(host_.draw.index_base, {0x1000000 + 106});
    UseFactors(std::vector<float>(size_t{2} * Corners(), 1.5F));
  } else {
    SetWords(host_.draw.index_byte_order, {1});
    std::vector<uint32_t> indices = {0x0700, 0x0000, 0x6300, 0x0900};  // 107, 101, 120 and 109.
    indices.resize(IsPatch() ? 1 : Corners());
    indices.insert(indices.begin(), indices.size(), 0x0300);
    UseIndices(indices);
  }
  shape_.color_count = 2;
  rasterization_.cull_mode = VK_CULL_MODE_BACK_BIT;
  vertex_listing_ += "exece; mov o0, r0; mov o1, r1";
  Draw("exece; mov oC0, r0; mov oC1, r1");

  const Domain domain = GetParam().domain;
  EXPECT_TRUE(Shows(
      [&](float x, float y) {
        const float across = (x + 0.5F) / 8, down = (y + 0.5F) / 8;
        if (is_triangle_) return Vec4{down / 2, across / 2, 1 - across / 2 - down / 2, 1};
        return domain == Domain::kQuad ? Vec4{across, down, 107, 0} : Vec4{107, across, down, 1};
      },
      2e-3F));
  const Vec4 r1 = domain == Domain::kTriangle        ? Vec4{107, 101, 120, 0}
                  : domain == Domain::kQuad          ? Vec4{101, 120, 109, 0}
                  : domain == Domain::kTrianglePatch ? Vec4{107, 0, 0, 0}
                                                     : Vec4{};
  EXPECT_TRUE(Shows(r1, 2e-3F, 1));
}

// Each generated vertex exports its u and v to the nearest cell of a grid.
TEST_P(EveryKindTest, EdgesAndInsideAreDividedByTheirLevels) {
  AddExportStream(33 * 33);
  state_.vertex_floats[2] = {32, 0.5, 33, 0};
  vertex_listing_ += R"(mad r4, r2, c2.x, c2.y; floor r4, r4; mad r4.x, r4.y, c2.z, r4.x
                        alloc export = 1; exece; mad eA, r4.x, c200, c201; mov eM0, r2)";
  // From the first corner onward, how many segments each edge has.
  std::vector<int> edges(4, GetParam().mode == Mode::kDiscrete ? 5 : 6);
  int inside_along_v = edges[0];
  if (IsAdaptive()) {
    SetFloats(host_.draw.tessellation_range, {4, 10});
    std::vector<float> factors = {5, 99, 5.5F, 0};
    factors.resize(Corners());
    UseFactors(factors);
    edges = {6, 10, 8, 4};
    inside_along_v = 4;
  } else {
    SetFloats(host_.draw.tessellation_range, {2, 4.5});
    call_ = {.vertex_count = IsPatch() ? 1 : Corners()};
  }
  Draw(kShowFirstInterpolator);

  std::vector<int> found(Corners(), -1);
  std::set<long> inner_us, inner_vs;
  int inner_points = 0;
  for (const auto& [u, v, z, w] : Exported()) {
    const std::vector distances =
        is_triangle_ ? std::vector{1 - u - v, u, v} : std::vector{v, 1 - u, 1 - v, u};
    for (uint32_t edge = 0; edge < Corners(); ++edge) found[edge] += distances[edge] < 1e-3F;
    if (std::ranges::min(distances) < 1e-3F) continue;
    ++inner_points;
    inner_us.insert(std::lround(100 * u));
    inner_vs.insert(std::lround(100 * v));
  }
  edges.resize(Corners());
  EXPECT_EQ(found, edges);
  if (is_triangle_) {
    // A level of 5 leaves rings of 9 and 3 points, and one of 6 leaves 12, 6 and the centre.
    EXPECT_EQ(inner_points, edges[0] == 5 ? 12 : 19);
  } else {
    EXPECT_THAT(inner_us, testing::SizeIs(edges[0] - 1));
    EXPECT_THAT(inner_vs, testing::SizeIs(inside_along_v - 1));
  }
}

std::string NameOf(const testing::TestParamInfo<Kind>& info) {
  constexpr std::array kDomains = {"", "Triangle", "Quad", "TrianglePatch", "QuadPatch"};
  constexpr std::array kModes = {"Discrete", "Continuous", "Adaptive"};
  return std::string(kModes.at(static_cast<size_t>(info.param.mode))) +
         kDomains.at(static_cast<size_t>(info.param.domain));
}

INSTANTIATE_TEST_SUITE_P(
    Tessellation, EveryKindTest,
    testing::Values(Kind{Domain::kTriangle, Mode::kDiscrete}, Kind{Domain::kTriangle, Mode::kContinuous},
                    Kind{Domain::kQuad, Mode::kDiscrete}, Kind{Domain::kQuad, Mode::kContinuous},
                    Kind{Domain::kTrianglePatch, Mode::kDiscrete},
                    Kind{Domain::kTrianglePatch, Mode::kContinuous},
                    Kind{Domain::kTrianglePatch, Mode::kAdaptive}, Kind{Domain::kQuadPatch, Mode::kDiscrete},
                    Kind{Domain::kQuadPatch, Mode::kContinuous}, Kind{Domain::kQuadPatch, Mode::kAdaptive}),
    NameOf);

// The square of u is interpolated between the generated vertices, so the picture shows where they are.
TEST_F(TessellationTest, TheDefaultHostTessellatesAndFetchesControlPoints) {
  Use({Domain::kQuadPatch, Mode::kDiscrete});
  state_.draw_words = {0, 0, std::bit_cast<uint32_t>(1.0F), std::bit_cast<uint32_t>(2.0F)};
  call_ = {.vertex_count = 1, .first_vertex = 1};  // The fixture's second vertex has (16, 0, 0, 1).
  vertex_listing_ += R"(exece; vfetch_full r4, r0.x, vf0, DataFormat=FMT_32_32_32_32_FLOAT, Stride=8, Offset=4
                        mul r2.x, r2.x, r2.x; mul o0, r4, r2.x)";
  Draw(kShowFirstInterpolator);
  EXPECT_TRUE(Shows(
      [](float x, float) {
        const float u = (x + 0.5F) / 8, square = u < 0.5F ? u / 2 : 1.5F * u - 0.5F;
        return Vec4{16 * square, 0, 0, square};
      },
      1e-3F));
}

TEST_F(TessellationTest, AttributesComeFromTablesByTheControlPointsIndex) {
  Use({Domain::kQuad, Mode::kContinuous});
  host_.vertex_source = xenos::VertexSource::kAttributes;
  SetFloats(host_.draw.tessellation_range, {2, 2});
  state_.vertex_tables[0] = {{}, {}, {1, 2, 3, 4}, {}};
  UseIndices({0, 1, 3, 2});
  vertex_listing_ +=
      "exece; vfetch_full r4, r1.z, vf0, DataFormat=FMT_32_32_32_32_FLOAT, Stride=4; mov o0, r4";
  Draw(kShowFirstInterpolator);
  EXPECT_TRUE(Shows({1, 2, 3, 4}));
}

TEST_F(TessellationTest, FactorsFromGuestMemoryMeetBufferAddressesAViewportAndAClipPlane) {
  Use({Domain::kQuadPatch, Mode::kAdaptive});
  host_.constant_source = xenos::ConstantSource::kBufferAddresses;
  SetFlag(host_.draw.loads_index, true);
  SetWords(host_.draw.index_address, {static_cast<uint32_t>(4 * state_.memory.size())});
  state_.memory.insert(state_.memory.end(), 4, std::bit_cast<uint32_t>(3.0F));
  SetFloats(host_.draw.tessellation_range, {2, 8});
  SetFloats(host_.draw.viewport_scale, {-1, 1, 1});
  vertex_key_.clip_planes = 1;
  SetFloats(host_.draw.clip_planes,
            {0, 1, 0, 0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  call_ = {.vertex_count = 4};
  vertex_listing_ += "exece; mul o0, r2.x, r2.x; mov oPts.x, c0";
  Draw(kShowFirstInterpolator);
  // Each pixel's centre is a sixteenth from a vertex, and three sixteenths from the next.
  EXPECT_TRUE(Shows(
      [](float x, float y) {
        const float u = 1 - (x + 0.5F) / 8, value = u * u + 3.0F / 256;
        return y < 2 ? kBackground : Vec4{value, value, value, value};
      },
      1e-3F));
}

}  // namespace
}  // namespace spvs::test
