// Draws a pixel shader over a whole target of 8-bit colours, with varying interpolators and real textures.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/pixel_shaders.h"
#include "bench/variants.h"
#include "gpu/graphics.h"
#include "gpu/xenos_bindings.h"

namespace spvs::tools::bench {

using Picture = std::vector<gpu::Vec4>;

// Says how two pictures differ, unless rounding and the device's freedom in filtering explain it.
std::optional<std::string> Disagreement(const Picture& a, const Picture& b);

// The constants, textures and interpolators of one shader's draws. They are the same on every run.
class Scene {
 public:
  // Every loop constant has this many trips.
  static constexpr uint8_t kLoopTrips = 4;

  // One form of the shader, ready to draw.
  class Form {
   public:
    // `module` has the descriptors that `host` gives the scene's shader.
    Form(const Scene& scene, const xenos::Host& host, const Words& module);

    // Covers the target `layers` times. Returns the milliseconds on the device's clock, or on lavapipe the
    // CPU time of the process. Lavapipe compiles a shader in its first draw.
    double Draw(uint32_t layers = 1) const;

   private:
    const gpu::RenderTarget& target_;
    gpu::XenosBindings bindings_;
    gpu::Owned<VkPipeline> pipeline_;
  };

  // The target comes from CreateTarget. It and the shader must outlive the scene.
  Scene(const gpu::RenderTarget& target, const PixelShader& shader);

  static gpu::RenderTarget CreateTarget(const gpu::Device& device, uint32_t side);

  // It relies on the device to flush denormals only if the shader's other form does.
  Words Translate(Variant variant) const;

 private:
  gpu::GuestState StateFor(const xenos::Host& host) const;

  const gpu::RenderTarget& target_;
  const PixelShader& shader_;
  gpu::GuestState state_;
  Words vertex_shader_;
};

}  // namespace spvs::tools::bench
