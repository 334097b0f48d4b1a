// Third-party modules that are valid and structured. Without their merge instructions they make inputs whose
// right behaviour and ideal size are known.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <map>

#include "io/files.h"
#include "io/load_module.h"
#include "spv_structurize/check.h"
#include "spv_structurize/structurize.h"
#include "structurizer/rewrite/outline.h"
#include "support/outside.h"
#include "support/round_trip.h"

namespace spvs::test {
namespace {

namespace fs = std::filesystem;

class RealModules : public testing::Test {
 protected:
  void SetUp() override {
    if (!RealPath("spirv")) GTEST_SKIP() << kNoRealShaders;
    for (const auto& file : fs::directory_iterator(*RealPath("spirv"))) {
      modules[file.path().filename().string()] = tools::LoadModule(file.path());
    }
    ASSERT_FALSE(modules.empty());
  }

  std::map<std::string, Words> modules;
};

TEST_F(RealModules, ComeOutWordForWord) {
  for (const auto& [name, module] : modules) {
    EXPECT_EQ(Complaint(Check(module)), "") << name;
    EXPECT_TRUE(tools::Unwrap(Structurize(module)) == module) << name;
  }
}

TEST_F(RealModules, ComeBackFromLosingTheirMerges) {
  double blocks_before = 0, blocks_after = 0;
  for (const auto& [name, module] : modules) {
    EXPECT_NO_THROW({
      const Words output = CheckedStructurize(WithoutMerges(module), ValidatorFor(module));
      blocks_after += tools::Unwrap(Check(output)).blocks;
      blocks_before += tools::Unwrap(Check(module)).blocks;
    }) << name;
  }
  RecordProperty("block_ratio", std::to_string(blocks_after / blocks_before));
  EXPECT_LE(blocks_after / blocks_before, 1.05);
}

// The size of what SPIRV-Cross makes of a module, or 0 if it fails.
uintmax_t CrossCompiledSize(const Words& module, const char* options) {
  const fs::path input = SPVS_SCRATCH_DIR "/cross.spv", output = SPVS_SCRATCH_DIR "/cross.txt";
  tools::WriteFile(input, module);
  const std::string command = fmt::format(R"("{}" "{}" {} --output "{}" 2>"{}.log")", SPVS_SPIRV_CROSS,
                                          input.string(), options, output.string(), output.string());
  return std::system(command.c_str()) == 0 ? file_size(output) : 0;
}

TEST_F(RealModules, StayFitForSpirvCross) {
  if (!fs::exists(SPVS_SPIRV_CROSS)) GTEST_SKIP() << "spirv-cross was not found";
  for (const auto& [language, options] :
       {std::pair{"glsl", "--vulkan-semantics"}, {"msl", "--msl --msl-version 20400"}}) {
    uintmax_t size_before = 0, size_after = 0;
    for (const auto& [name, module] : modules) {
      const uintmax_t before = CrossCompiledSize(module, options);
      if (before == 0) continue;
      const uintmax_t after = CrossCompiledSize(tools::Unwrap(Structurize(WithoutMerges(module))), options);
      EXPECT_NE(after, 0) << name << " as " << language;
      size_before += before;
      size_after += after;
    }
    const double ratio = static_cast<double>(size_after) / static_cast<double>(size_before);
    RecordProperty(fmt::format("{}_ratio", language), std::to_string(ratio));
    EXPECT_LE(ratio, 1.2) << language;
  }
}

}  // namespace
}  // namespace spvs::test
