#include "frontend-microcode/execution/fixture.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "assembler/assembler.h"
#include "gpu/xenos_pipeline.h"

namespace spvs::test {

using tools::gpu::VertexCapture;

namespace {

void FlushDenormals(VertexCapture::Exports& exports) {
  for (auto& [number, lanes] : exports) {
    for (float& lane : lanes) {
      if (std::fpclassify(lane) == FP_SUBNORMAL) lane = std::copysign(0.0F, lane);
    }
  }
}

}  // namespace

void ExecutionTest::SetVertices(const std::vector<Vec4>& vectors) {
  std::vector<uint32_t> words;
  for (const Vec4& vector : vectors) {
    for (const float lane : vector) words.push_back(std::bit_cast<uint32_t>(lane));
  }
  state_.SetVertexBuffer(95, words);
}

xenos::Shader ExecutionTest::MakeShader(const std::string& listing) const {
  xenos::Shader shader{xenos::Stage::kVertex, tools::AssembleMicrocode(listing)};
  for (const uint32_t index : literals_) {
    shader.float_literals.push_back(
        {index, std::bit_cast<std::array<uint32_t, 4>>(state_.vertex_floats[index])});
  }
  return shader;
}

std::vector<VertexCapture::Exports> ExecutionTest::RunOnDevice(const xenos::Shader& shader, uint32_t count) {
  // What the translator knows must not come from the buffers.
  GuestState state = state_;
  for (const uint32_t index : literals_) state.vertex_floats[index] = {77, 77, 77, 77};
  for (size_t i = 0; i < state.bools.size(); ++i) state.bools[i] ^= key_.known_bools[i];
  for (size_t i = 0; i < state.loops.size(); ++i) state.loops[i] ^= key_.known_loops >> i & 1;

  xenos::Key key = key_;
  key.interpolator_mask = kCompared;
  key.features = features_.value_or(XenosFeatures(*TrustedDevice()));
  VertexCapture capture(*TrustedDevice(), tools::gpu::TranslateValidated(translator_, shader, key), kCompared,
                        state);
  std::vector<VertexCapture::Exports> vertices;
  for (uint32_t first = 0; first < count; first += VertexCapture::kMaxVertices) {
    const auto batch = capture.Run(state, first, std::min(count - first, VertexCapture::kMaxVertices));
    vertices.insert(vertices.end(), batch.begin(), batch.end());
  }
  return vertices;
}

testing::AssertionResult ExecutionTest::MatchesReference(const std::string& listing, uint32_t count,
                                                         Tolerance tolerance) {
  const xenos::Shader shader = MakeShader(listing);
  // Interpreted first, so that only programs known to end reach the device.
  std::map<uint32_t, tools::conformance::Run> expected;
  for (uint32_t vertex = 0; vertex < count; ++vertex) {
    const Interpretation result = Interpret(shader, state_, vertex);
    if (!result.is_portable && !compares_denormals_) continue;
    for (int number = 0; number < std::bit_width(kCompared); ++number) {
      std::ranges::copy(result.exports[number], expected[vertex].exports[number].begin());
    }
  }
  if (expected.empty()) return testing::AssertionFailure() << "no portable result in\n" << listing;

  auto actual = RunOnDevice(shader, count);
  if (compares_denormals_) std::ranges::for_each(actual, FlushDenormals);
  for (const auto& [vertex, run] : expected) {
    if (const auto mismatch = FindMismatch(run, actual[vertex], tolerance)) {
      return testing::AssertionFailure() << "vertex " << vertex << ": " << *mismatch << " in\n" << listing;
    }
  }
  return testing::AssertionSuccess();
}

Vec4 ExecutionTest::FirstOutput(const std::string& listing) {
  return RunOnDevice(MakeShader(listing), 1)[0][0];
}

}  // namespace spvs::test
