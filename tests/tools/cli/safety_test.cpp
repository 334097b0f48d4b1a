// Nothing is lost to a failure or a slip, and input past a limit is refused cheaply.
#include "io/files.h"
#include "tools/cli/cli_fixture.h"

namespace spvs::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

TEST_F(Cli, AFailureLeavesTheOldOutput) {
  Write("bad.spvasm", SearchWith("OpBranch %row", "OpBranch %nowhere"));
  Write("out/kept.spv", "precious");
  EXPECT_THAT(Run("bad.spvasm -o out/kept.spv"), Exits(1, "%nowhere"));
  EXPECT_EQ(Read("out/kept.spv"), "precious");
}

TEST_F(Cli, AWriteThatRunsOutOfRoomLeavesTheOldOutput) {
  Write("out/kept.spv", "precious");
  EXPECT_THAT(Shell("ulimit -f 1; spv-structurize blur.ucode.bin.frag -o out/kept.spv"),
              Exits(1, "out/kept.spv: cannot write: File too large"));
  EXPECT_EQ(Read("out/kept.spv"), "precious");
  EXPECT_THAT(FilesIn("out"), ElementsAre("kept.spv"));
}

TEST_F(Cli, ReportsAFullDevice) {
  EXPECT_THAT(Run("search.spvasm -o - > /dev/full"),
              Exits(1, "standard output: cannot write: No space left"));
}

TEST_F(Cli, AClosedPipeStopsNoFileFromBeingWritten) {
  EXPECT_THAT(Shell("exec 3> >(true); wait $!; spv-structurize . -o out/ --stats >&3"),
              Exits(1, "Broken pipe"));
  EXPECT_EQ(FilesIn("out").size(), 4);
}

TEST_F(Cli, RewritesABinaryInPlace) {
  WriteBinary("module.spv", Read("search.spvasm"));
  EXPECT_THAT(Run("module.spv -o module.spv"), SucceedsQuietly());
  EXPECT_TRUE(IsValid("module.spv"));
}

TEST_F(Cli, NeverReplacesAnInputWithSomethingElse) {
  WriteBinary("module.spv", Read("search.spvasm"));
  Write("known.json", "{}");
  fs::create_symlink(kPixelShader, "link");
  ASSERT_THAT(Shell("cp -a . ../before"), SucceedsQuietly());
  for (const char* const arguments :
       {"blur.ucode.bin.frag -o ./blur.ucode.bin.frag", "blur.ucode.bin.frag -o link", "link -o link",
        "search.spvasm -o search.spvasm", "search.spvasm --emit=spvasm -o ./",
        "module.spv --emit=dot -o module.spv", "module.spv --report module.spv",
        "link --constants known.json -o known.json"}) {
    EXPECT_THAT(Run(arguments), Exits(1, "would destroy an input")) << arguments;
  }
  EXPECT_THAT(Run("module.spv -o x --report ./x"), Exits(1, "both go to"));
  EXPECT_THAT(Shell("diff -r . ../before"), SucceedsQuietly());
}

TEST_F(Cli, SeesAnInputBehindAStandardStream) {
  WriteBinary("module.spv", Read("search.spvasm"));
  Write("known.json", "{}");
  fs::create_symlink("search.spvasm", "link");
  ASSERT_THAT(Shell("cp -a . ../before"), SucceedsQuietly());
  for (const char* const arguments :
       {"- -o search.spvasm < search.spvasm", "- -o link < search.spvasm",
        "/dev/stdin -o search.spvasm < link", "- --report module.spv < module.spv",
        "- -o blur.ucode.bin.frag < blur.ucode.bin.frag",
        "blur.ucode.bin.frag --constants - -o known.json < known.json",
        "module.spv -o /dev/fd/3 3>> module.spv"}) {
    EXPECT_THAT(Run(arguments), Exits(1, "would destroy an input")) << arguments;
  }
  for (const char* const arguments : {"module.spv -o - >> module.spv", "link --stats 1<> search.spvasm",
                                      "- -o - < module.spv >> module.spv"}) {
    EXPECT_THAT(Run(arguments), Exits(1, "both an input and standard output")) << arguments;
  }
  EXPECT_THAT(Shell("diff -r . ../before"), SucceedsQuietly());
  EXPECT_THAT(Run("- -o module.spv < module.spv"), SucceedsQuietly());
  EXPECT_TRUE(IsValid("module.spv"));
  EXPECT_THAT(Run("module.spv -o - > module.spv"), Exits(1, "the shell has emptied it"));
}

TEST_F(Cli, SeesTwoOutputsBehindOneFile) {
  fs::create_symlink("out.spv", "link");
  for (const char* const arguments :
       {"-o out.spv --report link", "-o - --report x > x", "-o x --stats > x"}) {
    EXPECT_THAT(Run(std::string("search.spvasm ") + arguments), Exits(1, "both go to")) << arguments;
  }
  EXPECT_THAT(Shell("rm link x; spv-structurize . -o out/ --stats > stats.txt"),
              Exits(0, "4 shaders done, 0 failed"));
}

TEST_F(Cli, KeepsAReadOnlyOutput) {
  Write("out/search.spv", "precious");
  fs::permissions("out/search.spv", fs::perms::owner_read);
  fs::create_symlink("out/search.spv", "link");
  for (const std::string output : {"-o out/search.spv", "-o out/", "-o link", "--report out/search.spv"}) {
    EXPECT_THAT(Run("search.spvasm " + output),
                Exits(1, "out/search.spv: cannot write: the file is read-only"));
  }
  EXPECT_EQ(Read("out/search.spv"), "precious");
  EXPECT_THAT(FilesIn("out"), ElementsAre("search.spv"));
}

TEST_F(Cli, WritesThroughLinksAndPipes) {
  const std::string expected = Run("search.spvasm -o -").out;
  fs::create_symlink("target.spv", "link.spv");
  ASSERT_THAT(Run("search.spvasm -o link.spv"), SucceedsQuietly());
  EXPECT_TRUE(fs::is_symlink("link.spv"));
  EXPECT_EQ(Read("target.spv"), expected);
  EXPECT_EQ(Shell("mkfifo pipe; timeout 20 cat pipe & spv-structurize search.spvasm -o pipe; wait").out,
            expected);
  EXPECT_TRUE(fs::is_fifo("pipe"));
  EXPECT_EQ(Shell("printf earlier; spv-structurize search.spvasm -o /dev/fd/1").out, "earlier" + expected);
}

TEST_F(Cli, KeepsThePermissionsOfAFileThatItReplaces) {
  constexpr fs::perms kPrivate = fs::perms::owner_read | fs::perms::owner_write;
  Write("out.spv", "old");
  fs::permissions("out.spv", kPrivate);
  ASSERT_THAT(Run("search.spvasm -o out.spv"), SucceedsQuietly());
  EXPECT_EQ(fs::status("out.spv").permissions(), kPrivate);
}

TEST_F(Cli, TakesOddPaths) {
  const std::string longest(255, 'x');
  Write("-my shaders/\u30B7\u30A7 {0} %s.spvasm", Read("search.spvasm"));
  EXPECT_EQ(Run("-o 'r\u00E9sultat final/' -- '-my shaders'").status, 0);
  EXPECT_THAT(FilesIn("r\u00E9sultat final"), ElementsAre("\u30B7\u30A7 {0} %s.spv"));
  EXPECT_THAT(Run("search.spvasm -o " + longest), SucceedsQuietly());
  EXPECT_THAT(Run("search.spvasm -o missing/out.spv"),
              Exits(1, "missing/out.spv: cannot write: No such file"));
}

TEST_F(Cli, RefusesInputPastALimitUnderAMemoryCap) {
  // A sanitizer reserves terabytes of address space, so its builds run without the cap.
  const std::string cap = "(ulimit -v 65536; spv-structurize --version) &>/dev/null && ulimit -v 65536\n";
  tools::WriteFile("ids.spv", std::vector<uint32_t>{0x07230203, 0x10300, 0, 4'000'000'000, 0});
  Write("ids.spvasm", SearchWith("%wanted =", "%4000000000 = OpUndef %uint %wanted ="));
  Write("huge.spv", "");
  fs::resize_file("huge.spv", tools::kMaxFileSize + 1);
  EXPECT_THAT(Shell(cap + "spv-structurize ids.spv -o out.spv"), Exits(1, "bound"));
  EXPECT_THAT(Shell(cap + "spv-structurize ids.spvasm -o out.spv"), Exits(1, "bound"));
  EXPECT_THAT(Shell(cap + "spv-structurize huge.spv -o out.spv"), Exits(1, "limit of 256 MiB"));
}

TEST_F(Cli, RefusesABinaryCutOffAnywhere) {
  WriteBinary("whole.spv", Read("search.spvasm"));
  const std::string whole = Read("whole.spv");
  for (size_t size = 1; size < whole.size(); ++size)
    Write("cut/" + std::to_string(size), whole.substr(0, size));
  EXPECT_THAT(Run("cut -o out/"), Exits(1, ": 0 shaders done"));
}

}  // namespace
}  // namespace spvs::test
