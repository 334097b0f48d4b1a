// The structurizer from end to end: its output is valid, and computes what the model does on a real driver.
#include <gtest/gtest.h>

#include "gpu/compute.h"
#include "probe/families.h"
#include "probe/form.h"
#include "support/outside.h"
#include "support/trusted_device.h"

namespace spvs::tools::probe {
namespace {

constexpr uint32_t kWorkgroups = 4;

void ExpectRightResults(const Graph& graph) {
  const Probe probe{graph};
  std::vector<uint32_t> cells = CountingInputs(kWorkgroups * kWorkgroupSize);
  const std::vector<uint32_t> expected = Expected(probe, cells);
  const std::vector<uint32_t> module = Lower(probe, {Lowering::kStructurizer});
  Audit(probe, module, cells);
  if (!test::TrustedDevice()) return;
  gpu::ComputeProgram(*test::TrustedDevice(), module).Run(cells, kWorkgroups);
  EXPECT_EQ(cells, expected);
}

void SkipIfNothingRan() {
  if (!test::TrustedDevice()) GTEST_SKIP() << "audited, but not run: " << test::kNoTrustedDevice;
}

class EachFamily : public testing::TestWithParam<std::string_view> {};
INSTANTIATE_TEST_SUITE_P(Structurized, EachFamily,
                         testing::ValuesIn(FamilyNames().begin(), FamilyNames().end()),
                         [](const auto& test) { return std::string(test.param); });

TEST_P(EachFamily, RunsAsTheModelDoes) {
  uint32_t seed = 0;
  for (const uint32_t blocks : {12, 12, 12, 25, 25, 50, 50, 120, 500}) {
    SCOPED_TRACE(testing::Message() << blocks << " blocks, seed " << ++seed);
    ExpectRightResults(Generate(GetParam(), blocks, seed));
  }
  SkipIfNothingRan();
}

TEST(RealGraphs, RunAsTheModelDoes) {
  const auto folder = test::SharedPath("graphs");
  if (!folder) GTEST_SKIP() << test::kNoSharedData;
  size_t count = 0;
  for (const auto& file : std::filesystem::directory_iterator(*folder)) {
    SCOPED_TRACE(file.path().string());
    EXPECT_NO_THROW(ExpectRightResults(ReadGraph(file)));
    ++count;
  }
  EXPECT_GT(count, 0);
  SkipIfNothingRan();
}

}  // namespace
}  // namespace spvs::tools::probe
