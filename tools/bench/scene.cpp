#include "bench/scene.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <string_view>

#include "gpu/timer.h"
#include "gpu/xenos_pipeline.h"
#include "io/assembly.h"
#include "io/failure.h"
#include "probe/random.h"

namespace spvs::tools::bench {
namespace {

// One triangle covers the target, across which `x` and `y` run from 0 to 1.
constexpr std::string_view kVertexShader = R"(
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint Vertex %main "main" %index %position {interface}
  OpDecorate %index BuiltIn VertexIndex
  OpDecorate %position BuiltIn Position
  {decorations}
  %void = OpTypeVoid
  %function = OpTypeFunction %void
  %int = OpTypeInt 32 1
  %float = OpTypeFloat 32
  %vec4 = OpTypeVector %float 4
  %input = OpTypePointer Input %int
  %output = OpTypePointer Output %vec4
  %int_1 = OpConstant %int 1
  %int_2 = OpConstant %int 2
  %half = OpConstant %float 0.5
  %index = OpVariable %input Input
  %position = OpVariable %output Output
  {globals}
  %main = OpFunction %void None %function
  %entry = OpLabel
  %vertex = OpLoad %int %index
  %doubled = OpShiftLeftLogical %int %vertex %int_1
  %column = OpBitwiseAnd %int %doubled %int_2
  %row = OpBitwiseAnd %int %vertex %int_2
  %x = OpConvertSToF %float %column
  %y = OpConvertSToF %float %row
  %clip_x = OpFSub %float %x %half
  %clip_y = OpFSub %float %y %half
  %depth = OpFMul %float %half %half
  %clip = OpCompositeConstruct %vec4 %clip_x %clip_y %depth %half
  OpStore %position %clip
  {stores}
  OpReturn
  OpFunctionEnd
)";

constexpr std::string_view kLane = R"(
  %across{0} = OpFMul %float %x %dx{0}
  %down{0} = OpFMul %float %y %dy{0}
  %both{0} = OpFAdd %float %across{0} %down{0}
  %lane{0} = OpFAdd %float %both{0} %start{0}
)";

// A texture is as large as the target, and lanes x and y cross a little more than all of it, so a fetch
// blends two levels.
Words BuildVertexShader(size_t interpolators) {
  constexpr std::array kAcross = {1.2, 0.1, 0.5, -0.2}, kDown = {0.1, 1.2, -0.3, 0.4};
  constexpr std::array kStart = {0.02, 0.03, 0.4, 0.5};
  std::string interface, decorations, globals, stores;
  for (size_t i = 0; i < interpolators; ++i) {
    interface += fmt::format(" %out{}", i);
    decorations += fmt::format("OpDecorate %out{0} Location {0}\n", i);
    globals += fmt::format("%out{} = OpVariable %output Output\n", i);
    std::string lanes;
    for (size_t lane = 0; lane < 4; ++lane) {
      const size_t id = 4 * i + lane;
      globals += fmt::format(
          "%dx{0} = OpConstant %float {1}\n%dy{0} = OpConstant %float {2}\n%start{0} = OpConstant %float "
          "{3}\n",
          id, kAcross[lane], kDown[lane], kStart[lane] + 0.017 * static_cast<double>(i));
      stores += fmt::format(kLane, id);
      lanes += fmt::format(" %lane{}", id);
    }
    stores += fmt::format("%value{0} = OpCompositeConstruct %vec4{1}\nOpStore %out{0} %value{0}\n", i, lanes);
  }
  using fmt::arg;
  return Assemble(fmt::format(kVertexShader, arg("interface", interface), arg("decorations", decorations),
                              arg("globals", globals), arg("stores", stores)));
}

// Smooth waves that tile. Every level shows the same ones, since devices may differ a little in the level
// that they choose.
std::vector<gpu::Vec4> Waves(const gpu::ImageShape& shape, uint32_t seed) {
  const auto angle = [](uint32_t texel, uint32_t size) {
    return 2 * std::numbers::pi_v<float> * (static_cast<float>(texel) + 0.5F) / static_cast<float>(size);
  };
  const auto wave = [](float at) { return 0.5F + 0.45F * std::sin(at); };
  std::vector<gpu::Vec4> texels;
  for (uint32_t level = 0; level < shape.levels; ++level) {
    const VkExtent3D extent = shape.Extent(level);
    const uint32_t slices = extent.depth * shape.layers;
    for (uint32_t i = 0; i < extent.width * extent.height * slices; ++i) {
      const float u = angle(i % extent.width, extent.width) + static_cast<float>(seed);
      const float v = angle(i / extent.width % extent.height, extent.height) +
                      angle(i / extent.width / extent.height, slices);
      texels.push_back({wave(2 * u + v), wave(u - 2 * v), wave(3 * v), wave(u + v)});
    }
  }
  return texels;
}

}  // namespace

std::optional<std::string> Disagreement(const Picture& a, const Picture& b) {
  // A pixel on the edge of a comparison can fall to either side, so a few may differ by any amount.
  constexpr float kTolerance = 3.5F / 255;
  constexpr size_t kOneIn = 100;
  size_t different = 0;
  for (size_t i = 0; i < a.size(); ++i)
    different +=
        !std::ranges::equal(a[i], b.at(i), [](float x, float y) { return std::abs(x - y) < kTolerance; });
  if (different * kOneIn <= a.size()) return std::nullopt;
  return fmt::format("{} of {} pixels differ", different, a.size());
}

gpu::RenderTarget Scene::CreateTarget(const gpu::Device& device, uint32_t side) {
  return {device, {.width = side, .height = side, .channels = gpu::Channels::kBytes}};
}

Scene::Scene(const gpu::RenderTarget& target, const PixelShader& shader)
    : target_(target),
      shader_(shader),
      state_(StateWithTextures(shader.input.shader, target.shape().width)),
      vertex_shader_(BuildVertexShader(shader.reflection.interpolators.size())) {
  for (auto& [index, texture] : state_.textures) texture.texels = Waves(texture.shape, index);
  probe::Random random{1};
  for (gpu::Vec4& constant : state_.pixel_floats) {
    for (float& lane : constant) lane = static_cast<float>(random.Between(100, 900)) / 1000;
  }
  for (const xenos::FloatLiteral& literal : shader.input.float_literals)
    state_.pixel_floats.at(literal.index) = std::bit_cast<gpu::Vec4>(literal.bits);
  for (uint32_t& word : state_.bools) word = random.Next();
  for (uint32_t index = 0; index < state_.loops.size(); ++index) state_.SetLoop(index, kLoopTrips);
}

Words Scene::Translate(Variant variant) const {
  const xenos::Features device = gpu::XenosFeatures(target_.device());
  xenos::Key key = KeyFor(variant, shader_.input.shader, FlushesDenormals(shader_.other));
  key.features.demote = device.demote;
  key.features.signed_zero_inf_nan_preserve = device.signed_zero_inf_nan_preserve;
  xenos::Translator translator(HostFor(variant));
  return gpu::TranslateValidated(translator, shader_.input.shader, key).words;
}

// A host that reads this state at run time gets what the default key says.
gpu::GuestState Scene::StateFor(const xenos::Host& host) const {
  gpu::GuestState state = state_;
  const xenos::DrawLayout& draw = host.draw;
  if (draw.alpha_test) state.SetDrawField(draw.alpha_test, static_cast<uint32_t>(xenos::Compare::kAlways), 3);
  if (draw.is_polygon) state.SetDrawField(draw.is_polygon, 1, 1);
  for (uint32_t target = 0; draw.color_factors && target < 4; ++target)
    state.SetDrawField(draw.color_factors, std::bit_cast<uint32_t>(1.0F), 32, target);
  return state;
}

Scene::Form::Form(const Scene& scene, const xenos::Host& host, const Words& module)
    : target_(scene.target_),
      bindings_(target_.device(), host, {Unwrap(xenos::Translator(host).Reflect(scene.shader_.input.shader))},
                scene.StateFor(host)),
      pipeline_(CreateGraphicsPipeline(target_.device(), {.vertex = scene.vertex_shader_, .fragment = module},
                                       bindings_.layout(), target_)) {}

double Scene::Form::Draw(uint32_t layers) const {
  const gpu::DeviceTimer timer(target_.device());
  const double start = gpu::ProcessCpuMs();
  const auto draw = [&](VkCommandBuffer commands) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_.get());
    bindings_.Bind(commands);
    vkCmdDraw(commands, 3, layers, 0, 0);
  };
  target_.Render({1, 0, 1, 0}, draw, &timer);
  return target_.device().info().is_lavapipe ? gpu::ProcessCpuMs() - start : timer.ElapsedMs();
}

}  // namespace spvs::tools::bench
