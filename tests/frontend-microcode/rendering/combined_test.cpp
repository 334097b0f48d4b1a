// Features that are tested alone elsewhere, where they meet.
#include <bit>
#include <cmath>
#include <string>
#include <string_view>

#include "assembler/assembler.h"
#include "frontend-microcode/execution/random_program.h"
#include "frontend-microcode/execution/reference.h"
#include "frontend-microcode/rendering/geometry_fixture.h"

namespace spvs::test {
namespace {

using xenos::Expansion;

constexpr uint32_t kVertices = kRandomVertexCount / 3 * 3;
constexpr uint32_t kExports = 5;

enum class Drawn : uint8_t { kAsRectangles, kAsPoints, kAsPatches };

// Random programs have calls, loops and relative registers. Here their first exports go to memory, which
// shows what each of the guest's vertices computed, whatever the host's vertices make of it.
class RandomGeometryTest : public GeometryTest, public testing::WithParamInterface<Drawn> {
 protected:
  static std::string ExportingMemory(std::string listing) {
    for (uint32_t number = 0; number < kExports; ++number) {
      const std::string from = " o" + std::to_string(number);
      for (size_t at = listing.find(from); at != std::string::npos; at = listing.find(from, at))
        listing.replace(at, from.size(), " eM" + std::to_string(number));
    }
    // A patch's index is in r1.x, and c251 is zero.
    const char* inputs =
        GetParam() == Drawn::kAsPatches ? "mov r0.x, r1; mov r0._yzw, c251; mov r1, c251;" : "";
    return "alloc export = 1; exec;" + std::string(inputs) + "mad eA, r0.x, c252, c253\n" + listing;
  }

  void ChooseDraw() {
    if (GetParam() == Drawn::kAsPatches) {
      vertex_key_.domain = xenos::Domain::kTrianglePatch;
      SetFloats(host_.draw.tessellation_range, {1, 2});
      call_ = {.vertex_count = kVertices};
    } else if (GetParam() == Drawn::kAsPoints) {
      vertex_key_.expansion = Expansion::kPoints;
      SetFloats(host_.draw.point_to_clip_radius, {1, 1});
      call_ = tools::gpu::DrawStrips(kVertices);
    } else {
      vertex_key_.expansion = Expansion::kRectangles;
      call_ = tools::gpu::DrawStrips(kVertices / 3);
    }
  }

  void ChooseHost(uint32_t seed) {
    host_.guest_memory_buffers = static_cast<uint8_t>(1 << seed % 3);
    host_.vertex_source = static_cast<xenos::VertexSource>(seed % 2);
    host_.constant_source = static_cast<xenos::ConstantSource>(seed / 2 % 2);
  }

  void FillTables(const xenos::Shader& shader) {
    const auto reflection = xenos::Translator(host_).Reflect(shader);
    ASSERT_TRUE(reflection);
    const uint32_t base = state_.fetch_constants[2 * 95] / 4;
    for (const xenos::VertexFetchInfo& fetch : reflection->vertex_fetches) {
      std::vector<Vec4>& table = state_.vertex_tables[fetch.location];
      table.resize(kVertices);
      for (uint32_t i = 0; i < 4 * kVertices; ++i)
        table[i / 4][i % 4] =
            std::bit_cast<float>(state_.memory[base + i / 4 * fetch.stride + fetch.offset + i % 4]);
    }
  }
};

TEST_P(RandomGeometryTest, EachGuestVertexMatchesTheReference) {
  for (const uint32_t seed : RandomSeeds(static_cast<uint32_t>(GetParam()), 2)) {
    const RandomProgram program = MakeRandomProgram(seed);
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + program.listing);
    state_ = program.state;
    const size_t stream = state_.memory.size();
    AddExportStream(kExports * kVertices);
    state_.vertex_floats[251] = {};
    state_.vertex_floats[252] = {0, kExports, 0, 0};
    state_.vertex_floats[253] = state_.vertex_floats[201];
    ChooseDraw();
    ChooseHost(seed);
    const xenos::Shader shader{xenos::Stage::kVertex,
                               tools::AssembleMicrocode(ExportingMemory(program.listing))};
    FillTables(shader);
    Draw(shader, {xenos::Stage::kPixel});

    const xenos::Shader plain{xenos::Stage::kVertex, tools::AssembleMicrocode(program.listing)};
    for (uint32_t vertex = 0; vertex < kVertices; ++vertex) {
      const Interpretation expected = Interpret(plain, state_, vertex);
      for (uint32_t i = 0; expected.is_portable && i < 4 * kExports; ++i) {
        const float wanted = expected.exports[i / 4][i % 4];
        const auto actual = std::bit_cast<float>(memory_after_[stream + 4 * kExports * vertex + i]);
        ASSERT_TRUE(actual == wanted || (std::isnan(actual) && std::isnan(wanted)))
            << "word " << i << " of vertex " << vertex << " is " << actual << ", not " << wanted;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Draws, RandomGeometryTest,
                         testing::Values(Drawn::kAsRectangles, Drawn::kAsPoints, Drawn::kAsPatches));

using CombinedTest = RenderingTest;

// Odd columns skip the block, but run it as ghosts for the sake of their neighbours' derivative.
TEST_F(CombinedTest, AColorThatOnlyAGhostWroteIsNotTested) {
  state_.pixel_floats[0] = {0.5, 0, 0, 0};
  state_.pixel_floats[1] = {1, 2, 3, 4};
  pixel_key_.alpha_test = xenos::Compare::kNever;
  shape_.color_count = 2;
  for (const bool demote : {false, true}) {
    pixel_key_.features.demote = demote;
    Draw(R"(mul r1.x, r0.x, c0.x; frc r1.x, r1.x; add r1.x, r1.x, -c0.x; setp_gt r1._, r1.x; (p0) jmp End
            mul r2, r0, c1; getGradients r3, r2.xy, tf0; mov oC0, r3
            label End; exece; mov oC1, c1)");
    EXPECT_TRUE(
        Shows([](float x, float) { return std::fmod(x, 2.0F) == 1 ? Vec4{1, 2, 3, 4} : kBackground; }, 0, 1));
  }
}

}  // namespace
}  // namespace spvs::test
