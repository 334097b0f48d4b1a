// Closed descriptors, signals and a want of memory.
#include <fmt/core.h>

#include <csignal>

#include "tools/cli/cli_fixture.h"

namespace spvs::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;

TEST_F(Cli, MessagesLandInNoFileWhenStandardStreamsAreClosed) {
  for (int i = 0; i < 100; ++i) {
    Write(fmt::format("in/{}.spvasm", i), Read("search.spvasm"));
    Write(fmt::format("in/{}.txt", i), "junk");
  }
  ASSERT_THAT(Run("in -o expected/"), Exits(1, "100 shaders done"));
  for (const std::string closed : {"2>&-", ">&-", "<&- >&- 2>&-"}) {
    EXPECT_EQ(Shell("rm -rf out; spv-structurize in -o out/ -j4 --stats " + closed).status, 1) << closed;
    EXPECT_THAT(Shell("diff -r expected out"), SucceedsQuietly()) << closed;
  }
}

// The pipe holds the program at a point where it has a file open.
TEST_F(Cli, AnOpenFileDoesNotBecomeStandardError) {
  const Ran ran = Shell(R"(mkfifo slow
      spv-structurize slow -o out.spv 2>&- &
      exec 3>slow
      readlink /proc/$!/fd/2
      cat search.spvasm >&3; exec 3>&-; wait $!)");
  EXPECT_EQ(ran.status, 0);
  EXPECT_EQ(ran.out, "/dev/null\n");
}

TEST_F(Cli, AClosedStreamIsAnErrorOnlyWhereItIsUsed) {
  EXPECT_THAT(Run("- -o out.spv <&-"), Exits(1, "standard input: cannot read: Bad file descriptor"));
  EXPECT_THAT(Run("search.spvasm -o - >&-"), Exits(1, "cannot write: Bad file descriptor"));
  EXPECT_THAT(Run("search.spvasm -o /dev/stdout >&-"), Exits(1, "cannot write: Bad file descriptor"));
  EXPECT_THAT(Run("search.spvasm -o out.spv <&- >&-"), SucceedsQuietly());
}

// Opening the pipe returns only once the program has come to it. A shell has its background jobs ignore
// Ctrl-C.
TEST_F(Cli, AnInterruptionLeavesAReport) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const Ran ran = Shell(fmt::format(R"(rm -rf slow out report; mkfifo slow
        env --default-signal spv-structurize search.spvasm slow two_entries.spvasm -j1 -o out/ --report report &
        exec 3>slow; kill -{} $!; wait $!)",
                                      signal));
    EXPECT_THAT(ran, Exits(128 + signal, "interrupted"));
    EXPECT_THAT(FilesIn("out"), ElementsAre("search.spv"));
    EXPECT_EQ(Shell("cut -d, -f1-3 report").out,
              R"({"input":"search.spvasm","status":"ok","output":"out/search.spv"
{"input":"slow","status":"failed","message":"interrupted"}
{"input":"two_entries.spvasm","status":"failed","message":"interrupted"}
)");
  }
}

TEST_F(Cli, AnInterruptionAmidWritesLeavesJustTheFilesThatTheReportLists) {
  WriteBinary("one.spv", Read("search.spvasm"));
  for (int i = 100; i < 600; ++i) Write(fmt::format("in/{}.spv", i), Read("one.spv"));
  const Ran ran = Shell(R"(mkfifo slow
      spv-structurize in/[12]* slow in/[345]* -j8 --no-validate -o out/ --report report &
      exec 3>slow; kill $!; wait $!)");
  EXPECT_THAT(ran, Exits(128 + SIGTERM, "interrupted"));
  EXPECT_THAT(Shell(R"(diff <(grep -o 'out/[^"]*' report) <(find out -type f | sort))"), SucceedsQuietly());
}

TEST_F(Cli, ASignalThatTheCallerIgnoresStaysIgnored) {
  EXPECT_THAT(Shell(R"(mkfifo slow
      env --ignore-signal=HUP spv-structurize slow -o out.spv &
      exec 3>slow; kill -HUP $!; cat search.spvasm >&3; exec 3>&-; wait $!)"),
              SucceedsQuietly());
  EXPECT_TRUE(IsValid("out.spv"));
}

// Each cap makes another allocation the first to fail.
TEST_F(Cli, AFileThatRunsOutOfMemoryStopsNoOther) {
  if (Shell("ulimit -v 65536; spv-structurize --version").status != 0) {
    GTEST_SKIP() << "A sanitizer cannot run under a cap on address space.";
  }
  std::string forks;
  for (int i = 0; i < 40'000; ++i) {
    forks += fmt::format(
        "OpBranchConditional %always %a{0} %b{0} %a{0} = OpLabel OpBranch %b{0} %b{0} = OpLabel\n", i);
  }
  WriteBinary("large.spv", SearchWith("OpStore", "%always = OpIEqual %bool %one %one " + forks + "OpStore"));
  const std::string expected = Run("search.spvasm -o -").out;
  std::vector<bool> ran_out;
  for (int cap = 24; cap <= 64; cap += 2) {
    const std::string capped =
        fmt::format("rm -rf out; ulimit -v {}; spv-structurize -j1 --no-validate -o out/ ", cap << 10);
    if (Shell(capped + "search.spvasm").status != 0) continue;
    const Ran ran = Shell(capped + "large.spv search.spvasm");
    ran_out.push_back(ran.status != 0);
    if (ran.status != 0) {
      EXPECT_THAT(ran, AllOf(Exits(1, "large.spv: out of memory"), Exits(1, "1 shader done"))) << cap;
    }
    EXPECT_EQ(Read("out/search.spv"), expected) << cap;
  }
  EXPECT_THAT(ran_out, Contains(true));
}

}  // namespace
}  // namespace spvs::test
