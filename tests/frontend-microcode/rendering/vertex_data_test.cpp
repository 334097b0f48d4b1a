// A container's blank fetches: as attributes, from tables, and filled in from a declaration.
#include <algorithm>
#include <bit>

#include "assembler/assembler.h"
#include "frontend-microcode/rendering/fixture.h"
#include "io/failure.h"

namespace spvs::test {
namespace {

using xenos::AttributeType;
using xenos::Semantic;
using xenos::Usage;

constexpr std::array<Vec4, 3> kTriangle{{{-1, -1, 0, 1}, {3, -1, 0, 1}, {-1, 3, 0, 1}}};

Vec4 Words(uint32_t x, uint32_t y = 0, uint32_t z = 0, uint32_t w = 0) {
  return std::bit_cast<Vec4>(std::array{x, y, z, w});
}

class VertexDataTest : public RenderingTest {
 protected:
  // The first fetch is the position's, and the others get `semantics` in turn.
  static xenos::Shader Container(const std::string& listing, std::vector<Semantic> semantics) {
    xenos::Shader shader{xenos::Stage::kVertex,
                         tools::AssembleMicrocode("vfetch_full r9, r0.x, vf0; mov oPos, r9;" + listing)};
    semantics.insert(semantics.begin(), Semantic{Usage::kPosition});
    const xenos::Reflection reflection = tools::Unwrap(xenos::Translator().Reflect(shader));
    for (size_t i = 0; i < semantics.size(); ++i)
      shader.vertex_elements.push_back({reflection.vertex_fetches.at(i).slot, semantics[i]});
    return shader;
  }

  // The bones that r1.x and r1.y choose, one less the other.
  static xenos::Shader TwoBones() {
    return Container(
        "vfetch_full r1, r0.x, vf0; vfetch_full r2, r1.x, vf0; vfetch_full r3, r1.y, vf0; exece; add o0, r2, "
        "-r3",
        {{Usage::kBlendIndices}, {Usage::kPosition, 1}, {Usage::kPosition, 1}});
  }

  // Every vertex has these attributes after its position.
  void SetAttributes(const std::vector<Vec4>& values) {
    call_.attributes.clear();
    for (const Vec4& position : kTriangle) {
      call_.attributes.push_back(position);
      call_.attributes.insert(call_.attributes.end(), values.begin(), values.end());
    }
  }

  void DrawO0(const xenos::Shader& vertex) {
    Draw(vertex, {xenos::Stage::kPixel, tools::AssembleMicrocode("exece; mov oC0, r0")});
  }
};

TEST_F(VertexDataTest, ComputedIndicesReadATable) {
  state_.vertex_tables[2] = {{1, 2, 3, 4}, {10, 20, 30, 40}, {100, 200, 300, 400}};
  SetAttributes({{2, 1.5, 0, 0}});
  DrawO0(TwoBones());
  EXPECT_TRUE(Shows({90, 180, 270, 360}, 1e-3F));
  for (const float outside : {3.0F, -1.0F}) {
    SetAttributes({{outside, 0, 0, 0}});
    DrawAgain();
    EXPECT_TRUE(Shows({-1, -2, -3, -4}));
  }
}

TEST_F(VertexDataTest, BareMicrocodeKeepsTheIndexForItsMiniFetches) {
  host_.vertex_source = xenos::VertexSource::kAttributes;
  state_.memory.clear();
  state_.vertex_floats[0] = {0.75, 0, 0, 0};
  state_.vertex_tables[1] = {{1, 2, 0, 0}, {10, 20, 0, 0}};
  state_.vertex_tables[2] = {{3, 4, 0, 0}, {30, 40, 0, 0}};
  SetAttributes({});
  DrawO0({xenos::Stage::kVertex, tools::AssembleMicrocode(R"(
      vfetch_full r9, r0.x, vf0, DataFormat=FMT_32_32_32_32_FLOAT, Stride=4; mov oPos, r9; mov r0, c0
      vfetch_full r0.xy__, r0.x, vf1, DataFormat=FMT_32_32_FLOAT, Stride=4, RoundIndex=true
      cexec !b0; vfetch_mini r0.__xy, DataFormat=FMT_32_32_FLOAT, Offset=2
      exece; mov o0, r0)")});
  EXPECT_TRUE(Shows({10, 20, 30, 40}));
}

TEST_F(VertexDataTest, ADeclarationSendsFetchesToGuestMemory) {
  const auto bits = [](float value) { return std::bit_cast<uint32_t>(value); };
  std::vector<uint32_t> vertices;
  // The indices are a colour, with its first lane in the third byte.
  for (const Vec4& position : kTriangle)
    vertices.insert(vertices.end(), {0x00020100, bits(position[0]), bits(position[1])});
  state_.SetVertexBuffer(95, vertices);
  state_.SetVertexBuffer(91, {0, 0, 0, 0, 0, 0, 0, 0x0002FFFF, 0x00040003, 0, 0x00140064, 0x0028001E});
  state_.fetch_constants[2 * 91] += 3 * 4;
  const std::vector<xenos::DeclaredElement> declaration = {
      {{Usage::kPosition}, 95, 37, 3, 1},
      {{Usage::kBlendIndices}, 95, 6, 3, 0, false, true, {2, 1, 0, 3}},
      {{Usage::kPosition, 1}, 91, 26, 3, 1, true, true}};
  xenos::Shader shader = TwoBones();
  ASSERT_TRUE(xenos::ApplyVertexDeclaration(declaration, shader));
  DrawO0(shader);
  EXPECT_TRUE(Shows({101, 18, 27, 36}, 1e-3F));
}

TEST_F(VertexDataTest, FixedLocationsAndIntegerAttributes) {
  host_.attributes = {{{Usage::kPosition}, 2},
                      {{Usage::kNormal}, 9, AttributeType::kPackedNormal},
                      {{Usage::kBlendIndices}, 5, AttributeType::kUints}};
  host_.draw.float_normals = {8, 5};
  const xenos::Shader shader = Container(
      "vfetch_full r1, r0.x, vf0; vfetch_full r2, r0.x, vf0; vfetch_full r3, r0.x, vf0; exece; mad o0, r2, "
      "r3, r1",
      {{Usage::kFog}, {Usage::kNormal}, {Usage::kBlendIndices}});
  const Vec4 fog = {0.5, 0.5, 0.5, 0.5};
  SetAttributes({Words(1023, 10, 511, 3), Words(700 | 1024 << 11 | (1024U - 200) << 22), fog});
  DrawO0(shader);
  EXPECT_TRUE(Shows({700.5, -9.5, -199.5, 3.5}, 1e-3F));

  state_.SetDrawField(host_.draw.float_normals, 1, 1);
  SetAttributes({Words(1, 2, 3, 4), {5, 6, 7, 8}, fog});
  DrawAgain();
  EXPECT_TRUE(Shows({5.5, 12.5, 21.5, 32.5}));
}

TEST_F(VertexDataTest, TextureCoordinatesCanHaveTheirPairsSwapped) {
  host_.draw.swapped_texcoords = {4, 8};
  state_.SetDrawField(host_.draw.swapped_texcoords, 1 << 3 | 1, 16);
  SetAttributes({{1, 2, 3, 4}, {10, 20, 30, 40}});
  DrawO0(Container("vfetch_full r1, r0.x, vf0; vfetch_full r2, r0.x, vf0; exece; add o0, r1, r2",
                   {{Usage::kTexCoord, 3}, {Usage::kTexCoord, 2}}));
  EXPECT_TRUE(Shows({12, 21, 34, 43}));
}

}  // namespace
}  // namespace spvs::test
