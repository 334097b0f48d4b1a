// Embeds the translator as an emulator would, and draws a Julia set on a tilted card into a PNG file.
//
// The "game" supplies microcode, constants, a big-endian vertex buffer and a texture. The "emulator" reflects
// the shaders, builds each one's key from the draw's state, translates what its cache lacks, and draws.
// gpu/xenos_bindings.cpp is the Vulkan side of the default host interface.

#include <stb_image_write.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <unordered_map>

#include "assembler/assembler.h"
#include "gpu/xenos_pipeline.h"
#include "io/failure.h"
#include "io/files.h"
#include "spv_structurize/xenos.h"

namespace {

namespace gpu = spvs::tools::gpu;
namespace xenos = spvs::xenos;
using spvs::tools::Unwrap;

constexpr uint32_t kWidth = 800;
constexpr uint32_t kHeight = 500;

// ---- The game ----

constexpr const char* kVertexShader = R"(
    vfetch_full r1.xy01, r0.x, vf0, DataFormat=FMT_32_32_FLOAT, Stride=2
    alloc position
    dp4 oPos.x, r1, c0
    dp4 oPos.y, r1, c1
    dp4 oPos.z, r1, c2
    dp4 oPos.w, r1, c3
    alloc interpolators
    exece
    mul o0, r1, c4)";

// r0.xy is z, r1.x the steps taken and r1.y the square of z's length.
constexpr const char* kPixelShader = R"(
    loop i16, Shade
      label Iterate
      call Step
      (p0) endloop i16, Iterate     // Leaves early once z has escaped.
    label Shade
    cjmp !b128, Lookup              // Smooth shading: subtract log2(log2(r1.y)) from the count.
      (p0) log r1.y, r1.y
      (p0) log r1.y, r1.y
      (p0) subs r1.x, r1.xy
    label Lookup
    mulsc_sat r1.x, c1.z, r1.x
    sqrt r1.x, r1.x
    tfetch1D r2, r1.x, tf0
    alloc colors
    exece
    mov oC0, r2

    label Step                      // z = z * z + c0.xy
    mul r2.xyz, r0.xyx, r0.xyy
    subs r2.x, r2.xy
    adds r2.y, r2.zz
    add r0.xy, r2, c0
    dp2add r1.y, r0, r0, c0.z
    addsc r1.x, c1.x, r1.x
    subsc r2.x, c1.y, r1.y
    setp_gt r0._, -r2.x
    ret)";

gpu::GuestState SetUpScene() {
  gpu::GuestState state;
  state.vertex_floats = {{{0.82F, 0.04F, 0, 0.1F},
                          {-0.06F, 0.72F, 0, 0},
                          {0, 0, 0, 0.5F},
                          {0.14F, 0, 0, 0.96F},
                          {1.7F, 1.05F, 0, 0}}};
  state.pixel_floats = {{{-0.8F, 0.156F, 0, 0}, {1, 256, 1.0F / 255, 0}}};
  state.SetLoop(16, 255);
  state.SetBool(128);

  // Guest memory has the console's byte order, and the fetch constant says so.
  const std::array<float, 12> corners = {-1, -1, 1, -1, -1, 1, 1, -1, 1, 1, -1, 1};
  const auto words = std::bit_cast<std::array<uint32_t, 12>>(corners);
  std::vector<uint32_t> memory(words.size());
  std::memcpy(memory.data(), spvs::tools::BigEndianBytes({words.begin(), words.end()}).data(), sizeof words);
  state.SetVertexBuffer(95, memory, gpu::WordOrder::kReverse);

  state.SetTexture(0, {.shape = {.width = 6},
                       .is_1d = true,
                       .texels = {{0, 0.02F, 0.2F, 1},
                                  {0.1F, 0.45F, 0.8F, 1},
                                  {0.95F, 1, 1, 1},
                                  {1, 0.65F, 0, 1},
                                  {0.6F, 0.1F, 0.1F, 1},
                                  {0, 0, 0, 1}},
                       .filter = xenos::Filter::kLinear});
  return state;
}

// ---- The emulator ----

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

std::vector<gpu::Vec4> Render(const gpu::Device& device, const gpu::GuestState& state) {
  const xenos::Host host;
  xenos::Translator translator(host);
  CachedShader vertex(translator, {xenos::Stage::kVertex, spvs::tools::AssembleMicrocode(kVertexShader)});
  CachedShader pixel(translator, {xenos::Stage::kPixel, spvs::tools::AssembleMicrocode(kPixelShader)});

  // The bools go into the key, so their branches fold away. The loop constant stays in its buffer.
  xenos::Key vertex_key{.bools = state.bools, .signed_textures = 0, .features = XenosFeatures(device)};
  vertex_key.known_bools.fill(~0U);
  xenos::Key pixel_key = vertex_key;
  xenos::LinkInterpolators(vertex.reflection(), pixel.reflection(), vertex_key, pixel_key);

  const gpu::RenderTarget target(device, {kWidth, kHeight});
  gpu::XenosPipeline pipeline(target, host, vertex.Variant(vertex_key), pixel.Variant(pixel_key), state);
  pipeline.Draw(state, {.vertex_count = 6}, {0.12F, 0.12F, 0.14F, 1});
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
    WritePng(argv[1], Render(gpu::Device(), SetUpScene()));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "xenos-render-example: %s\n", error.what());
    return 1;
  }
}
