// The small examples do what the program does.
#include "tools/cli/cli_fixture.h"

namespace spvs::test {
namespace {

using Example = Cli;

TEST_F(Example, WordsToWords) {
  WriteBinary("in.spv", Read("search.spvasm"));
  EXPECT_EQ(Shell("structurize-words in.spv out.spv").out, "7 blocks, 2 loops\n");
  EXPECT_EQ(Read("out.spv"), Run("in.spv -o -").out);
  EXPECT_EQ(Shell("structurize-words-c < in.spv").out, Read("out.spv"));
}

TEST_F(Example, MicrocodeToWords) {
  EXPECT_EQ(Shell("translate-microcode blur.ucode.bin.frag out.spv").out,
            "reads c0\nreads c1\nreads c2\nsamples tf0\n");
  EXPECT_EQ(Read("out.spv"), Run("blur.ucode.bin.frag -o -").out);
}

TEST_F(Example, GraphToPlan) {
  EXPECT_EQ(Shell("print-plan").out, R"(run block 0
if it chose 1:
  selector = 0
if it chose 2:
  selector = 1
loop:
  if selector in 0..0:
    run block 1
  else:
  run block 2
  if it chose 1:
    selector = 0
    continue
  if it chose 3:
    break
run block 3
return
)");
}

}  // namespace
}  // namespace spvs::test
