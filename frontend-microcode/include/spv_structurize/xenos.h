// Xbox 360 (Xenos) shader microcode in, structured SPIR-V for Vulkan out.
//
// A translation depends on three things: the Shader, the Host, which an embedder fixes once, and the Key,
// which can change from draw to draw. docs/xenos.md is the manual.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "spv_structurize/base.h"
#include "spv_structurize/structurize.h"
#include "spv_structurize/xenos_host.h"

namespace spvs::xenos {

enum class Stage : uint8_t { kVertex, kPixel };

// Constants are numbered as instructions number them: floats 0 to 255 within the stage, bools 0 to 255 and
// loops 0 to 31 across both stages. Of two literals with one index, the later wins.
struct FloatLiteral {
  uint32_t index = 0;
  std::array<uint32_t, 4> bits{};
};
struct BoolLiteral {
  uint32_t index = 0;
  bool value = false;
};
struct LoopLiteral {
  uint32_t index = 0;
  uint32_t value = 0;  // Trip count in bits 0-7, first aL in 8-15, signed step in 16-23.
};

struct Interpolator {
  uint8_t index = 0;  // The vertex shader's export, or the pixel shader's register.
  Semantic semantic;
  bool centroid = false;
};

struct VertexElement {
  uint32_t slot = 0;  // Of the vertex fetch.
  Semantic semantic;
};

enum class RegisterSet : uint8_t { kBool, kLoop, kFloat, kSampler };

// A variable of the shader's source code.
struct NamedConstant {
  std::string name;  // From a file it is printable ASCII; any other byte becomes '?'.
  RegisterSet set = RegisterSet::kFloat;
  uint32_t first = 0;  // As instructions number it: a pixel shader's first bool is 128.
  uint32_t count = 0;
};

// Bare microcode needs only the first two members; a container supplies the rest.
struct Shader {
  Stage stage = Stage::kVertex;
  std::vector<uint32_t> microcode;  // In the host's byte order.
  std::vector<FloatLiteral> float_literals;
  std::vector<BoolLiteral> bool_literals;
  std::vector<LoopLiteral> loop_literals;
  // Without a table, interpolator n is at location n.
  std::optional<std::vector<Interpolator>> interpolators;
  std::vector<VertexElement> vertex_elements;
  uint8_t register_count = 0;  // How many registers aL can reach; 0 if unknown.
  std::optional<uint8_t> parameter_register;
  bool is_tessellated = false;           // It takes a patch's inputs, so it is refused without a domain.
  Domain domain = Domain::kNone;         // For a key that has none.
  std::vector<NamedConstant> variables;  // Only Host::names uses them.
};

// An entry of a vertex declaration: where the data of one semantic lies in guest memory.
struct DeclaredElement {
  Semantic semantic;
  uint32_t fetch_constant = 95;  // 0 to 95. Direct3D's stream n is constant 95 - n.
  uint32_t format = 0;           // Numbered as in a vertex fetch.
  uint32_t stride = 0;           // In words, up to 255.
  uint32_t offset = 0;           // In words.
  bool is_signed = false;
  bool is_integer = false;
  // For each lane, a component, or 4 for zero or 5 for one. The format's missing ones are 0, but w is 1.
  std::array<uint8_t, 4> swizzle{0, 1, 2, 3};
};

// Fills in a container's blank vertex fetches, as the console's Direct3D does, so that they can read guest
// memory. On failure the shader is as it was.
SPVS_API Status ApplyVertexDeclaration(View<DeclaredElement> declaration, Shader& shader);

// ---- Reflection ----

// Where a vertex fetch gets its data. An evaluation shader and an expanded point or rectangle have no
// attributes, so under those keys kAttribute means kTable.
enum class FetchSource : uint8_t {
  kGuestMemory,
  kAttribute,
  kTable,  // In Host::vertex_tables, since the index is not that of the device's vertex.
};

struct VertexFetchInfo {
  uint32_t slot = 0;
  uint32_t fetch_constant = 0;  // 0 to 95. A mini fetch shows that of the full fetch listed before it.
  uint32_t format = 0;          // 0 is a blank fetch, which cannot read guest memory.
  uint32_t stride = 0;          // In words.
  int32_t offset = 0;           // In words.
  bool is_signed = false;
  bool is_integer = false;
  uint32_t location = 0;  // Of its attribute or table. Fetches of the same data share one.
  std::optional<Semantic> semantic;
  FetchSource source = FetchSource::kGuestMemory;
  AttributeType type = AttributeType::kFloats;  // Of its attribute or table.
};

enum class ImageView : uint8_t { k2D, k2DArray, k3D, kCube };  // A 1D texture is a 2D image of one row.

// A sampled image. Each comes as a pair, unsigned then signed; a 3D fetch needs a k3D and a k2DArray pair.
// Without Host::has_texture_constants there are no signed images, and a 3D fetch needs only k3D.
struct TextureInfo {
  uint8_t fetch_constant = 0;
  ImageView view = ImageView::k2D;
  bool is_signed = false;
};

enum class Filter : uint8_t { kPoint, kLinear, kBaseLevel, kFromConstant };
inline constexpr uint8_t kAnisotropyFromConstant = 7;

// The sampler of a fetch constant, with what the instruction overrides.
struct SamplerInfo {
  uint8_t fetch_constant = 0;
  Filter mag_filter = Filter::kFromConstant;
  Filter min_filter = Filter::kFromConstant;
  Filter mip_filter = Filter::kFromConstant;
  uint8_t anisotropy = kAnisotropyFromConstant;  // 0 is off, and 1 to 5 allow 1, 2, 4, 8 and 16 to one.
};

struct InterpolatorInfo {
  uint32_t index = 0;
  uint32_t location = 0;  // Unless the key gives another.
  std::optional<Semantic> semantic;
};

// What a shader may use under any key. Lists of constants are ascending and leave out literals.
struct Reflection {
  Stage stage = Stage::kVertex;
  uint32_t instructions = 0;  // ALU and fetch instructions.
  std::vector<uint32_t> float_constants;
  bool indexes_float_constants = false;  // If so, it may read any of them.
  std::vector<uint32_t> bool_constants;
  std::vector<uint32_t> loop_constants;
  std::vector<uint32_t> texture_fetch_constants;
  bool indexes_registers = false;
  std::vector<VertexFetchInfo> vertex_fetches;
  // Descriptor n of the stage is textures[n], and the samplers follow the last texture.
  std::vector<TextureInfo> textures;
  std::vector<SamplerInfo> samplers;
  std::vector<InterpolatorInfo> interpolators;  // Written by a vertex shader, or read by a pixel shader.
  bool reads_parameters = false;                // From the shader's own parameter register.
  // The shader says so, or it may read r0.y and r0.z before it writes them.
  bool may_be_tessellated = false;
  Domain domain = Domain::kNone;  // The shader's own.
  bool writes_position = false;
  bool writes_point_size = false;
  bool kills_vertices = false;
  uint32_t color_mask = 0;  // Bit n: oCn is written.
  bool writes_depth = false;
  bool kills = false;
  bool exports_memory = false;
  std::vector<uint32_t> export_stream_constants;  // Each cN of a `mad eA, index, (0, 1, 0, 0), cN`.
  // The literals that are baked in: those that the shader names, and every float if it indexes them.
  std::vector<FloatLiteral> float_literals;
  std::vector<BoolLiteral> bool_literals;
  std::vector<LoopLiteral> loop_literals;
  // For each texture fetch constant, bit n says that a fetch or a hook uses lane n of a sample.
  std::array<uint8_t, 32> texture_lanes{};
  // For each of them, bits 0 to 3 say that a 1D, a 2D, a 3D or a cube instruction names it.
  std::array<uint8_t, 32> texture_dimensions{};
};

// Clears whatever in `key` the shader does not depend on, so that a cache holds no two equal translations.
SPVS_API Key Normalize(const Key& key, const Reflection& shader);

// Sets both keys' interpolator masks and locations, packing from location 0 what the vertex shader writes and
// the pixel shader reads. They are matched by semantic if both have semantics, and otherwise by index.
SPVS_API void LinkInterpolators(const Reflection& vertex, const Reflection& pixel, Key& vertex_key,
                                Key& pixel_key);

// ---- Translation ----

// Calls are expanded in place. A shader that grows past this many instructions and blocks is refused.
inline constexpr uint32_t kMaxExpandedSize = 1U << 17;
inline constexpr uint32_t kMaxVertexFetches = 1024;
inline constexpr uint32_t kMaxSamplers = 256;

// Keeps its memory between shaders. Use one for each thread.
class SPVS_API Translator {
 public:
  explicit Translator(const Host& host = {});
  Translator(Translator&&) noexcept;
  Translator& operator=(Translator&&) noexcept;
  ~Translator();

  Result<Reflection> Reflect(const Shader& shader);

  // Replaces `output` with a module whose entry point is "main". On failure `output` is as it was. The
  // statistics are the structurizer's.
  Result<Statistics> Translate(const Shader& shader, const Key& key, std::vector<uint32_t>& output);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// The translation before the structurizer has seen it: bare jumps, no merge instructions and no phis.
// Structurizing it gives exactly what Translator::Translate gives, so Verify in check.h can compare the two.
SPVS_API Result<std::vector<uint32_t>> TranslateUnstructured(const Shader& shader, const Key& key = {},
                                                             const Host& host = {});

}  // namespace spvs::xenos
