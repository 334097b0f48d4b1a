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

TEST_F(Example, GraphToGlsl) {
  EXPECT_EQ(Shell("print-plan").out, R"(void Run() {
  uint way, selector;
  way = Block(0u);
  if (way == 0u) {
    selector = 0u;
  } else {
    selector = 1u;
  }
  for (;;) {
    if (selector == 0u) {
      way = Block(1u);
    }
    way = Block(2u);
    if (way == 1u) {
      break;
    }
    selector = 0u;
  }
  Block(3u); return;
}
)");
}

}  // namespace
}  // namespace spvs::test
