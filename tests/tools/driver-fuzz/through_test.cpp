#include "driver-fuzz/through.h"

#include "io/load_module.h"
#include "io/spirv_tools.h"
#include "io/text.h"
#include "probe/interpreter.h"
#include "probe/lower/module.h"
#include "tools/driver-fuzz/fuzzer_fixture.h"

namespace spvs::tools::fuzz {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Through : public FuzzerTest {
 protected:
  // Copies a module, unless that has a switch of three cases.
  static std::string Tool(const std::string& misdeed) {
    return "if od -An -v -tx4 {in} | grep -Eq '00(09|0[b-f]|[1-9].)00fb'; then " + misdeed +
           "; else cp {in} {out}; fi";
  }

  int Run(const std::string& tool, const std::string& driver = "") {
    return WithStandIn(driver, {"run", "--seed", "1", "--family", "chain", "--max-blocks", "18", "--cases",
                                "1", "--keep", "1", "-o", Path("out"), "--through", tool});
  }

  // Returns the finding's folder.
  fs::path ExpectShrunkAndReplayed(const std::string& misdeed, const std::string& group) {
    EXPECT_EQ(Run(Tool(misdeed)), 1) << printed;
    const fs::path folder = Path("out/" + group + "/seed1-case0-dispatcher");
    EXPECT_TRUE(fs::exists(folder)) << printed;
    EXPECT_EQ(probe::ReadGraph(folder / "graph.cfg").size(), 5);  // The entry, the default and three cases.
    EXPECT_EQ(WithStandIn("", {"replay", folder, "--through", Tool(misdeed)}), 1) << printed;
    EXPECT_EQ(WithStandIn("", {"replay", folder, "--through", "cp {in} {out}"}), 0) << printed;
    return folder;
  }
};

TEST_F(Through, FindsAWrongResult) {
  const probe::Probe other{probe::Graph(1)};
  WriteFile(Path("other.spv"), BuildShader(other));
  const fs::path folder =
      ExpectShrunkAndReplayed("cp " + ShellWord(Path("other.spv")) + " {out}", "wrong-result-dispatcher");
  const auto finding = ReadJson(folder / "finding.json");
  EXPECT_EQ(finding["actual"], Expected(other, finding["inputs"].get<std::vector<uint32_t>>()));
  EXPECT_EQ(LoadModule(folder / "output.spv"), BuildShader(other));
}

TEST_F(Through, KeepsInvalidOutputFromTheDriver) {
  WriteFile(Path("bare.spv"), BuildShader(probe::Probe{{{1, 2}, {2}, {}}}));
  ExpectShrunkAndReplayed("cp " + ShellWord(Path("bare.spv")) + " {out}",
                          "invalid-output-selection-must-be-structured-dispatcher");
}

TEST_F(Through, FindsCrashesAndRefusals) {
  ExpectShrunkAndReplayed("sh -c 'kill -SEGV $$'", "crash-tool-SIGSEGV-dispatcher");
  const fs::path folder = ExpectShrunkAndReplayed("echo {in}:7: Error: too many cases in ../%5; exit 1",
                                                  "error-tool-too-many-cases-in-dispatcher");
  EXPECT_EQ(ReadTextFile(folder / "driver-output.txt"), "in.spv:7: Error: too many cases in ../%5\n");
}

TEST_F(Through, RunsInTheInterpreterWithNoDriver) {
  const auto run = [&](const std::string& module) {
    const std::string tool = Tool("cp " + ShellWord(Path(module)) + " {out}");
    return Fuzzer({"run", "--seed", "1", "--family", "chain", "--max-blocks", "18", "--cases", "1", "-o",
                   Path("out"), "--interpret", "--through", tool});
  };
  const std::vector<uint32_t> other = BuildShader(probe::Probe{probe::Graph(1)});
  WriteFile(Path("other.spv"), other);
  EXPECT_EQ(run("other.spv"), 1) << printed;
  EXPECT_THAT(ReadJson(Path("out/wrong-result-dispatcher/seed1-case0-dispatcher/finding.json"))["command"],
              HasSubstr("--interpret --through"));

  // What the interpreter cannot run is neither a finding nor passed over in silence.
  probe::lower::Module wide(other);
  wide.AddToPreamble({spv::Op::OpCapability, {static_cast<uint32_t>(spv::Capability::Int64)}});
  wide.Declare({spv::Op::OpTypeInt, {0, 64, 0}});
  WriteFile(Path("wide.spv"), wide.Words());
  EXPECT_EQ(run("wide.spv"), 0) << printed;
  EXPECT_THAT(printed, HasSubstr("could not run 2 shaders"));
}

TEST_F(Through, DoesNotBlameTheToolForTheDriver) { EXPECT_EQ(Run("cp {in} {out}", "wrong"), 0) << printed; }

TEST_F(Through, NeverRunsACommandFromAFolder) {
  ASSERT_EQ(Run("touch " + ShellWord(Path("ran")) + "; " + Tool("exit 1")), 1) << printed;
  fs::remove(Path("ran"));
  EXPECT_EQ(WithStandIn("", {"replay", Path("out/error-tool-dispatcher/seed1-case0-dispatcher")}), 2);
  EXPECT_THAT(printed, HasSubstr("add --through 'touch"));
  EXPECT_FALSE(fs::exists(Path("ran")));
}

TEST_F(Through, TakesPathsAsPlainText) {
  const std::string odd = Path("it's \"$(exit)\" `exit` * {out}");
  fs::create_directory(odd);
  const Deadline never;
  Child fuzzer(
      {"env", "TMPDIR=" + odd, SPVS_FUZZER, "run", "--seed", "1", "--cases", "1", "-o", Path("out"),
       "--through", "cp {in} {out}.{stage} && sh -c 'mv {out}.{stage} {out}'", "--worker", SPVS_STAND_IN},
      {.seconds = 60}, never);
  EXPECT_EQ(fuzzer.Wait().Name(), "exit-0") << fuzzer.output();
  EXPECT_TRUE(fs::is_empty(odd));
}

TEST_F(Through, RefusesACommandThatNeverWorks) {
  EXPECT_EQ(Run("no-such-tool {in} {out}"), 2);
  EXPECT_THAT(printed, HasSubstr("no-such-tool"));
  EXPECT_EQ(Run("echo text > {out} # {in}"), 2);
  EXPECT_THAT(printed, HasSubstr("not binary SPIR-V"));
  EXPECT_EQ(Run("cat {in}"), 2);
  EXPECT_THAT(printed, HasSubstr("has no {out}"));
}

TEST(Gist, LeavesOutWhatChangesAsAModuleShrinks) {
  EXPECT_EQ(GistOf("error: line 31: ID '7[%7]' defined in block %12 does not dominate its use."),
            "id-defined-in-block-does-not-dominate-its");
}

}  // namespace
}  // namespace spvs::tools::fuzz
