// Embeds the translator as an emulator would, and draws the scene of game.h into a PNG file.
//
// The "emulator" reflects the shaders, builds each one's key from the draw's state, translates what its cache
// lacks, and draws. It adds fog and gamma with the hook in fog.frag, which the build compiles.
// gpu/xenos_bindings.cpp is the Vulkan side of the default host interface.

#include <stb_image_write.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <iterator>
#include <unordered_map>

#include "fog.h"
#include "game.h"
#include "gpu/xenos_pipeline.h"
#include "io/failure.h"
#include "io/files.h"
#include "spv_structurize/xenos.h"
#include "spv_structurize/xenos_files.h"
#include "spv_structurize/xenos_tessellation.h"

namespace {

namespace gpu = spvs::tools::gpu;
namespace xenos = spvs::xenos;
using spvs::tools::Unwrap;

constexpr uint32_t kWidth = 800;
constexpr uint32_t kHeight = 500;

// One guest shader, reflected when the game loads it and translated for each key that it is drawn with.
class CachedShader {
 public:
  CachedShader(xenos::Translator& translator, xenos::Shader shader)
      : translator_(translator),
        shader_(std::move(shader)),
        reflection_(Unwrap(translator.Reflect(shader_))) {}

  const xenos::Reflection& reflection() const { return reflection_; }

  const gpu::TranslatedShader& Variant(const xenos::Key& draw_key) {
    const xenos::Key key = xenos::Normalize(draw_key, reflection_);
    if (const auto found = variants_.find(key); found != variants_.end()) return found->second;
    std::vector<uint32_t> words;
    Unwrap(translator_.Translate(shader_, key, words));
    return variants_[key] = {reflection_, std::move(words)};
  }

 private:
  xenos::Translator& translator_;
  xenos::Shader shader_;
  xenos::Reflection reflection_;
  std::unordered_map<xenos::Key, gpu::TranslatedShader, xenos::KeyHash> variants_;
};

std::vector<gpu::Vec4> Render(const gpu::Device& device, game::Draw draw) {
  xenos::Host host;
  host.pixel_hooks.assign(std::begin(kFogHook), std::end(kFogHook));
  xenos::Translator translator(host);
  CachedShader vertex(translator, Unwrap(xenos::Assemble(game::kVertexShader, xenos::Stage::kVertex)));
  CachedShader pixel(translator, Unwrap(xenos::Assemble(game::kPixelShader, xenos::Stage::kPixel)));

  // The bools go into the key, so their branches fold away. The first word for hooks turns the fog on.
  xenos::Key vertex_key{.bools = draw.state.bools, .features = XenosFeatures(device), .user = {1}};
  vertex_key.known_bools.fill(~0U);
  vertex_key.plain_textures = 1;
  xenos::Key pixel_key = vertex_key;
  xenos::LinkInterpolators(vertex.reflection(), pixel.reflection(), vertex_key, pixel_key);

  // The registers say what is tessellated and how, and the library supplies the two stages that do it.
  Unwrap(xenos::ChooseTessellation(draw.registers, vertex_key));
  gpu::FixedStages fixed = gpu::FixedStagesFor(vertex_key, host);
  fixed.rasterization.depth_test = VK_COMPARE_OP_LESS;
  const std::array levels{1.0F, draw.max_tessellation_level + 1};
  for (uint32_t i = 0; i < levels.size(); ++i)
    draw.state.SetDrawField(host.draw.tessellation_range, std::bit_cast<uint32_t>(levels[i]), 32, i);

  const gpu::RenderTarget target(device, {kWidth, kHeight});
  gpu::XenosPipeline pipeline(target, host, vertex.Variant(vertex_key), pixel.Variant(pixel_key), draw.state,
                              fixed);
  pipeline.Draw(draw.state, {.vertex_count = draw.patch_count}, {0.12F, 0.12F, 0.14F, 1});
  return target.ReadColor();
}

void WritePng(const char* path, const std::vector<gpu::Vec4>& pixels) {
  std::vector<uint8_t> bytes;
  for (const gpu::Vec4& pixel : pixels) {
    for (const float lane : pixel)
      bytes.push_back(static_cast<uint8_t>(std::lround(255 * std::clamp(lane, 0.0F, 1.0F))));
  }
  std::string png;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
  };
  if (!stbi_write_png_to_func(append, &png, kWidth, kHeight, 4, bytes.data(), 0)) throw std::bad_alloc();
  spvs::tools::WriteFile(path, png);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2 || std::string_view(argv[1]).starts_with('-')) {
    std::fputs("Usage: xenos-render-example OUT.png\n", stderr);
    return 1;
  }
  try {
    WritePng(argv[1], Render(gpu::Device(), game::DrawTentacle()));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "xenos-render-example: %s\n", error.what());
    return 1;
  }
}
