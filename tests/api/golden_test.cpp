// Pins the output's bytes, since shader caches trust SPVS_OUTPUT_VERSION whichever compiler built the
// library. tests/api/golden/ has a line for each case, so that a diff says what moved.

#include <fmt/format.h>
#include <gtest/gtest.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <fstream>
#include <random>

#include "assembler/assembler.h"
#include "frontend-microcode/execution/random_program.h"
#include "frontend-microcode/translator/variants.h"
#include "io/files.h"
#include "io/load_module.h"
#include "probe/families.h"
#include "probe/probe.h"
#include "spv_structurize/structurize.h"
#include "spv_structurize/version.h"
#include "spv_structurize/xenos.h"
#include "spv_structurize/xenos_tessellation.h"
#include "support/random_shader.h"

namespace spvs::test {
namespace {

namespace probe = tools::probe;

class Golden : public testing::Test {
 protected:
  void Record(const std::string& name, const Words& output) {
    lines_ += fmt::format("{} {:016x}\n", name, XXH3_64bits(output.data(), output.size() * sizeof(uint32_t)));
  }

  void Structurizes(const std::string& name, const Words& input) {
    Record(name, tools::Unwrap(Structurize(input)));
  }

  void Translates(const std::string& name, xenos::Stage stage, const std::string& listing) {
    xenos::Shader shader;
    shader.stage = stage;
    shader.microcode = tools::AssembleMicrocode(listing);
    const xenos::Host bindless{.spirv_version = 0x10500,
                               .constant_source = xenos::ConstantSource::kBufferAddresses,
                               .texture_source = xenos::TextureSource::kBindless};
    const xenos::Key other_device{
        .features = {.demote = false, .signed_zero_inf_nan_preserve = false, .denorm_flush_to_zero = true}};
    for (const auto& [host_name, host] : {std::pair{"default", xenos::Host{}}, {"bindless", bindless}}) {
      for (const auto& [key_name, key] : {std::pair{"default", xenos::Key{}}, {"flushing", other_device}}) {
        Words output;
        tools::Unwrap(xenos::Translator(host).Translate(shader, key, output));
        Record(fmt::format("{}/{}-host/{}-key", name, host_name, key_name), output);
      }
    }
  }

  void ExpectToMatch(const std::string& corpus) const {
    const std::string path = fmt::format(SPVS_SOURCE_DIR "/tests/api/golden/{}.txt", corpus);
    const std::string text = fmt::format("output version {}\n{}", SPVS_OUTPUT_VERSION, lines_);
    if (std::getenv("SPVS_RECORD_GOLDEN") != nullptr) std::ofstream(path, std::ios::binary) << text;
    EXPECT_EQ(tools::ReadTextFile(path), text)
        << "If the change is meant, raise SPVS_OUTPUT_VERSION and run this test with SPVS_RECORD_GOLDEN=1.";
  }

  const std::filesystem::path samples_ = SPVS_SOURCE_DIR "/examples/samples";

 private:
  std::string lines_;
};

TEST_F(Golden, FamiliesOfGraphs) {
  for (const std::string_view family : probe::FamilyNames()) {
    for (const uint32_t blocks : {20, 200, 2000}) {
      for (const uint32_t live_values : {0, 24, 300}) {
        if (blocks * live_values > 100'000) continue;
        Structurizes(fmt::format("{}/{}-blocks/{}-values", family, blocks, live_values),
                     probe::BuildShader({probe::Generate(family, blocks, 1), live_values}));
      }
    }
    Structurizes(fmt::format("{}/ballots", family),
                 probe::BuildShader({.graph = probe::Generate(family, 60, 2), .ballot_lanes = 4}));
  }
  ExpectToMatch("families");
}

TEST_F(Golden, FlowsWithMergeHints) {
  for (const char* const name : {"search.spvasm", "two_entries.spvasm"})
    Structurizes(name, tools::LoadModule(samples_ / name));
  for (uint32_t seed = 0; seed < 120; ++seed) {
    Dice dice(seed);
    Flow flow = seed % 3 == 0 ? RandomJumps(dice, 4 + seed % 30) : RandomStructuredFlow(dice, 4 + seed % 50);
    for (uint32_t count = 1 + seed % 8; count > 0; --count) CorruptMerge(dice, flow);
    Structurizes(fmt::format("flow/{}", seed), Assembler()(ShaderWithValues(dice, flow)));
  }
  ExpectToMatch("hints");
}

TEST_F(Golden, MicrocodeUnderSeveralKeysAndHosts) {
  Translates("transform", xenos::Stage::kVertex, tools::ReadTextFile(samples_ / "transform.vert.txt"));
  Translates("blur", xenos::Stage::kPixel, tools::ReadTextFile(samples_ / "blur.frag.txt"));
  for (uint32_t seed = 0; seed < 20; ++seed)
    Translates(fmt::format("random/{}", seed), xenos::Stage::kVertex, MakeRandomProgram(seed).listing);
  ExpectToMatch("microcode");
}

TEST_F(Golden, EveryKindOfInstructionUnderRandomKeysAndHosts) {
  const std::string body = R"(
      vfetch_full r1, r0.x, vf0, DataFormat=FMT_32_32_32_FLOAT, Stride=4; vfetch_mini r2, DataFormat=FMT_8_8_8_8
      vfetch_full r3, r1.y, vf3, DataFormat=FMT_2_10_10_10, Stride=1; mad r0, r1, c3, r2; dp4 r0.x, r0, r3
      tfetch1D r1, r0.xyy, tf1; tfetch2D r2, r1.xy, tf0, OffsetX=0.5; getWeights3D r3, r2.xyz, tf5
      setp_gt r0._, r3.x; (p0) tfetch3D r2, r2.xyz, tf2; cexec b1; tfetchCube r2, r2.xyz, tf4
      exec; tfetch2D r3, r2.xy, tf3, UnnormalizedTextureCoords=true;)";
  const std::array endings{"exece; mov oPos, r3; (p0) mov oPts, r1; mov o0, r2",
                           "kill_gt r0._, r1, c2; exece; (p0) mov oC0, r3; mov oC1, r2",
                           "alloc export = 1; mov eA, c0; mov eM0, r3; exece; mov oPos, r3",
                           "alloc export = 1; mov eA, c0; mov eM0, r3; exece; mov oC0, r3; mov oDepth.x, r1"};
  for (uint32_t seed = 0; seed < 400; ++seed) {
    std::mt19937 random(seed);
    std::array<uint8_t, kVariantBytes> bytes{};
    for (uint8_t& byte : bytes) {
      if (random() % 3 == 0) byte = static_cast<uint8_t>(random());
    }
    auto [shader, key, host] = ChooseVariant(bytes);
    shader.stage = seed % 2 == 0 ? xenos::Stage::kVertex : xenos::Stage::kPixel;
    shader.microcode = tools::AssembleMicrocode(body + endings[seed % endings.size()]);
    Words output;
    if (!xenos::Translator(host).Translate(shader, key, output)) continue;
    if (const auto stages = xenos::MakeTessellationStages(key, host)) {
      output.append_range(stages->vertex);
      output.append_range(stages->control);
    }
    Record(fmt::format("variant/{}", seed), output);
  }
  ExpectToMatch("variants");
}

}  // namespace
}  // namespace spvs::test
