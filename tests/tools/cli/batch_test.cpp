// Folders, and several inputs at once.
#include <fmt/core.h>

#include <set>

#include "tools/cli/cli_fixture.h"

namespace spvs::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;

TEST_F(Cli, MirrorsAFolderAndPassesOverXeniasOtherFiles) {
  Write("dump/deep er/search.spvasm", Read("search.spvasm"));
  Write("dump/blur.ucode.bin.frag", Read(kPixelShader));
  for (const char* const name : {"blur.ucode.frag", ".DS_Store", "4D5307E6.d3d12.xpso",
                                 "shader_0123456789ABCDEF_0000000000000001.vulkan.bin.frag"}) {
    Write(std::filesystem::path("dump") / name, "no microcode");
  }
  std::filesystem::create_directory_symlink(".", "dump/cycle");
  EXPECT_THAT(Run("dump -o out/"), Exits(0, "2 shaders done, 0 failed; 5 files passed over"));
  EXPECT_THAT(FilesIn("out"), ElementsAre("blur.ucode.bin.frag.spv", "deep er/search.spv"));
  EXPECT_THAT(Run("dump/*.frag -o globbed/"), Exits(0, "1 shader done, 0 failed; 2 files passed over"));
}

TEST_F(Cli, OneBadFileStopsNoOther) {
  Write("in/a.spv", "junk");
  Write("in/b.spvasm", SearchWith("OpDecorate %buffer Binding 0", ""));
  Write("in/c.spvasm", Read("search.spvasm"));
  EXPECT_THAT(Run("in -o out/ --report report.jsonl"), Exits(1, "error: in/a.spv: "));
  EXPECT_THAT(FilesIn("out"), ElementsAre("b.spv", "c.spv"));
  EXPECT_THAT(Shell("cut -d, -f1,2 report.jsonl").out, R"({"input":"in/a.spv","status":"failed"
{"input":"in/b.spvasm","status":"input_fault"
{"input":"in/c.spvasm","status":"ok"
)");
  EXPECT_EQ(Run("in/b.spvasm in/c.spvasm -o out/").status, 2);
}

TEST_F(Cli, NoTwoOutputsCollide) {
  const char* const names[] = {"a",
                               "a.spv",
                               "a.spvasm",
                               "A.spv",
                               "a~2.spv",
                               "b",
                               "b.spv/c",
                               "game.xsh.0000.vert.spv",
                               "game.xsh.0001.frag"};
  int size = 0;
  for (const char* const name : names) {
    Write(std::filesystem::path("in") / name,
          SearchWith("LocalSize 64", fmt::format("LocalSize {}", ++size)));
  }
  Write("in/game.xsh", StorageOf({kVertexShader, kPixelShader}));
  ASSERT_THAT(Run("in -o out/"), Exits(0, "11 shaders done"));
  std::set<std::string> different;
  for (const std::string& name : FilesIn("out")) different.insert(Read("out/" + name));
  EXPECT_THAT(different, SizeIs(11));
  EXPECT_EQ(Read("out/a~2.spv"), Run("in/a~2.spv -o -").out);
}

TEST_F(Cli, SaysSoIfTheReportTakesTheNameOfAnOutput) {
  EXPECT_THAT(Run(". -o out/ --report ./out/search.spv"),
              AllOf(Exits(1, "both go to out/search.spv"), Exits(1, "3 shaders done, 1 failed")));
}

TEST_F(Cli, SettlesTheReportsFolderBeforeAnyWork) {
  EXPECT_THAT(Run(". -o out/ --report search.spvasm/report.jsonl"), Exits(1, "cannot create the folder"));
  EXPECT_FALSE(std::filesystem::exists("out"));
  EXPECT_THAT(Run("search.spvasm --report new/report.jsonl"), SucceedsQuietly());
  EXPECT_THAT(FilesIn("new"), ElementsAre("report.jsonl"));
}

TEST_F(Cli, KeepsInputsOfOneNameApart) {
  Write("left/x.spvasm", Read("search.spvasm"));
  Write("right/x.spvasm", Read("two_entries.spvasm"));
  ASSERT_EQ(Run("left right/ -o folders/").status, 0);
  EXPECT_THAT(FilesIn("folders"), ElementsAre("left/x.spv", "right/x.spv"));
  ASSERT_EQ(Run("left/x.spvasm right/x.spvasm -o files/").status, 0);
  EXPECT_THAT(FilesIn("files"), SizeIs(2));
}

TEST_F(Cli, DoesNotTakeItsOwnOutputsForInputs) {
  for (int run = 0; run < 2; ++run) {
    EXPECT_THAT(Run(". -o out --report report.jsonl"), Exits(0, "4 shaders done, 0 failed"));
  }
}

TEST_F(Cli, ASecondRunInPlaceRefreshesItsOutputs) {
  Write("in/deep/x.spvasm", Read("search.spvasm"));
  Write("in/game.xsh", StorageOf({kVertexShader, kPixelShader}));
  Write("in/a \"b\".frag", Read(kPixelShader));
  ASSERT_THAT(Run("in -o in/"), Exits(0, "4 shaders done"));
  const std::vector<std::string> files = FilesIn("in");
  Write("in/deep/x.spvasm", Read("two_entries.spvasm"));
  for (const std::string command : {"spv-structurize in -o in/", "cd in; spv-structurize . -o \"$PWD\""}) {
    EXPECT_THAT(Shell(command), Exits(0, "4 shaders done, 0 failed"));
    EXPECT_EQ(FilesIn("in"), files);
    EXPECT_EQ(Read("in/deep/x.spv"), Run("two_entries.spvasm -o -").out);
  }
}

TEST_F(Cli, ARunInPlaceReplacesNoModuleThatTheUserMade) {
  const std::string own = Run("two_entries.spvasm -o -").out;
  Write("in/x.spvasm", Read("search.spvasm"));
  ASSERT_EQ(Run("in -o in/").status, 0);
  Write("in/x.spv", own);
  for (int run = 0; run < 2; ++run) {
    EXPECT_THAT(Run("in -o in/"), Exits(0, "2 shaders done"));
    EXPECT_THAT(FilesIn("in"), ElementsAre(".spv-structurize-outputs", "x.spv", "x.spvasm", "x.spvasm.spv"));
    EXPECT_EQ(Read("in/x.spv"), own);
  }
}

TEST_F(Cli, RefusesAFolderWithNothingToDo) {
  std::filesystem::create_directory("empty");
  EXPECT_THAT(Run("empty -o out/"), Exits(1, "empty: no shader"));
}

TEST_F(Cli, ThreadsChangeNeitherOutputsNorTheirOrder) {
  for (int i = 0; i < 12; ++i) {
    Write(fmt::format("in/{}.spvasm", i), Read("two_entries.spvasm"));
    Write(fmt::format("in/{}.xsh", i), StorageOf({kVertexShader, kPixelShader}));
    Write(fmt::format("in/{}.junk", i), "junk");
  }
  const auto run = [](const std::string& threads) {
    return Run("in -o out" + threads + "/ -j " + threads + " --stats | sed 's/time_ms.*//'");
  };
  const Ran alone = run("1"), together = run("8");
  EXPECT_THAT(together, Exits(1, "36 shaders done, 12 failed"));
  EXPECT_EQ(together.out, alone.out);
  EXPECT_THAT(Shell("diff -r out1 out8"), SucceedsQuietly());
}

TEST_F(Cli, NamesStayPlainTextInMessagesAndJson) {
  Write("in/\"q\\\x1B[2J\xFF", "junk");
  EXPECT_THAT(Run("in -o out/ --report report.jsonl"), Exits(1, "in/\"q\\?[2J"));
  EXPECT_THAT(Read("report.jsonl"), AllOf(HasSubstr(R"("in/\"q\\\u001b[2J)"), HasSubstr("\xEF\xBF\xBD")));
}

}  // namespace
}  // namespace spvs::test
