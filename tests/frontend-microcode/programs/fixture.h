// Runs programs that need a Vulkan device on the trusted one.
#pragma once

#include <cstdlib>

#include "tools/cli/cli_fixture.h"

namespace spvs::test {

class ProgramOnDevice : public Cli {
 protected:
  void SetUp() override {
    Cli::SetUp();
    const char* manifest = std::getenv("SPVS_TEST_ICD");
    if (!manifest || !*manifest) GTEST_SKIP() << "SPVS_TEST_ICD is not set";
  }

  static Ran OnDevice(const std::string& command) {
    return Shell(R"(VK_ICD_FILENAMES="$SPVS_TEST_ICD" VK_DRIVER_FILES="$SPVS_TEST_ICD" )" + command);
  }
};

}  // namespace spvs::test
