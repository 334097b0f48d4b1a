// Writes a starting corpus for spirv_fuzzer into the folder given.

#include <fmt/core.h>

#include <filesystem>

#include "io/files.h"
#include "support/random_shader.h"

int main(int argc, char** argv) try {
  using namespace spvs::test;
  if (argc != 2) throw spvs::tools::Failure("usage: spirv_fuzzer_seeds FOLDER");
  const std::filesystem::path folder = argv[1];
  create_directories(folder);
  for (uint32_t seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    const uint32_t size = 2 + seed / 12;
    const Flow flow = seed % 2 == 0 ? RandomJumps(dice, size) : RandomStructuredFlow(dice, size / 2);
    const Shader shader = seed % 3 == 0 ? BareShader(flow) : ShaderWithValues(dice, flow);
    spvs::tools::WriteFile(folder / fmt::format("{}.spv", seed), Assembler()(shader));
  }
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
