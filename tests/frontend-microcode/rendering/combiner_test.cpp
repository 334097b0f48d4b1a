// The colour combiners of mupen64-360 are the real shaders with the most branches on bool constants.
#include <fmt/core.h>

#include <bit>
#include <random>
#include <set>
#include <utility>

#include "assembler/assembler.h"
#include "frontend-microcode/rendering/fixture.h"
#include "io/failure.h"
#include "io/files.h"
#include "spv_structurize/xenos_files.h"
#include "support/outside.h"

namespace spvs::test {
namespace {

using tools::Unwrap;

class CombinerTest : public RenderingTest {
 protected:
  Vec4 RandomColor() {
    Vec4 color;
    for (float& lane : color) lane = static_cast<float>(1 + random_() % 255) / 256;
    return color;
  }

  // Gives every interpolator a gradient of its own, and every constant and texel a colour.
  void SetInputs(const xenos::Reflection& pixel) {
    vertex_listing_ =
        "exece; vfetch_full r1, r0.x, vf0, DataFormat=FMT_32_32_32_32_FLOAT, Stride=8; mov oPos, r1\n";
    for (uint32_t i = 0; i < 16; ++i) {
      vertex_listing_ += fmt::format("mad o{0}, r1.xyyx, c{0}, c{0}.wzyx\n", i);
      state_.vertex_floats[i] = RandomColor();
    }
    for (Vec4& constant : state_.pixel_floats) constant = RandomColor();
    for (const uint32_t index : pixel.texture_fetch_constants) {
      GuestTexture texture{.shape = {.width = 4, .height = 4}, .texels = std::vector<Vec4>(16)};
      for (Vec4& texel : texture.texels) texel = RandomColor();
      state_.SetTexture(index, texture);
    }
  }

  // Chooses a combiner mode. ps_combiner_slow has no bools: it interprets small integers in float constants,
  // which are added to `folded` as literals.
  void ChooseMode(const xenos::StoredShader& stored, uint32_t odds, xenos::Shader& folded) {
    state_.bools = {};
    for (const auto& [name, set, first, count] : stored.constants) {
      for (uint32_t index = first; index < first + count; ++index) {
        if (set == xenos::RegisterSet::kBool && random_() % odds == 0) state_.SetBool(index);
        if (set != xenos::RegisterSet::kFloat || !(name.ends_with("ops") || name.ends_with("num"))) continue;
        Vec4& constant = state_.pixel_floats[index];
        for (float& lane : constant) lane = static_cast<float>(random_() % (count == 1 ? 4 : 15));
        folded.float_literals.push_back({index, std::bit_cast<std::array<uint32_t, 4>>(constant)});
      }
    }
  }

  // Moves the container's literals into the buffers, so that nothing is known.
  xenos::Shader WithoutLiterals(xenos::Shader shader) {
    for (const auto& [index, bits] : std::exchange(shader.float_literals, {}))
      state_.pixel_floats[index] = std::bit_cast<Vec4>(bits);
    for (const auto& [index, value] : std::exchange(shader.loop_literals, {})) state_.loops[index] = value;
    return shader;
  }

  // Returns how many different pictures the trials gave.
  size_t ExpectFoldingChangesNothing(const xenos::StoredShader& stored, uint32_t trials) {
    xenos::Translator translator;
    const xenos::Reflection reflection = Unwrap(translator.Reflect(stored.shader));
    SetInputs(reflection);
    const xenos::Shader vertex{xenos::Stage::kVertex, tools::AssembleMicrocode(vertex_listing_)};
    xenos::LinkInterpolators(Unwrap(translator.Reflect(vertex)), reflection, vertex_key_, pixel_key_);

    std::vector<xenos::Shader> folded(trials, stored.shader);
    std::vector<xenos::Key> keys;
    std::vector<std::vector<Vec4>> pictures;
    Draw(vertex, WithoutLiterals(stored.shader));
    for (uint32_t trial = 0; trial < trials; ++trial) {
      ChooseMode(stored, 2 + trial % 3, folded[trial]);
      DrawAgain();
      keys.push_back(state_.WithKnownConstants(pixel_key_));
      pictures.push_back(target_->ReadColor());
    }
    const xenos::Key dynamic_key = pixel_key_;
    for (uint32_t trial = 0; trial < trials; ++trial) {
      pixel_key_ = keys[trial];
      Draw(vertex, folded[trial]);
      EXPECT_EQ(target_->ReadColor(), pictures[trial]) << "trial " << trial;
    }
    pixel_key_ = dynamic_key;
    return std::set(pictures.begin(), pictures.end()).size();
  }

  std::mt19937 random_{1};
};

TEST_F(CombinerTest, FoldedAndDynamicConstantsGiveTheSamePixels) {
  const auto folder = RealPath("xenos");
  if (!folder) GTEST_SKIP() << kNoRealShaders;
  size_t combiners = 0;
  for (const auto& path : std::set<std::filesystem::path>(std::filesystem::directory_iterator(*folder), {})) {
    const std::string name = path.filename().string();
    if (name.find("ps_combiner") == name.npos) continue;
    SCOPED_TRACE(name);
    ++combiners;
    const std::vector<uint8_t> file = tools::ReadFile(path);
    const xenos::StoredShader pixel = Unwrap(xenos::ReadShaderFile(file)).shaders.at(0);
    EXPECT_GT(ExpectFoldingChangesNothing(pixel, name.find("slow") == name.npos ? 3 : 10), 1U);
  }
  EXPECT_EQ(combiners, 16U);
}

}  // namespace
}  // namespace spvs::test
