#include <map>

#include "driver-fuzz/judge.h"
#include "io/load_module.h"
#include "probe/graph.h"
#include "probe/interpreter.h"
#include "tools/driver-fuzz/fuzzer_fixture.h"

namespace spvs::tools::fuzz {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Campaign : public FuzzerTest {
 protected:
  // In these graphs, only a dispatcher has a switch for the stand-in to trip over.
  int Run(const std::string& behaviour, const Arguments& more = {"--cases", "1"},
          const std::string& to = "out") {
    Arguments arguments{"run", "--seed", "1", "--family", "chain", "--max-blocks",
                        "18",  "--keep", "1", "-o",       Path(to)};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return WithStandIn(behaviour, arguments);
  }

  std::vector<fs::path> Findings(const std::string& group) const {
    const fs::directory_iterator folders(Path("out/" + group));
    return {begin(folders), end(folders)};
  }

  std::map<fs::path, std::vector<uint8_t>> Files(const std::string& folder) const {
    std::map<fs::path, std::vector<uint8_t>> files;
    for (const auto& entry : fs::recursive_directory_iterator(Path(folder))) {
      if (entry.is_regular_file()) files[fs::relative(entry, Path(folder))] = ReadFile(entry);
    }
    return files;
  }
};

TEST_F(Campaign, FindsNothingInASoundDriver) {
  EXPECT_EQ(WithStandIn("", {"run", "--seed", "1", "--cases", "12", "-o", Path("out")}), 0) << printed;
  EXPECT_THAT(printed, HasSubstr("48 shaders, 0 findings"));
  EXPECT_THAT(Files("out"), IsEmpty());
}

struct Misdeed {
  const char* behaviour;
  const char* group;
  const char* cap;
  const char* limit;
};

class EachMisdeed : public Campaign, public testing::WithParamInterface<Misdeed> {};
INSTANTIATE_TEST_SUITE_P(StandIn, EachMisdeed,
                         testing::Values(Misdeed{"wrong", "wrong-result-dispatcher", "--timeout", "10"},
                                         Misdeed{"crash", "crash-SIGABRT-dispatcher", "--timeout", "10"},
                                         Misdeed{"error", "error-dispatcher", "--timeout", "10"},
                                         Misdeed{"hang", "hang-dispatcher", "--timeout", "0.5"},
                                         Misdeed{"glutton", "out-of-memory-dispatcher", "--memory", "200"},
                                         Misdeed{"slow", "slow-compile-dispatcher", "--timeout", "10"},
                                         Misdeed{"greedy", "high-memory-dispatcher", "--timeout", "10"}),
                         [](const auto& test) { return test.param.behaviour; });

TEST_P(EachMisdeed, IsSurvivedShrunkAndReplayed) {
  const Misdeed& misdeed = GetParam();
  ASSERT_EQ(Run(misdeed.behaviour, {"--cases", "1", misdeed.cap, misdeed.limit}), 1) << printed;
  EXPECT_THAT(printed, HasSubstr("4 shaders"));
  const fs::path folder = Findings(misdeed.group).at(0);
  // The entry, the default and three cases.
  EXPECT_EQ(probe::ReadGraph(folder / "graph.cfg").size(), 5);
  EXPECT_EQ(WithStandIn(misdeed.behaviour, {"replay", folder}), 1) << printed;
  EXPECT_EQ(WithStandIn("", {"replay", folder}), 0) << printed;
}

TEST_F(Campaign, WritesAllThatAReportNeeds) {
  ASSERT_EQ(Run("wrong"), 1);
  const fs::path folder = Findings("wrong-result-dispatcher").at(0);
  const auto finding = ReadJson(folder / "finding.json");
  const std::vector<uint32_t> inputs = finding["inputs"];
  EXPECT_EQ(inputs.size(), 64);
  EXPECT_EQ(finding["expected"], probe::Interpret(LoadModule(folder / "shader.spv"), inputs));
  EXPECT_EQ(finding["expected"], probe::Interpret(LoadModule(folder / "shader.spvasm"), inputs));
  EXPECT_NE(finding["expected"], finding["actual"]);
  EXPECT_EQ(finding["device"]["name"], "Stand-in");
  EXPECT_THAT(finding["command"], HasSubstr("replay"));
  EXPECT_THAT(ReadTextFile(folder / "shader.amber"),
              HasSubstr("EXPECT cells IDX 0 EQ " + finding["expected"][0].dump()));

  ASSERT_EQ(Run("crash"), 1);
  EXPECT_EQ(ReadTextFile(Findings("crash-SIGABRT-dispatcher").at(0) / "driver-output.txt"), "last words\n");
}

TEST_F(Campaign, RepeatsForASeedAndOverwritesNothing) {
  Run("wrong", {"--cases", "3"}, "again");
  Run("wrong", {"--cases", "3"});
  EXPECT_TRUE(Files("out") == Files("again"));
  EXPECT_THAT(printed, HasSubstr("wrong-result-dispatcher: 3 found, 1 written"));
  Run("wrong", {"--cases", "3"});
  EXPECT_EQ(Findings("wrong-result-dispatcher").size(), 2);
}

TEST_F(Campaign, LeavesSuppressedGroupsOut) {
  EXPECT_EQ(Run("wrong", {"--cases", "2", "--suppress", "wrong-result-*"}), 0);
  EXPECT_THAT(printed, HasSubstr("2 found, suppressed"));
  EXPECT_THAT(Files("out"), IsEmpty());
}

TEST_F(Campaign, DropsCostsAndMarksFaultsThatDoNotRepeat) {
  EXPECT_EQ(Run("slow-later", {"--cases", "3"}), 0) << printed;
  EXPECT_EQ(Run("wrong-later", {"--cases", "3"}), 1);
  EXPECT_THAT(printed, HasSubstr("-intermittent"));
}

TEST_F(Campaign, KeepsTheFindingInHandWhenInterrupted) {
  const std::string script = R"sh(
    "$0" run --seed 1 --family chain --max-blocks 18 --timeout 1 -o "$2" --worker "$1" hang &
    until [ -d "$2"/hang-dispatcher/*-shrinking ]; do sleep 0.05; done
    kill -INT $!; wait $!)sh";
  const Deadline never;
  Child shell({"sh", "-c", script, SPVS_FUZZER, SPVS_STAND_IN, Path("out")}, {.seconds = 60}, never);
  EXPECT_EQ(shell.Wait().Name(), "exit-1");
  const std::vector<fs::path> folders = Findings("hang-dispatcher");
  ASSERT_EQ(folders.size(), 1);
  EXPECT_EQ(WithStandIn("hang", {"replay", folders[0]}), 1);
}

TEST_F(Campaign, StopsAtTheShaderThatWrecksTheDevice) {
  EXPECT_EQ(Fuzzer({"run", "--seed", "1", "--family", "chain", "--cases", "9", "--timeout", "0.5", "-o",
                    Path("out"), "--worker", SPVS_STAND_IN, "error", Path("wreck")}),
            1);
  EXPECT_THAT(printed, HasSubstr("shader of one block now fails: device lost"));
  EXPECT_THAT(printed, HasSubstr("1 finding in 1 group"));
  const fs::path folder = fs::directory_iterator(Findings("").at(0))->path();
  EXPECT_EQ(WithStandIn("error", {"replay", folder}), 1);
}

TEST(Groups, HoldAllThatLavapipeCannotNest) {
  const gpu::DeviceInfo lavapipe{.is_lavapipe = true};
  const auto finding = [](Symptom symptom, probe::Lowering lowering, uint32_t depth) {
    return Finding{.specimen = {.probe = {probe::Graph(90)}, .form = {lowering}, .depth = depth},
                   .fault = {symptom}};
  };
  using enum probe::Lowering;
  EXPECT_EQ(GroupOf(finding(Symptom::kWrongResult, kFlow, 81), lavapipe), kLavapipeNestingGroup);
  EXPECT_EQ(GroupOf(finding(Symptom::kHang, kDispatcher, 2), lavapipe), kLavapipeNestingGroup);
  EXPECT_EQ(GroupOf(finding(Symptom::kWrongResult, kFlow, 80), lavapipe), "wrong-result-flow");
  EXPECT_EQ(GroupOf(finding(Symptom::kCrash, kFlow, 81), lavapipe), "crash-flow");
  EXPECT_EQ(GroupOf(finding(Symptom::kWrongResult, kFlow, 81), {}), "wrong-result-flow");
}

TEST_F(Campaign, ExitsWithTwoIfItCannotRun) {
  EXPECT_EQ(Fuzzer({"run"}), 2);
  EXPECT_EQ(Fuzzer({"run", "-o", Path("out"), "--device", "no such device"}), 2);
  EXPECT_EQ(Fuzzer({"run", "-o", Path("out"), "--worker", "false"}), 2);
  WriteFile(Path("file"), "");
  EXPECT_EQ(Run("", {}, "file"), 2);
  EXPECT_EQ(Fuzzer({"replay", Path("missing")}), 2);

  ASSERT_EQ(Run("crash"), 1);
  const fs::path folder = Findings("crash-SIGABRT-dispatcher").at(0);
  fs::resize_file(folder / "shader.spv", 400);
  EXPECT_EQ(WithStandIn("crash", {"replay", folder}), 2);
  EXPECT_THAT(printed, HasSubstr("shader.spv"));
}

TEST_F(Campaign, GeneratesACorpusWithItsResults) {
  ASSERT_EQ(Fuzzer({"generate", "--seed", "5", "--cases", "6", "-o", Path("out")}), 0) << printed;
  size_t shaders = 0;
  for (const fs::path& folder : Findings("")) {
    const auto json = ReadJson(folder / "case.json");
    const std::vector<uint32_t> inputs = json["inputs"];
    for (const auto& [file, expected] : json["expected"].items()) {
      EXPECT_EQ(expected, probe::Interpret(LoadModule(folder / file), inputs));
      ++shaders;
    }
  }
  EXPECT_EQ(shaders, 6 * 4);
}

TEST_F(Campaign, TellsOldLavapipeFromNew) {
  const char* const old_driver = std::getenv("SPVS_OLD_LAVAPIPE_ICD");
  const char* const new_driver = std::getenv("SPVS_TEST_ICD");
  if (!old_driver || !new_driver) GTEST_SKIP() << "SPVS_OLD_LAVAPIPE_ICD or SPVS_TEST_ICD is not set";
  ASSERT_EQ(Fuzzer({"run", "--seed", "1", "--family", "loops", "--cases", "6", "--keep", "1", "-o",
                    Path("out"), "--driver", old_driver}),
            1)
      << printed;
  const fs::path folder = Findings("wrong-result-flow").at(0);
  EXPECT_LE(probe::ReadGraph(folder / "graph.cfg").size(), 12);
  EXPECT_EQ(Fuzzer({"replay", folder, "--driver", old_driver}), 1);
  EXPECT_EQ(Fuzzer({"replay", folder, "--driver", new_driver}), 0);
  EXPECT_THAT(printed, Not(HasSubstr("wrong")));
}

}  // namespace
}  // namespace spvs::tools::fuzz
