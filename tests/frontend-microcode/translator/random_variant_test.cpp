// Random programs under random keys and hosts, where features meet that no other test puts together.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <random>
#include <span>

#include "frontend-microcode/execution/random_program.h"
#include "frontend-microcode/translator/translation.h"
#include "frontend-microcode/translator/variants.h"
#include "io/files.h"
#include "io/spirv_tools.h"
#include "spv_structurize/check.h"
#include "spv_structurize/xenos_tessellation.h"

namespace spvs::test {
namespace {

using namespace xenos;

constexpr std::array kForBothStages{
    "mad r0, r1, c3, r2.wzyx; + subs r3.x, r2.xy",
    "dp4 r1.x, r0, c[4+a0]; + maxas r2._, r1.xy",
    "mul r2, r[1+aL], c[2+aL]",
    "add r[2+aL].xz, r3, c1",
    "setp_gt r0._, r1.x",
    "kill_gt r0._, r1, c2",
    "tfetch1D r1, r0.x, tf1",
    "tfetch1D r2, r1.xyy, tf1, UnnormalizedTextureCoords=true",
    "tfetch2D r0, r1.xy, tf0, OffsetX=0.5",
    "tfetch2D r1.x_1z, r0.zw, tf31, UnnormalizedTextureCoords=true, MagFilter=point, MinFilter=point",
    "setTexLOD r0.x; tfetch2D r2, r0.xy, tf2, UseComputedLOD=false, UseRegisterLOD=true",
    "setGradientH r0.xyz; setGradientV r1.xyz; tfetch3D r1, r2.xyz, tf3, UseRegisterGradients=true",
    "tfetch3D r0, r1.xyz, tf0, VolMagFilter=linear",
    "tfetchCube r2, r1.xyz, tf4, OffsetZ=1.0",
    "getBCF2D r1, r0.xy, tf0",
    "getWeights3D r2, r1.xyz, tf5",
    "vfetch_full r1, r0.x, vf0, DataFormat=FMT_32_32_32_FLOAT, Stride=4; "
    "vfetch_mini r2, DataFormat=FMT_8_8_8_8, Offset=3",
    "vfetch_full r3, r1.y, vf3, DataFormat=FMT_2_10_10_10, Stride=1",
    "alloc export = 1; mad eA, r0.x, c0, c1; mov eM0, r1; mov eM3.xy, r2"};
constexpr std::array kForVertices{"mov oPos, r1", "mov oPos, r0", "mov oPts.x, r2", "mov oPts.z, r1",
                                  "mov oPts, r0", "mov o0, r2",   "mov o1.xy, r1",  "mov o15, r0"};
constexpr std::array kForPixels{"mov oC0, r0",
                                "mov oC0, r1",
                                "mov oC0.xyz, r2",
                                "mov oC1, r2",
                                "mov oC3, r1",
                                "mov oDepth.x, r1",
                                "getCompTexLOD2D r1, r0.xy, tf6",
                                "getGradients r0, r1.xy, tf0"};

class ProgramWriter {
 public:
  ProgramWriter(Stage stage, std::mt19937& random) : stage_(stage), random_(random) {}

  std::string Statements(uint32_t depth_left) {
    std::string text;
    for (uint32_t count = 1 + random_() % (2 + 2 * depth_left); count > 0; --count) {
      const uint32_t kind = random_() % 16;
      if (kind < 4 && depth_left > 0) {
        text += Nested(kind, depth_left - 1);
      } else {
        text += kind < 11 ? Pick(kForBothStages) : OfStage();
      }
    }
    return text;
  }

  std::string Program() {
    std::string text = Statements(2);
    text += "exece;" + OfStage();
    return text + subroutines_;
  }

 private:
  std::string Pick(std::span<const char* const> choices) {
    return std::string(choices[random_() % choices.size()]) + ";";
  }
  std::string OfStage() { return stage_ == Stage::kPixel ? Pick(kForPixels) : Pick(kForVertices); }

  std::string Nested(uint32_t kind, uint32_t depth_left) {
    const std::string label = "L" + std::to_string(labels_++);
    const std::string body = Statements(depth_left);
    const std::string end = "label " + label + ";";
    if (kind == 0) return "setp_gt r0._, r1.x; (p0) jmp " + label + ";" + body + end;
    if (kind == 1) return (random_() % 2 == 0 ? "cjmp b1, " : "cjmp !b200, ") + label + ";" + body + end;
    if (kind == 2)
      return "loop i0, " + label + "; label In" + label + ";" + body + "endloop i0, In" + label + ";" + end;
    subroutines_ += end + body + "ret;";
    return "(p0) call " + label + ";";
  }

  Stage stage_;
  std::mt19937& random_;
  std::string subroutines_;
  uint32_t labels_ = 0;
};

// Most programs are short ones of what keys and hosts bear on. A few are long, with all forms of control
// flow.
std::string ChooseListing(Stage stage, uint32_t seed, std::mt19937& random) {
  if (stage == Stage::kVertex && random() % 16 == 0) return MakeRandomProgram(seed).listing;
  return ProgramWriter(stage, random).Program();
}

// SPVS_XENOS_MODULES names a folder in which to leave the modules, for another validator.
void ExpectValid(const std::vector<uint32_t>& words, const std::string& name) {
  if (const char* folder = std::getenv("SPVS_XENOS_MODULES"))
    tools::WriteFile(std::filesystem::path(folder) / (name + ".spv"), words);
  if (IsKnownToValidator(words)) {
    EXPECT_EQ(tools::Validate(words), std::nullopt);
  }
  EXPECT_TRUE(Check(words));
}

// Drops and replaces exports as the key's first word for hooks says, and makes every input and fetch live.
void AddHooks(Host& host) {
  host.prologue.run = [](void*, Emitter&, bool, HookValues& registers) { registers[1] = registers[0]; };
  host.epilogue.run = [](void*, Emitter& emitter, bool is_pixel, HookValues& exports) {
    const uint32_t any = std::ranges::max(exports);
    uint32_t choices = emitter.key().user[0];
    for (const uint32_t number : is_pixel ? std::array{0U, 1U, 61U} : std::array{0U, 62U, 63U}) {
      if (choices % 4 < 2) exports[number] = choices % 4 * any;
      choices /= 4;
    }
  };
  host.before_texture.run = [](void*, Emitter&, bool, Fetch&) {};
  host.after_texture = host.after_attribute = host.before_texture;
}

// Returns whether the shader was translated.
bool TryVariant(uint32_t seed) {
  std::mt19937 random(seed);
  std::array<uint8_t, kVariantBytes> bytes{};
  std::ranges::generate(bytes, [&] { return static_cast<uint8_t>(random()); });
  auto [shader, key, host] = ChooseVariant(bytes);
  shader.stage = seed % 2 == 0 ? Stage::kVertex : Stage::kPixel;
  const std::string listing = ChooseListing(shader.stage, seed, random);
  SCOPED_TRACE("seed " + std::to_string(seed) + ": " + listing);
  shader.microcode = Vertex(listing).microcode;

  if (const Result<TessellationStages> stages = MakeTessellationStages(key, host)) {
    ExpectValid(stages->vertex, std::to_string(seed) + "_vertex");
    ExpectValid(stages->control, std::to_string(seed) + "_control");
  }
  const bool has_hooks = random() % 4 == 0;
  if (has_hooks) AddHooks(host);
  Translator translator(host);
  std::vector<uint32_t> words;
  const Result<Statistics> statistics = translator.Translate(shader, key, words);
  if (!statistics) {
    EXPECT_NE(statistics.error().code, ErrorCode::kCheckFailed) << statistics.error().message;
    return false;
  }
  ExpectValid(words, std::to_string(seed));

  // The translator does without the structurizer where it can, and that must not show.
  std::vector<uint32_t> structurized;
  const Result<Statistics> wanted =
      Structurizer().Run(*TranslateUnstructured(shader, key, host), structurized);
  EXPECT_TRUE(structurized == words);
  using Counts = std::array<uint32_t, sizeof(Statistics) / sizeof(uint32_t)>;
  EXPECT_EQ(std::bit_cast<Counts>(*statistics), std::bit_cast<Counts>(*wanted));

  const Result<Reflection> reflection = translator.Reflect(shader);
  EXPECT_TRUE(reflection) << reflection.error().message;
  if (!reflection || has_hooks) return true;  // Normalize knows nothing of what hooks use.
  const Key normal = Normalize(key, *reflection);
  EXPECT_TRUE(Normalize(normal, *reflection) == normal);
  std::vector<uint32_t> again;
  const Result<Statistics> result = translator.Translate(shader, normal, again);
  EXPECT_TRUE(result) << result.error().message;
  EXPECT_TRUE(again == words) << "the normalized key gives another module";
  return true;
}

class RandomVariants : public testing::TestWithParam<uint32_t> {};

TEST_P(RandomVariants, AreRefusedOrValidAndTheSameUnderTheNormalizedKey) {
  constexpr uint32_t kBatchSize = 200;
  EXPECT_GT(std::ranges::count_if(RandomSeeds(GetParam(), kBatchSize), TryVariant), kBatchSize / 3);
}

INSTANTIATE_TEST_SUITE_P(Batches, RandomVariants, testing::Range(0U, 4U));

}  // namespace
}  // namespace spvs::test
