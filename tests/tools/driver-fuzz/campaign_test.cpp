#include <map>

#include "driver-fuzz/judge.h"
#include "io/load_module.h"
#include "probe/graph.h"
#include "probe/interpreter.h"
#include "probe/program/program.h"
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
    std::vector<fs::path> folders;
    for (const auto& entry : fs::directory_iterator(Path("out/" + group))) {
      if (entry.is_directory()) folders.push_back(entry);
    }
    return folders;
  }

  std::map<fs::path, std::vector<uint8_t>> Files(const std::string& folder) const {
    std::map<fs::path, std::vector<uint8_t>> files;
    for (const auto& entry : fs::recursive_directory_iterator(Path(folder))) {
      if (entry.is_regular_file()) files[fs::relative(entry, Path(folder))] = ReadFile(entry);
    }
    files.erase("summary.json");  // It holds a time.
    return files;
  }
};

TEST_F(Campaign, FindsNothingInASoundDriver) {
  EXPECT_EQ(WithStandIn("", {"run", "--seed", "1", "--cases", "12", "-o", Path("out")}), 0) << printed;
  EXPECT_THAT(printed, HasSubstr("15 shaders, 0 findings"));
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

TEST_F(Campaign, ShrinksAProgramToWhatTheFaultNeeds) {
  ASSERT_EQ(WithStandIn("wrong", {"run", "--seed", "1", "--family", "programs", "--cases", "20", "--keep",
                                  "1", "-o", Path("out")}),
            1)
      << printed;
  const fs::path folder = Findings("wrong-result-program-switch").at(0);
  const probe::program::Node program = probe::program::Parse(ReadTextFile(folder / "program.txt"));
  ASSERT_EQ(program.children.size(), 1);
  ASSERT_EQ(program[0].children.size(), 1);
  EXPECT_EQ(program[0][0].kind, probe::program::Kind::kSwitch);
  EXPECT_EQ(WithStandIn("wrong", {"replay", folder}), 1) << printed;
  EXPECT_EQ(WithStandIn("", {"replay", folder}), 0) << printed;

  WriteFile(folder / "program.txt", "(program (block (break)))");
  EXPECT_EQ(WithStandIn("wrong", {"replay", folder}), 2);
  EXPECT_THAT(printed, HasSubstr("program.txt: a break is misplaced"));
}

TEST_F(Campaign, RepeatsForASeedAndWritesNoFindingTwice) {
  Run("wrong", {"--cases", "3"}, "again");
  Run("wrong", {"--cases", "3"});
  EXPECT_TRUE(Files("out") == Files("again"));
  EXPECT_THAT(printed, HasSubstr("wrong-result-dispatcher: 3 found, 1 written"));
  EXPECT_EQ(Run("wrong", {"--cases", "3"}), 1);
  EXPECT_TRUE(Files("out") == Files("again"));
  EXPECT_THAT(printed, HasSubstr("wrong-result-dispatcher: 3 found, 1 written"));
}

TEST_F(Campaign, ResumesWhereItsSummarySays) {
  const auto run = [&](Arguments arguments) {
    arguments.insert(arguments.begin(), {"run", "--family", "chain", "--max-blocks", "18", "--cases", "1",
                                         "--resume", "-o", Path("out")});
    return WithStandIn("wrong", arguments);
  };
  ASSERT_EQ(run({"--seed", "1"}), 1) << printed;
  ASSERT_EQ(run({}), 1) << printed;
  EXPECT_TRUE(fs::exists(Path("out/wrong-result-dispatcher/seed1-case1-dispatcher")));
  const auto summary = ReadJson(Path("out/summary.json"));
  EXPECT_EQ(summary["state"], "done");
  EXPECT_EQ(summary["next_case"], 2);
  EXPECT_EQ(summary["shaders"], 4);
  EXPECT_EQ(summary["groups"]["wrong-result-dispatcher"],
            nlohmann::json::parse(R"({"found": 1, "written": 2, "suppressed": false, "blocks": 5,
                                      "smallest": "wrong-result-dispatcher/seed1-case0-dispatcher"})"));
  WriteFile(Path("out/summary.json"), "{");
  EXPECT_EQ(run({}), 2);
  EXPECT_THAT(printed, HasSubstr("summary.json"));
}

TEST_F(Campaign, SharesItsCasesAndItsGroupsBetweenJobs) {
  ASSERT_EQ(Run("wrong", {"--cases", "3", "--jobs", "3"}), 1) << printed;
  EXPECT_THAT(printed, HasSubstr("12 shaders"));
  EXPECT_THAT(printed, HasSubstr("wrong-result-dispatcher: 3 found, 1 written"));
  EXPECT_EQ(Findings("wrong-result-dispatcher").size(), 1);
}

TEST_F(Campaign, ReplaysAFindingOfTheFirstFormat) {
  const std::string folder = SPVS_SOURCE_DIR "/tests/tools/driver-fuzz/data/version-1-finding";
  EXPECT_EQ(WithStandIn("", {"replay", folder}), 0) << printed;
  const char* const old_driver = std::getenv("SPVS_OLD_LAVAPIPE_ICD");
  if (!old_driver) GTEST_SKIP() << "SPVS_OLD_LAVAPIPE_ICD is not set";
  EXPECT_EQ(Fuzzer({"replay", folder, "--driver", old_driver}), 1);
  EXPECT_THAT(printed, HasSubstr("not 2003423276"));
}

TEST_F(Campaign, SaysWhyADriverDidNotLoad) {
  WriteFile(Path("icd.json"), R"({"file_format_version": "1.0.0",
                                  "ICD": {"library_path": "./absent.so", "api_version": "1.3.0"}})");
  EXPECT_EQ(Fuzzer({"run", "-o", Path("out"), "--driver", Path("icd.json")}), 2);
  EXPECT_THAT(printed, HasSubstr("absent.so: cannot open shared object file"));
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
                    Path("out"), "--worker", SPVS_STAND_IN, "error", "wreck=" + Path("wreck")}),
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
  EXPECT_EQ(shaders, 5 + 4);  // Five programs, and the forms of one graph.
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
