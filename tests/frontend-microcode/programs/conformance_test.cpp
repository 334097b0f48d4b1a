#include <fmt/format.h>

#include "assembler/assembler.h"
#include "frontend-microcode/programs/fixture.h"
#include "support/outside.h"

namespace spvs::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using Conformance = ProgramOnDevice;

// A program that exports 1 in o0.x, or 2 if b3 is set.
std::string Vector(const std::string& name, const std::string& expected_with_b3) {
  const auto microcode = tools::AssembleMicrocode("mov r0, c0; cexec b3; add r0, r0, r0; exece; mov o0, r0");
  return fmt::format(R"({{"name": "{}", "compare": "exact", "ucode": "{:08x}", )"
                     R"("float": {{"0": "3f800000 00000000 00000000 00000000"}}, "runs": [)"
                     R"({{"r0x": 0, "exports": {{"0": "3f800000 - - -"}}}}, )"
                     R"({{"r0x": 0, "bool": [3], "exports": {{"0": "{} - - -"}}}}]}})"
                     "\n",
                     name, fmt::join(microcode, " "), expected_with_b3);
}

TEST_F(Conformance, CountsProgramsAndNotRuns) {
  Write("vectors/a.jsonl", Vector("first", "40000000") + Vector("second", "40000000"));
  for (const std::string options : {"", " --fold"}) {
    const Ran ran = OnDevice("xenos-conformance vectors" + options);
    EXPECT_EQ(ran.status, 0) << ran;
    EXPECT_THAT(ran.out, EndsWith("\n2 passed, 0 failed\n"));
  }
}

TEST_F(Conformance, AWrongResultOrABadLineFailsAlone) {
  Write("vectors/a.jsonl", Vector("wrong", "40400000") + "{\n" + Vector("right", "40000000"));
  const Ran ran = OnDevice("xenos-conformance vectors");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, HasSubstr("FAIL a.jsonl:1 wrong: run 2: o0.x is 2 (40000000), not 3 (40400000)"));
  EXPECT_THAT(ran.out, HasSubstr("FAIL a.jsonl:2: "));
  EXPECT_THAT(ran.out, EndsWith("\n1 passed, 2 failed\n"));
}

TEST_F(Conformance, AFolderWithoutVectorsIsAnError) {
  EXPECT_THAT(OnDevice("xenos-conformance ."), Exits(1, "no .jsonl file here"));
}

TEST_F(Conformance, EverySharedVectorPasses) {
  const auto folder = SharedPath("xenos/vectors");
  if (!folder) GTEST_SKIP() << kNoSharedData;
  std::filesystem::create_directory_symlink(*folder, "vectors");
  const Ran ran = OnDevice("xenos-conformance vectors");
  EXPECT_EQ(ran.status, 0) << ran.out << ran;
}

}  // namespace
}  // namespace spvs::test
