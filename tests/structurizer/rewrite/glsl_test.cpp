// The shaders in glsl/, as glslang and spirv-opt emit them with and without debug information.

#include <gtest/gtest.h>

#include <map>

#include "io/load_module.h"
#include "structurizer/rewrite/outline.h"
#include "support/round_trip.h"
#include "support/trusted_device.h"

namespace spvs::test {
namespace {

std::map<std::string, Words> CompiledShaders() {
  std::map<std::string, Words> modules;
  for (const auto& file : std::filesystem::directory_iterator(SPVS_SCRATCH_DIR "/glsl")) {
    modules[file.path().filename().string()] = tools::LoadModule(file.path());
  }
  EXPECT_FALSE(modules.empty());
  return modules;
}

TEST(Glsl, ComesOutWordForWord) {
  for (const auto& [name, module] : CompiledShaders()) {
    EXPECT_NO_THROW(EXPECT_TRUE(CheckedStructurize(module, ValidatorFor(module)) == module) << name) << name;
  }
}

TEST(Glsl, ComesBackFromLosingItsMerges) {
  for (const auto& [name, module] : CompiledShaders()) {
    EXPECT_NO_THROW(CheckedStructurize(WithoutMerges(module), ValidatorFor(module))) << name;
  }
}

TEST(Glsl, ComputesWhatItDidWithItsOwnMerges) {
  const auto* device = TrustedDevice();
  if (!device) GTEST_SKIP() << kNoTrustedDevice;
  for (const auto& [name, module] : CompiledShaders()) {
    if (name.find(".comp") == std::string::npos) continue;
    EXPECT_EQ(RunOnCountingWords(*device, CheckedStructurize(WithoutMerges(module), ValidatorFor(module))),
              RunOnCountingWords(*device, module))
        << name;
  }
}

}  // namespace
}  // namespace spvs::test
