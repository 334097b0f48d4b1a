#include "io/assembly.h"
#include "io/load_module.h"
#include "support/outside.h"
#include "tools/cli/cli_fixture.h"

namespace spvs::test {
namespace {

using LargeShaders = Cli;

TEST_F(LargeShaders, NeedNoHintsAndTranslateToValidModules) {
  const auto folder = SharedPath("xenos/large");
  if (!folder) GTEST_SKIP() << kNoSharedData;
  const std::vector<std::string> names = FilesIn(*folder);
  ASSERT_FALSE(names.empty());
  for (const std::string& name : names) {
    SCOPED_TRACE(name);
    Write("in.bin", Read(*folder / name));
    ASSERT_THAT(Run("in.bin --no-validate -o out.spv"), SucceedsQuietly());
    EXPECT_TRUE(IsValid("out.spv"));
    EXPECT_THAT(tools::Disassemble(tools::LoadModule("out.spv")),
                testing::HasSubstr(name.starts_with("vs") ? "OpEntryPoint Vertex" : "OpEntryPoint Fragment"));
  }
}

}  // namespace
}  // namespace spvs::test
