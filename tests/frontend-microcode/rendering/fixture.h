// A fixture that draws with translated shaders on the trusted device.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <optional>
#include <string>

#include "gpu/xenos_pipeline.h"
#include "support/trusted_device.h"

namespace spvs::test {

using tools::gpu::GuestTexture;
using tools::gpu::Vec4;

// Texel (x, y, z) of each level holds (x, y, z, level), so a sample tells where it was taken. Layers and
// faces count as z.
GuestTexture CoordinateTexture(const tools::gpu::ImageShape& shape);

class RenderingTest : public testing::Test {
 protected:
  static constexpr Vec4 kBackground = {-9, -9, -9, -9};

  RenderingTest();
  void SetUp() override;

  // For the default vertex shader: a position and a value for o0, in turn.
  void SetVertices(const std::vector<Vec4>& vertices);

  void Draw(const std::string& pixel_listing);
  void Draw(const xenos::Shader& vertex, const xenos::Shader& pixel);
  void DrawTranslated(const tools::gpu::TranslatedShader& vertex, const tools::gpu::TranslatedShader& pixel);
  // With the last shaders and textures, and the present constants and memory.
  void DrawAgain();

  // `expected` is given the column and row.
  testing::AssertionResult Shows(const std::function<Vec4(float x, float y)>& expected,
                                 float tolerance = 1e-4F, uint32_t color_index = 0) const;
  testing::AssertionResult Shows(const Vec4& everywhere, float tolerance = 1e-4F,
                                 uint32_t color_index = 0) const;

  // By default one triangle covers the target, and r0 of the pixel shader is (x + 0.5, y + 0.5, 0, 1).
  std::string vertex_listing_;
  tools::gpu::DrawCall call_{.vertex_count = 3};
  tools::gpu::TargetShape shape_{.width = 8, .height = 8};
  tools::gpu::GuestState state_;
  xenos::Host host_;
  xenos::Key vertex_key_;
  xenos::Key pixel_key_;
  std::vector<uint32_t> geometry_shader_;
  tools::gpu::Rasterization rasterization_;

  std::optional<tools::gpu::RenderTarget> target_;
  std::vector<uint32_t> memory_after_;

 private:
  std::optional<tools::gpu::XenosPipeline> pipeline_;
};

}  // namespace spvs::test
