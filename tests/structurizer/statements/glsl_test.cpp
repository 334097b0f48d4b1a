// The example's GLSL for real graphs, with the probe program in its blocks, through glslang and a driver.

#include <gtest/gtest.h>

#include <algorithm>
#include <format>
#include <fstream>

#include "gpu/compute.h"
#include "io/load_module.h"
#include "io/temporary_folder.h"
#include "probe/probe.h"
#include "support/outside.h"
#include "support/random_shader.h"
#include "support/trusted_device.h"

namespace spvs::test {
namespace {

namespace fs = std::filesystem;
namespace probe = tools::probe;

constexpr uint32_t kInvocations = 4 * probe::kWorkgroupSize;

constexpr std::string_view kProbeShader = R"(#version 450
layout(local_size_x = {}) in;
layout(set = 0, binding = 0) buffer Cells {{ uint cells[]; }};
uint hash, steps;
uint Step(uint salt, uint ways, uint way_out) {{
  hash = hash * {}u + salt;
  hash ^= hash >> {};
  return ++steps < {}u ? (hash >> {}) % ways : way_out;
}}
{}
void main() {{
  hash = cells[gl_GlobalInvocationID.x];
  steps = 0u;
  Run();
  cells[gl_GlobalInvocationID.x] = hash;
}}
)";

// Puts the probe's code in the place of each block, which must appear once.
std::string ProbeShader(const probe::Graph& graph, std::string function) {
  const std::vector<uint32_t> ways_out = probe::WaysOut(graph);
  for (const uint32_t block : probe::ReversePostorder(graph)) {
    const std::string call = std::format("Block({}u)", block);
    const size_t at = function.find(call);
    if (at == std::string::npos) throw std::runtime_error(call + " is missing");
    function.replace(at, call.size(),
                     std::format("Step({}u, {}u, {}u)", probe::Salt(block),
                                 std::max<size_t>(graph[block].size(), 1), ways_out[block]));
  }
  EXPECT_FALSE(function.contains("Block(")) << "a block appears twice";
  return std::format(kProbeShader, probe::kWorkgroupSize, probe::kMultiplier, probe::kMixShift, probe::kFuel,
                     probe::kChoiceShift, function);
}

void ExpectToRunRight(const tools::gpu::Device& device, const fs::path& file) {
  SCOPED_TRACE(file.string());
  const tools::TemporaryFolder folder;
  const auto run = [&](const std::string& command) {
    return std::system(std::format("cd '{}' && {}", folder.path().string(), command).c_str());
  };
  const probe::Graph graph = probe::ReadGraph(file);
  ASSERT_EQ(run(std::format("'{}' '{}' > run.glsl", SPVS_PRINT_PLAN, file.string())), 0);
  std::ofstream(folder.path() / "probe.comp")
      << ProbeShader(graph, tools::ReadTextFile(folder.path() / "run.glsl"));
  ASSERT_EQ(run(std::format("'{}' --quiet --target-env vulkan1.1 probe.comp -o probe.spv", SPVS_GLSLANG)), 0);

  std::vector<uint32_t> cells = probe::CountingInputs(kInvocations);
  const std::vector<uint32_t> expected = probe::Expected({graph}, cells);
  tools::gpu::ComputeProgram(device, tools::LoadModule(folder.path() / "probe.spv"))
      .Run(cells, kInvocations / probe::kWorkgroupSize);
  EXPECT_EQ(cells, expected);
}

class EmittedGlsl : public testing::TestWithParam<const char*> {};

// An effort of 20 takes in every graph.
TEST_P(EmittedGlsl, HoldsEachBlockOnceAndRunsRight) {
  const auto folder = SharedPath(GetParam());
  if (!folder) GTEST_SKIP() << kNoSharedData;
  const auto* device = TrustedDevice();
  if (!device) GTEST_SKIP() << kNoTrustedDevice;
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(*folder)) {
    if (entry.path().extension() == ".cfg") files.push_back(fs::absolute(entry.path()));
  }
  ASSERT_FALSE(files.empty());
  std::ranges::sort(files);
  for (size_t index = 0; index < files.size(); ++index) {
    if (index % 20 < Rounds(1)) ExpectToRunRight(*device, files[index]);
  }
}

INSTANTIATE_TEST_SUITE_P(Shared, EmittedGlsl, testing::Values("graphs", "graphs-gfx7"));

}  // namespace
}  // namespace spvs::test
