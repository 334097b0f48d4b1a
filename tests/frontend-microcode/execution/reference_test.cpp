// The judges of the other tests, judged in turn.
#include "frontend-microcode/execution/reference.h"

#include <gmock/gmock.h>

#include <cmath>

#include "conformance/vectors.h"
#include "support/outside.h"

namespace spvs::test {
namespace {

namespace conformance = tools::conformance;
using conformance::Matches;
using conformance::Tolerance;

TEST(Reference, AgreesWithEveryVector) {
  const auto folder = SharedPath("xenos/vectors");
  if (!folder) GTEST_SKIP() << kNoSharedData;
  const auto lines = conformance::ReadVectorLines(*folder);
  ASSERT_FALSE(lines.empty());
  for (const conformance::Line& line : lines) {
    const conformance::Vector vector = conformance::ParseVector(line.text);
    for (const conformance::Run& run : vector.runs) {
      const Interpretation result = Interpret(vector.shader, run.state, run.vertex_index);
      std::map<uint32_t, Vec4> exports;
      for (const auto& [number, lanes] : run.exports) exports[number] = result.exports[number];
      EXPECT_EQ(FindMismatch(run, exports, vector.tolerance), std::nullopt) << vector.name;
    }
  }
}

TEST(Comparison, SpecialValuesAreStrictUnderEveryTolerance) {
  for (const Tolerance tolerance :
       {Tolerance::kExact, Tolerance::kRelative, Tolerance::kLog, Tolerance::kTrig}) {
    EXPECT_TRUE(Matches(NAN, -NAN, tolerance));
    EXPECT_TRUE(Matches(INFINITY, INFINITY, tolerance));
    EXPECT_FALSE(Matches(NAN, 1, tolerance));
    EXPECT_FALSE(Matches(1, NAN, tolerance));
    EXPECT_FALSE(Matches(INFINITY, 3e38F, tolerance));
    EXPECT_FALSE(Matches(0.0F, -0.0F, tolerance));
  }
}

TEST(Comparison, EachToleranceHasItsBound) {
  EXPECT_FALSE(Matches(1, std::nextafter(1.0F, 2.0F), Tolerance::kExact));
  EXPECT_TRUE(Matches(1000, 1000.009F, Tolerance::kRelative));
  EXPECT_FALSE(Matches(0.001F, 0.001009F, Tolerance::kRelative));
  EXPECT_TRUE(Matches(0.001F, 0.001009F, Tolerance::kLog));
  EXPECT_FALSE(Matches(1000, 1000.011F, Tolerance::kLog));
  EXPECT_TRUE(Matches(0, 0.00048F, Tolerance::kTrig));
  EXPECT_FALSE(Matches(0, 0.00049F, Tolerance::kTrig));
}

}  // namespace
}  // namespace spvs::test
