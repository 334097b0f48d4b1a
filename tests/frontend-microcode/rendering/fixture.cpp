#include "frontend-microcode/rendering/fixture.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

#include "assembler/assembler.h"

namespace spvs::test {
namespace {

// Puts every program that has this fixture under the validation layer, where there is one.
class Validation : public testing::Environment {
  void SetUp() override {
    const char* manifest = std::getenv("SPVS_VALIDATION_LAYER");
    TrustedDeviceOptions().validation_manifest = manifest ? manifest : "";
    TrustedDeviceOptions().complain = [](const char* message) { ADD_FAILURE() << message; };
  }
};

[[maybe_unused]] const testing::Environment* const kValidation =
    testing::AddGlobalTestEnvironment(new Validation);

}  // namespace

GuestTexture CoordinateTexture(const tools::gpu::ImageShape& shape) {
  GuestTexture texture{.shape = shape};
  for (uint32_t level = 0; level < shape.levels; ++level) {
    const auto [width, height, depth] = shape.Extent(level);
    for (uint32_t i = 0; i < width * height * depth * shape.layers; ++i) {
      const std::array place = {i % width, i / width % height, i / width / height, level};
      std::ranges::copy(place, texture.texels.emplace_back().begin());
    }
  }
  return texture;
}

RenderingTest::RenderingTest()
    : vertex_listing_(R"(exece
          vfetch_full r1, r0.x, vf0, DataFormat=FMT_32_32_32_32_FLOAT, Stride=8
          vfetch_mini r2, DataFormat=FMT_32_32_32_32_FLOAT, Offset=4
          mov oPos, r1
          mov o0, r2
      )") {
  SetVertices(
      {{-1, -1, 0.5, 1}, {0, 0, 0, 1}, {3, -1, 0.5, 1}, {16, 0, 0, 1}, {-1, 3, 0.5, 1}, {0, 16, 0, 1}});
}

void RenderingTest::SetUp() {
  if (!TrustedDevice()) GTEST_SKIP() << kNoTrustedDevice;
  vertex_key_.features = pixel_key_.features = XenosFeatures(*TrustedDevice());
}

void RenderingTest::SetVertices(const std::vector<Vec4>& vertices) {
  std::vector<uint32_t> words;
  for (const Vec4& vector : vertices)
    std::ranges::transform(vector, std::back_inserter(words), std::bit_cast<uint32_t, float>);
  state_.SetVertexBuffer(95, words);
  call_.vertex_count = static_cast<uint32_t>(vertices.size() / 2);
}

void RenderingTest::Draw(const std::string& pixel_listing) {
  Draw({xenos::Stage::kVertex, tools::AssembleMicrocode(vertex_listing_)},
       {xenos::Stage::kPixel, tools::AssembleMicrocode(pixel_listing)});
}

void RenderingTest::Draw(const xenos::Shader& vertex, const xenos::Shader& pixel) {
  xenos::Translator translator(host_);
  DrawTranslated(tools::gpu::TranslateValidated(translator, vertex, vertex_key_),
                 tools::gpu::TranslateValidated(translator, pixel, pixel_key_));
}

void RenderingTest::DrawTranslated(const tools::gpu::TranslatedShader& vertex,
                                   const tools::gpu::TranslatedShader& pixel) {
  pipeline_.reset();
  target_.emplace(*TrustedDevice(), shape_);
  tools::gpu::FixedStages fixed = tools::gpu::FixedStagesFor(vertex_key_, host_);
  fixed.geometry = geometry_shader_;
  fixed.rasterization = rasterization_;
  pipeline_.emplace(*target_, host_, vertex, pixel, state_, fixed);
  DrawAgain();
}

void RenderingTest::DrawAgain() { memory_after_ = pipeline_->Draw(state_, call_, kBackground); }

testing::AssertionResult RenderingTest::Shows(const std::function<Vec4(float, float)>& expected,
                                              float tolerance, uint32_t color_index) const {
  const std::vector<Vec4> pixels = target_->ReadColor(color_index);
  const auto is_near = [&](float a, float b) {
    return a == b || std::abs(a - b) <= tolerance || (std::isnan(a) && std::isnan(b));
  };
  for (uint32_t i = 0; i < pixels.size(); ++i) {
    const uint32_t x = i % shape_.width, y = i / shape_.width;
    const Vec4 wanted = expected(static_cast<float>(x), static_cast<float>(y));
    if (std::ranges::equal(pixels[i], wanted, is_near)) continue;
    return testing::AssertionFailure()
           << fmt::format("pixel ({}, {}) of oC{} is ({}), not ({})", x, y, color_index,
                          fmt::join(pixels[i], ", "), fmt::join(wanted, ", "));
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult RenderingTest::Shows(const Vec4& everywhere, float tolerance,
                                              uint32_t color_index) const {
  return Shows([&](float, float) { return everywhere; }, tolerance, color_index);
}

}  // namespace spvs::test
