// Runs a sample of outputs on the two consumers that are the most particular about shapes.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <map>

#include "gpu/compute.h"
#include "io/load_module.h"
#include "io/temporary_folder.h"
#include "probe/families.h"
#include "probe/probe.h"
#include "spv_structurize/structurize.h"
#include "support/random_shader.h"
#include "support/trusted_device.h"

namespace spvs::test {
namespace {

namespace probe = tools::probe;

struct Sample {
  Words module;
  Words expected;
};

Words Inputs() { return probe::CountingInputs(probe::kWorkgroupSize); }

Words RunOn(const tools::gpu::Device& device, const Words& module) {
  Words cells = Inputs();
  tools::gpu::ComputeProgram(device, module).Run(cells, 1);
  return cells;
}

Sample SampleOf(const probe::Graph& graph) {
  const probe::Probe program{.graph = graph};
  return {tools::Unwrap(Structurize(probe::BuildShader(program))), probe::Expected(program, Inputs())};
}

std::map<std::string, Sample> Samples(const tools::gpu::Device& trusted) {
  // Lavapipe 26.2 gets naga's form of this wrong if a `continue` passes through both switches.
  std::map<std::string, Sample> samples{
      {"nested_switches", SampleOf({{1}, {2, 6, 1}, {3, 5, 4}, {}, {1, 5}, {1, 6}, {}})}};
  for (const char* name : {"naga_arm_after_merge", "naga_case_leaves_loop", "naga_header_is_merge",
                           "naga_merge_before_body", "swiftshader_loop_after_loop"}) {
    const Words input =
        tools::LoadModule(fmt::format("{}/tests/data/faults/{}.spvasm", SPVS_SOURCE_DIR, name));
    const Words output = tools::Unwrap(Structurize(input));
    samples[name] = {output, RunOn(trusted, output)};
  }
  for (const std::string_view family : probe::FamilyNames()) {
    for (uint32_t seed = 0; seed < Rounds(4); ++seed) {
      samples[fmt::format("{}_{}", family, seed)] =
          SampleOf(probe::Generate(family, 10 + 4 * (seed % 4), seed));
    }
  }
  return samples;
}

TEST(Consumers, SwiftShaderComputesTheRightWords) {
  const char* manifest = std::getenv("SPVS_SWIFTSHADER_ICD");
  if (!manifest) GTEST_SKIP() << "SPVS_SWIFTSHADER_ICD does not name SwiftShader's manifest";
  if (!TrustedDevice()) GTEST_SKIP() << kNoTrustedDevice;
  const std::map samples = Samples(*TrustedDevice());
  const tools::gpu::Device device({.device = "SwiftShader", .driver_manifest = manifest});
  for (const auto& [name, sample] : samples) EXPECT_EQ(RunOn(device, sample.module), sample.expected) << name;
}

TEST(Consumers, NagaComputesTheRightWords) {
  const char* python = std::getenv("SPVS_WGPU_PYTHON");
  if (!python) GTEST_SKIP() << "SPVS_WGPU_PYTHON does not name a Python that has wgpu";
  if (!TrustedDevice()) GTEST_SKIP() << kNoTrustedDevice;
  const std::map samples = Samples(*TrustedDevice());
  const tools::TemporaryFolder folder;
  tools::WriteFile(folder.path() / "input", Inputs());
  for (const auto& [name, sample] : samples) tools::WriteFile(folder.path() / (name + ".spv"), sample.module);

  // A loop that naga misreads may never end.
  const std::string command = fmt::format(
      R"(VK_ICD_FILENAMES="$SPVS_TEST_ICD" WGPU_BACKEND_TYPE=Vulkan timeout {} "{}" "{}/{}" "{}")",
      Rounds(300), python, SPVS_SOURCE_DIR, "tests/structurizer/consumers/run_with_wgpu.py",
      folder.path().string());
  ASSERT_EQ(std::system(command.c_str()), 0);
  for (const auto& [name, sample] : samples) {
    const std::filesystem::path output = folder.path() / (name + ".output");
    EXPECT_TRUE(exists(output) && tools::AsChars(tools::ReadFile(output)) == tools::AsChars(sample.expected))
        << name;
  }
}

}  // namespace
}  // namespace spvs::test
