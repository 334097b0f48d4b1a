// What a campaign does to a GPU, as the stand-in's log tells it.
#include <algorithm>
#include <sstream>

#include "driver-fuzz/device_lock.h"
#include "io/text.h"
#include "probe/form.h"
#include "probe/lower/module.h"
#include "tools/driver-fuzz/fuzzer_fixture.h"

namespace spvs::tools::fuzz {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Safety : public FuzzerTest {
 protected:
  ~Safety() override { fs::remove(DeviceLock::PathFor(gpu)); }

  // In these graphs, only a dispatcher has a switch for the stand-in to trip over.
  Arguments Command(const std::string& behaviour, const Arguments& more,
                    const std::string& setting = "x=") const {
    Arguments arguments{"run", "--seed", "1", "--family", "chain", "--max-blocks", "18", "-o", Path("out")};
    arguments.append_range(more);
    arguments.append_range(Arguments{"--worker", SPVS_STAND_IN, behaviour, "hardware=" + gpu.uuid,
                                     "log=" + Path("log"), setting});
    return arguments;
  }

  // Sends a signal to the fuzzer while the stand-in is in a long run, and waits for every process to end.
  Ending SignalInMidRun(const std::string& signal) const {
    Arguments command{"sh", "-c", R"sh(
      log=$1; shift; "$@" &
      until grep -qs misbehave "$log"; do sleep 0.02; done
      kill -$0 $!; wait $!; status=$?
      until [ "$(tail -n 1 "$log")" = destroy ]; do sleep 0.02; done
      exit $status)sh", signal, Path("log"), SPVS_FUZZER};
    command.append_range(Command("long", {}));
    const Deadline never;
    return Child(command, {.seconds = 20}, never).Wait();
  }

  std::vector<std::string> Log() const {
    std::istringstream text(ReadTextFile(Path("log")));
    return {std::istream_iterator<std::string>(text), {}};
  }
  std::vector<std::string> LogFromMisdeed() const {
    const std::vector<std::string> log = Log();
    return {std::ranges::find(log, "misbehave"), log.end()};
  }
  ptrdiff_t Count(const std::string& event) const { return std::ranges::count(Log(), event); }

  std::vector<fs::path> Folders(const std::string& ending) const {
    std::vector<fs::path> folders;
    for (const fs::path& path : fs::recursive_directory_iterator(Path("out"))) {
      if (fs::exists(path / "finding.json") && path.string().ends_with(ending)) folders.push_back(path);
    }
    return folders;
  }

  const gpu::DeviceInfo gpu{.uuid = scratch.path().filename()};
};

TEST_F(Safety, StopsAtTheFirstLossAndKeepsThatCase) {
  ASSERT_EQ(Fuzzer(Command("error", {"--cases", "5", "--suppress", "*"})), 1) << printed;
  EXPECT_THAT(LogFromMisdeed(), ElementsAre("misbehave", "destroy"));
  EXPECT_THAT(printed, HasSubstr("--first-case 0 --cases 1 --shrink-losses"));
  const auto summary = ReadJson(Path("out/summary.json"));
  EXPECT_EQ(summary["state"], "device-harmed");
  EXPECT_EQ(summary["next_case"], 1);  // A resumed campaign must not run it again.
  ASSERT_EQ(Folders("").size(), 1);
  EXPECT_EQ(WithStandIn("error", {"replay", Folders("-unshrunk").at(0)}), 1);
}

TEST_F(Safety, StopsAtTheFirstHangOrCrashInMidRun) {
  for (const char* behaviour : {"hang", "crash-in-run"}) {
    fs::remove(Path("log"));
    EXPECT_EQ(Fuzzer(Command(behaviour, {"--cases", "5", "--timeout", "0.5"})), 1) << printed;
    EXPECT_THAT(LogFromMisdeed(), ElementsAre("misbehave"));
  }
  EXPECT_EQ(Folders("-unshrunk").size(), 2);
}

TEST_F(Safety, KeepsBothShadersIfTheDeviceIsLostWhileAnotherFaultShrinks) {
  ASSERT_EQ(Fuzzer(Command("wrong-then-error", {"--cases", "5"})), 1) << printed;
  EXPECT_EQ(Count("misbehave"), 2);
  EXPECT_EQ(ReadJson(Folders("-unfinished").at(0) / "finding.json")["symptom"], "wrong-result");
  EXPECT_EQ(ReadJson(Folders("-unshrunk").at(0) / "finding.json")["symptom"], "error");
}

TEST_F(Safety, ShrinksALossOnRequest) {
  ASSERT_EQ(Fuzzer(Command("error", {"--cases", "1"})), 1);
  ASSERT_EQ(Fuzzer(Command("error", {"--cases", "5", "--shrink-losses"})), 1);
  ASSERT_EQ(Folders("").size(), 1);
  EXPECT_EQ(ReadJson(Folders("-dispatcher").at(0) / "finding.json")["probe"]["blocks"], 5);
  EXPECT_EQ(ReadJson(Path("out/summary.json"))["cases"], 1);
}

TEST_F(Safety, ShrinksACrashOfTheCompilerUnasked) {
  ASSERT_EQ(Fuzzer(Command("crash", {"--cases", "1"})), 1);
  EXPECT_EQ(ReadJson(Folders("-dispatcher").at(0) / "finding.json")["probe"]["blocks"], 5);
}

TEST_F(Safety, DestroysEveryDeviceThatItOpens) {
  ASSERT_EQ(Fuzzer(Command("wrong", {"--cases", "1"})), 1);
  EXPECT_GT(Count("open"), 2);
  EXPECT_EQ(Count("destroy"), Count("open"));
}

TEST_F(Safety, LetsARunEndWhenInterrupted) {
  EXPECT_EQ(SignalInMidRun("INT").Name(), "exit-0");
  EXPECT_THAT(LogFromMisdeed(), ElementsAre("misbehave", "end", "destroy"));
}

TEST_F(Safety, LetsARunEndWhenKilled) {
  EXPECT_EQ(SignalInMidRun("KILL").Name(), "exit-137");
  EXPECT_THAT(LogFromMisdeed(), ElementsAre("misbehave", "end", "destroy"));
}

TEST_F(Safety, LetsARunEndAtTheDeadline) {
  Fuzzer(Command("long", {"--seconds", "0.6"}));
  EXPECT_EQ(Count("end"), Count("begin"));
  EXPECT_EQ(Log().back(), "destroy");
}

TEST_F(Safety, StartsNoWorkerBesideAStuckOne) {
  ASSERT_EQ(Fuzzer(Command("stuck", {"--cases", "5", "--timeout", "0.5", "--shrink-losses"})), 1);
  EXPECT_THAT(printed, HasSubstr("is stuck"));
  EXPECT_THAT(LogFromMisdeed(), ElementsAre("misbehave"));
  const ptrdiff_t runs = Count("begin");
  EXPECT_EQ(Fuzzer(Command("", {"--cases", "1"})), 2);
  EXPECT_THAT(printed, HasSubstr("Stand-in is in use"));
  EXPECT_EQ(Count("begin"), runs);
}

TEST_F(Safety, RunsNothingOnADeviceThatIsLocked) {
  {
    const DeviceLock lock(gpu);
    EXPECT_EQ(Fuzzer(Command("", {"--cases", "1"})), 2);
    EXPECT_THAT(printed, HasSubstr(DeviceLock::PathFor(gpu).string()));
    EXPECT_EQ(Fuzzer(Command("", {"--cases", "2", "--compile-only", "--jobs", "2"})), 0) << printed;
    EXPECT_EQ(Count("begin"), 0);
  }
  EXPECT_EQ(Fuzzer(Command("", {"--cases", "1"})), 0) << printed;
  EXPECT_EQ(Fuzzer(Command("", {"--cases", "1", "--jobs", "2"})), 2);
}

TEST_F(Safety, OnlyCompilesOnADeviceThatComputesNothing) {
  EXPECT_EQ(Fuzzer(Command("", {"--cases", "2"}, "computes=nothing")), 0);
  EXPECT_THAT(printed, HasSubstr("compile only"));
  EXPECT_EQ(Count("begin"), 1);
  // No shader can harm such a device, so an error is shrunk like any other fault.
  EXPECT_EQ(Fuzzer(Command("error", {"--cases", "1"}, "computes=nothing")), 1);
  EXPECT_EQ(Folders("-dispatcher").size(), 1);
}

TEST_F(Safety, SubmitsNothingToAShim) {
  Arguments command{"env", "LD_PRELOAD=libabsent_noop_drm_shim.so", SPVS_FUZZER};
  command.append_range(Command("", {"--cases", "1"}));
  const Deadline never;
  Child fuzzer(command, {.seconds = 60}, never);
  EXPECT_EQ(fuzzer.Wait().Name(), "exit-0");
  EXPECT_THAT(fuzzer.output(), HasSubstr("compile only"));
  EXPECT_EQ(Count("begin"), 0);
}

TEST_F(Safety, KeepsAToolsEndlessLoopFromTheDevice) {
  probe::lower::Module endless(probe::Lower({{{1}, {1, 2}, {}}}, {}));
  for (probe::lower::Block& block : endless.functions.front().blocks) {
    if (block.terminator.op() != spv::Op::OpBranchConditional) continue;
    block.terminator[1] = endless.BoolConstant(block.terminator[2] == block.label);
  }
  WriteFile(Path("endless.spv"), endless.Words());
  EXPECT_EQ(Fuzzer(Command("", {"--through", "cp " + ShellWord(Path("endless.spv")) + " {out} # {in}"})), 2);
  EXPECT_THAT(printed, HasSubstr("does not end"));
  EXPECT_EQ(Count("begin"), 1);  // That was our own shader of one block.
}

TEST_F(Safety, RefusesADeviceThatGetsOneBlockWrong) {
  EXPECT_EQ(Fuzzer(Command("", {"--cases", "2"}, "computes=rubbish")), 2);
  EXPECT_THAT(printed, HasSubstr("one block gives wrong results"));
  EXPECT_EQ(Count("destroy"), Count("open"));
}

}  // namespace
}  // namespace spvs::tools::fuzz
